// A class list: pasted text, or a file. It is kept only in memory, and sent only as a body.
import { element } from "../game/dom.js";
import { inEachLanguage } from "../game/strings.js";

// Those that cannot be read are here too, to be refused as a list and not as a picture.
const SPREADSHEET = /\.(csv|tsv|xls[xm]?|ods|numbers)$/i;

/**
 * Whether a dropped file is meant as a class list. Text may be a shape, except on the book's form.
 * @param {File} file
 * @param {EventTarget | null} [target]
 */
export const isClassList = (file, target) =>
  SPREADSHEET.test(file.name) ||
  (!file.type.startsWith("image/") && target instanceof Element && !!target.closest("#book"));

export class ClassList {
  /** Goes up whenever the list changes. */
  version = 0;
  /** @type {Blob | null} */
  #file = null;
  #name = element("b");
  #chosen;

  /**
   * @param {import("./controls.js").Field} field the box to paste into
   * @param {() => void} changed
   */
  constructor(field, changed) {
    this.field = field;
    this.changed = changed;
    field.input.spellcheck = false; // some browsers send the text away for it
    // A browser keeps the forms that it could fill in again on disk.
    field.input.setAttribute("autocomplete", "off");

    const accept = ".csv,.tsv,.txt,.xlsx,text/csv";
    const input = /** @type {HTMLInputElement} */ (
      element("input", { id: "class-upload", type: "file", accept })
    );
    input.onchange = async () => {
      if (input.files?.length) await this.open(input.files[0]);
      input.value = ""; // so that the same file can be chosen again, once it is mended
    };
    const words = element("span", { "data-text": "paper.choose_class" });
    const button = element("label", { class: "button" }, words, input);
    const remove = element("button", { type: "button", "data-text": "paper.remove_class" });
    remove.onclick = () => {
      this.removeFile();
      field.input.focus();
    };
    this.#chosen = element("div", { id: "class-file", hidden: "" }, this.#name, remove);
    field.node.append(this.#chosen, button);
  }

  /** The list as a request's body, if there is one. A file takes the place of any pasted text. */
  get body() {
    const text = this.field.value;
    return this.#file ?? (text?.trim() ? new Blob([text]) : null);
  }

  /**
   * Take a copy of a file, since a browser cannot read one that has been saved again meanwhile.
   * @param {File} file
   */
  async open(file) {
    try {
      this.#use(new Blob([await file.arrayBuffer()]), file.name);
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
      this.field.complain(inEachLanguage("paper.unread"));
    }
  }

  removeFile() {
    this.#use(null, "");
  }

  /**
   * @param {Blob | null} file
   * @param {string} name
   */
  #use(file, name) {
    this.#file = file;
    this.#name.textContent = name;
    this.#chosen.hidden = !file;
    this.field.input.hidden = Boolean(file);
    this.version++;
    this.changed();
  }
}
