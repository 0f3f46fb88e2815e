// A control for any option in the server's table.
import { element } from "../game/dom.js";
import { notice, notify } from "./notices.js";
import { isOn } from "./options.js";
import { knows } from "../game/strings.js";

const WIDE = [
  "mask_text",
  "reveal_text",
  "title",
  "islands",
  "algorithm",
  "caption",
  "trail",
  "quiz",
  "subtitle",
  "author",
  "blurb",
  "pupils",
];
// The unit of a bare number. Only pixels and counts go to the server without theirs.
const UNITS = {
  width: "cells",
  height: "cells",
  cell_size: "px",
  wall_width: "px",
  margin: "px",
  max_walk: "steps",
  corridor: "tiles",
  page_margin: "mm",
  wall_height: "mm",
  marble: "mm",
};
const LONG = { blurb: 5, pupils: 5, quiz: 2 }; // boxes of several lines
const TYPING_PAUSE = 300; // milliseconds
const SLIDING_PAUSE = 120;

const isBare = (text) => /^\s*[\d.]+\s*$/.test(text);

/** The attributes of an element that says a choice's name. */
export const choiceName = (name, value) => ({
  "data-text": [`choice.${name}.${value}`, `choice.${value || name}`].find(knows) ?? "",
  "data-otherwise": value,
});

const INPUTS = {
  switch: () => element("input", { type: "checkbox", role: "switch" }),
  share: () => element("input", { type: "range", min: 0, max: 1, step: 0.01 }),
  color: () => element("input", { type: "color" }),
  number: () => element("input", { inputmode: "numeric" }),
  choice: ({ name, choices, default: usual }) => {
    const entry = (value) => element("option", { value, ...choiceName(name, value) });
    return element("select", {}, ...(usual === null ? ["", ...choices] : choices).map(entry));
  },
};
INPUTS.levels = INPUTS.choice;
const textBox = ({ name }) =>
  name in LONG
    ? element("textarea", { rows: LONG[name] })
    : element("input", { autocomplete: "off" });

/** What every control has: its option, its `node`, its `input`, a `value` and a complaint. */
export class Control {
  #byArrow = false;
  #browsing = false;

  constructor(option, id, input) {
    Object.assign(this, { option, input, usual: String(option.default ?? "") });
    this.notice = notice(`error-${id}`).id;
    Object.assign(input, { id: `option-${id}`, name: option.name });
    input.setAttribute("aria-describedby", this.notice);
    input.addEventListener("keydown", ({ key }) => (this.#byArrow = key.startsWith("Arrow")));
    input.addEventListener("pointerdown", () => (this.#byArrow = this.#browsing = false));
    input.addEventListener("focusout", ({ relatedTarget }) => {
      this.#browsing &&= input.contains(relatedTarget);
    });
  }

  /** Note a change, and tell whether it goes on from the last. Arrow keys pass over many choices. */
  continuesBrowsing() {
    const continues = this.#browsing && this.#byArrow;
    this.#browsing = this.#byArrow;
    return continues;
  }

  flush() {}

  release() {}

  /** Mark it and show a message, or neither. */
  complain(message) {
    const wasSound = !this.input.ariaInvalid;
    notify(this.notice, message);
    this.input.ariaInvalid = message ? "true" : null;
    if (message && wasSound && !document.activeElement.matches("input"))
      this.node.closest("details")?.setAttribute("open", "");
  }
}

export class Field extends Control {
  #held = null; // what the page last asked it to show
  #editing = false;
  #sent = false; // since it took the focus
  #waiting = null;

  /** `changed` gets the new text, "" for the default, and whether it amends the change before. */
  constructor(option, changed, id = option.name) {
    super(option, id, INPUTS[option.kind]?.(option) ?? textBox(option));
    const { input } = this;
    this.typed = ["text", "textarea"].includes(input.type);
    this.label = element("span", { "data-text": `option.${option.name}` });
    this.readout = option.kind === "share" ? element("output", { "aria-hidden": "true" }) : "";
    this.unit =
      UNITS[option.name] &&
      element("span", { class: "unit", "data-text": `unit.${UNITS[option.name]}` });
    this.node = element(
      "div",
      { class: `field ${option.kind} ${WIDE.includes(option.name) ? "wide" : ""}` },
      element("label", { for: input.id }, this.label, this.readout),
      input,
      this.unit ?? "",
    );
    if (option.kind === "page") {
      input.setAttribute("list", `list-${id}`);
      const entries = option.choices.map((value) => element("option", { value }));
      this.node.append(element("datalist", { id: `list-${id}` }, ...entries));
    }
    // A slider has no place for "none", so a button takes it back there.
    if (option.kind === "share" && option.default === null) {
      this.clear = element("button", { class: "quiet", "data-text": "option.unset" });
      this.clear.onclick = () => (this.release(), changed(""));
      this.node.append(this.clear);
    }

    const isGradual = this.typed || ["range", "color"].includes(input.type);
    const send = () => {
      clearTimeout(this.#waiting);
      this.#waiting = null;
      changed(this.value, isGradual ? this.#sent : this.continuesBrowsing());
      this.#sent = document.activeElement === input;
    };
    this.flush = () => this.#waiting && send();
    input.oninput = () => {
      if (!isGradual) return;
      this.#editing = this.typed;
      if (this.clear) this.clear.hidden = false;
      this.#annotate();
      clearTimeout(this.#waiting);
      this.#waiting = setTimeout(send, this.typed ? TYPING_PAUSE : SLIDING_PAUSE);
    };
    input.onchange = () => (!isGradual || (this.typed && this.#waiting)) && send();
    input.onblur = () => {
      this.flush();
      const wasEditing = this.#editing;
      this.release();
      if (wasEditing && this.#held) this.value = this.#held.text;
    };
    this.placeholder = this.usual;
    this.#show(undefined);
  }

  /** Stop treating it as being edited, so that it shows the next value that it is given. */
  release() {
    clearTimeout(this.#waiting);
    this.#editing = this.#sent = this.#waiting = false;
  }

  get value() {
    const text = this.input.type === "checkbox" ? String(this.input.checked) : this.input.value;
    if (!this.typed) return text === this.usual && this.input.type !== "color" ? "" : text;
    return UNITS[this.option.name] === "mm" && isBare(text) ? `${text.trim()}mm` : text;
  }

  set value(text) {
    this.#held = { text };
    if (!this.#editing && !this.#waiting) this.#show(text);
  }

  #show(text) {
    if (this.clear) this.clear.hidden = !text;
    // A word's line breaks show as the spaces that they were typed as.
    const shown =
      (this.input.rows ? text : text?.replaceAll("\n", " ")) ?? (this.typed ? "" : this.usual);
    if (this.input.type === "checkbox") this.input.checked = isOn(shown);
    else if (this.input.value !== shown) this.input.value = shown;
    this.#annotate();
  }

  /** What it stands for when it is empty. */
  set placeholder(text) {
    if (this.typed) this.input.placeholder = text;
    this.#annotate();
  }

  #annotate() {
    const { value, placeholder } = this.input;
    if (this.unit) this.unit.hidden = !isBare(value || placeholder) || value.length > 3;
    if (this.readout) this.readout.value = this.clear?.hidden ? "–" : `${Math.round(value * 100)}%`;
  }
}
