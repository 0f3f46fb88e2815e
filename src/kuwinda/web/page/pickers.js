// Controls whose choices are pictures.
import { Control, choiceName } from "./controls.js";
import { element } from "../game/dom.js";
import { inEachLanguage, say } from "../game/strings.js";
import { thumbnail } from "./thumbnails.js";

/** @import { Changed } from "./controls.js" */
/** @import { Row, Thumbnails } from "./table.js" */

/** @type {Record<string, number>} The user's own is made this small, so that a link can hold it. */
const OWN_PIXELS = { icon: 192, picture: 400 };

/** @extends {Control<HTMLFieldSetElement>} */
export class Picker extends Control {
  keepsOwn = false; // the user's own value is not in use, but can be chosen again
  /** @type {Map<string, HTMLLabelElement>} Each choice's tile, by its value. */
  tiles = new Map();
  list = element("div", { class: "choices" });
  /** @type {string | undefined} The value that has a tile only because the user gave it. */
  #own;
  #sortedIn = "";
  /** @type {Map<HTMLElement, Element[]>} The usual picture and name of each tile that has others. */
  #usualFaces = new Map();

  /**
   * @param {Row} option
   * @param {Changed} changed
   * @param {Thumbnails} thumbnails
   */
  constructor(option, changed, thumbnails) {
    super(option, option.name, element("fieldset"));
    const names = [...(option.default === null ? [""] : []), ...(option.choices ?? [])];
    for (const name of new Set(["", "own", ...names])) {
      if (!names.includes(name)) continue;
      const hasPicture = name ? name !== "own" : thumbnails.shows_none;
      const picture = hasPicture
        ? thumbnail(`${thumbnails.prefix}-${name}`)
        : sign(name ? "✎" : "∅");
      this.list.append(this.#tile(name, picture));
    }
    this.input.append(element("legend", { "data-text": `option.${option.name}` }), this.list);
    this.input.onchange = () => changed(this.value, this.continuesBrowsing());
    this.node.classList.add("picker");
    this.node.append(this.input);
    if (option.kind in OWN_PIXELS) this.node.append(this.#fileButton(changed));
  }

  /**
   * @param {string} value
   * @param {HTMLElement} picture
   */
  #tile(value, picture, name = value) {
    const words = choiceName(this.option.name, name);
    const tile = element(
      "label",
      { class: "tile" },
      element("input", { type: "radio", name: this.option.name, value }),
      picture,
      element("span", words, say(words["data-text"], {}, name)),
    );
    this.tiles.set(value, tile);
    return tile;
  }

  /**
   * Offer only some choices, under other pictures and names. With none, offer all as before.
   * @param {Record<string, { picture: string, words: string }>} [faces]
   */
  narrowTo(faces) {
    for (const [value, tile] of this.tiles) {
      const [face, usual] = [faces?.[value], this.#usualFaces.get(tile)];
      const [radio, ...shown] = tile.children;
      tile.hidden = Boolean(faces) && !face;
      if (face && !usual) {
        this.#usualFaces.set(tile, shown);
        const name = element("span", { "data-text": face.words }, say(face.words));
        tile.replaceChildren(radio, thumbnail(face.picture), name);
      } else if (usual && !face) {
        this.#usualFaces.delete(tile);
        const [picture, name] = usual;
        name.textContent = say(name.getAttribute("data-text") ?? "", {}, value);
        tile.replaceChildren(radio, picture, name);
      }
    }
  }

  /** Put icons in the order of their names in the page's language. */
  #sort() {
    const { lang } = document.documentElement;
    if (this.option.kind !== "icon" || this.#sortedIn === lang) return;
    this.#sortedIn = lang;
    const named = [...this.tiles]
      .filter(([value]) => value && value !== this.#own)
      .map(([, tile]) => tile);
    this.list.append(...named.sort((a, b) => a.textContent.localeCompare(b.textContent, lang)));
  }

  /** @returns {string} */
  get value() {
    const value = this.list.querySelector(":checked")?.getAttribute("value") ?? "";
    return value === this.usual ? "" : value;
  }

  /**
   * A value that is none of the choices is the user's own, and gets a tile until it is given up.
   * @param {string | undefined} given
   */
  set value(given) {
    const text = given ?? this.usual;
    this.#sort();
    if (this.#own && !this.keepsOwn && this.#own !== text) {
      this.tiles.get(this.#own)?.remove();
      this.tiles.delete(this.#own);
      this.#own = undefined;
    }
    const tile = this.tiles.get(text) ?? this.#addOwn(text);
    const radio = /** @type {HTMLInputElement} */ (tile.firstChild);
    if (radio.checked) return;
    radio.checked = true;
    this.showChoice();
  }

  /** Scroll its list to the tile that is chosen. */
  showChoice() {
    const tile = this.list.querySelector(":checked")?.parentElement;
    if (tile) this.list.scrollTop = tile.offsetTop - this.list.offsetTop - 40;
  }

  /** @param {string} text */
  #addOwn(text) {
    const picture = text.startsWith("data:image/png")
      ? element("img", { alt: "", src: text })
      : sign(text === "own" ? "✎" : text);
    const tile = this.#tile((this.#own = text), picture, "own");
    this.list.firstChild?.after(tile);
    return tile;
  }

  /** @param {Changed} changed */
  #fileButton(changed) {
    const input = element("input", { type: "file", accept: "image/*" });
    input.onchange = async () => {
      const file = input.files?.[0];
      if (!file) return;
      await shrunk(file, OWN_PIXELS[this.option.kind]).then(changed, () =>
        this.complain(inEachLanguage("icon.unreadable")),
      );
      input.value = "";
    };
    const words = element("span", { "data-text": "icon.own" });
    return element("label", { class: "button quiet" }, words, input);
  }
}

/** @param {string} text */
const sign = (text) => element("i", { "aria-hidden": "true" }, text);

/**
 * @param {Blob} file
 * @param {number} pixels
 */
async function shrunk(file, pixels) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = pixels / Math.max(image.width, image.height);
  const [width, height] = [image.width, image.height].map((side) => Math.ceil(side * scale));
  const canvas = element("canvas", { width, height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
  return canvas.toDataURL("image/png");
}
