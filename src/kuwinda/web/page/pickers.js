// Controls whose choices are pictures.
import { Control, choiceName } from "./controls.js";
import { element } from "../game/dom.js";
import { inEachLanguage, say } from "../game/strings.js";
import { thumbnail } from "./thumbnails.js";

// The user's own is made this small, so that a link can hold it.
const OWN_PIXELS = { icon: 192, picture: 400 };

const sample = (option) => (choice) => thumbnail(`${option}-${choice}`);
const silhouette = (shape) => shape && shape !== "own" && thumbnail(`shape-${shape}`);
const icon = (name) => name && thumbnail(`icon-${name}`);

/** For each option that has a picker, a function that makes a choice's picture. */
export const PICTURES = {
  ...Object.fromEntries(
    ["grid", "outline", "bias", "style", "theme"].map((name) => [name, sample(name)]),
  ),
  picture: (name) => name && thumbnail(`picture-${name}`),
  mask: silhouette,
  reveal: silhouette,
  start_icon: icon,
  finish_icon: icon,
  collect: icon,
  avoid: icon,
};

export class Picker extends Control {
  keepsOwn = false; // the user's own value is not in use, but can be chosen again

  constructor(option, changed) {
    super(option, option.name, element("fieldset"));
    const names = option.default === null ? ["", ...option.choices] : option.choices;
    const choices = [...new Set(["", "own", ...names])].filter((name) => names.includes(name));
    this.list = element("div", { class: "choices" }, ...choices.map((name) => this.#choice(name)));
    this.input.append(element("legend", { "data-text": `option.${option.name}` }), this.list);
    this.input.onchange = () => changed(this.value, this.continuesBrowsing());
    this.node = element("div", { class: "field picker" }, this.input);
    if (option.kind in OWN_PIXELS) this.node.append(this.#ownIcon(changed));
  }

  #choice(value, picture = PICTURES[this.option.name](value), name = value) {
    const words = choiceName(this.option.name, name);
    return element(
      "label",
      { class: "tile" },
      element("input", { type: "radio", name: this.option.name, value }),
      picture ||
        element(
          "i",
          { "aria-hidden": "true" },
          name !== "own" ? "∅" : value === "own" ? "✎" : value,
        ),
      element("span", words, say(words["data-text"], {}, name)),
    );
  }

  /** Put icons in the order of their names in the page's language. */
  #sort() {
    const { lang } = document.documentElement;
    if (this.option.kind !== "icon" || this.sortedIn === lang) return;
    this.sortedIn = lang;
    const named = [...this.list.children].filter(
      (tile) => tile.firstChild.value && tile !== this.own,
    );
    this.list.append(...named.sort((a, b) => a.textContent.localeCompare(b.textContent, lang)));
  }

  get value() {
    const { value } = this.list.querySelector(":checked");
    return value === this.usual ? "" : value;
  }

  /** A value that is none of the choices is the user's own, and gets a tile until it is given up. */
  set value(text = this.usual) {
    this.#sort();
    const find = () => [...this.list.querySelectorAll("input")].find(({ value }) => value === text);
    if (this.own && !this.keepsOwn && !this.own.contains(find())) this.own.remove();
    if (!find()) {
      const picture = text.startsWith("data:image/png") && element("img", { alt: "", src: text });
      this.own = this.#choice(text, picture, "own");
      this.list.firstChild.after(this.own);
    }
    if (find().checked) return;
    find().checked = true;
    this.list.scrollTop = find().parentNode.offsetTop - this.list.offsetTop - 40;
  }

  #ownIcon(changed) {
    const file = element("input", { type: "file", accept: "image/*" });
    file.onchange = async () => {
      await shrunk(file.files[0], OWN_PIXELS[this.option.kind]).then(changed, () =>
        this.complain(inEachLanguage("icon.unreadable")),
      );
      file.value = "";
    };
    return element(
      "label",
      { class: "button quiet" },
      element("span", { "data-text": "icon.own" }),
      file,
    );
  }
}

async function shrunk(file, pixels) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = pixels / Math.max(image.width, image.height);
  const [width, height] = [image.width, image.height].map((side) => Math.ceil(side * scale));
  const canvas = element("canvas", { width, height });
  canvas.getContext("2d").drawImage(image, 0, 0, width, height);
  return canvas.toDataURL("image/png");
}
