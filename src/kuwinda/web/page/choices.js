// What the user chose, and in what order. Nothing that the page worked out is ever put here.
//
// No choice erases another. A later one may override it, as a word does a shape, and then it
// waits until the later one is taken back.
import { nonEmpty } from "./options.js";

export const SIZE = ["width", "height"];
export const WORDS = ["mask_text", "reveal_text"];
const DRAWABLE = ["mask", "cells"]; // the masks that the figure "own" can draw

export class Choices {
  /**
   * `rows` maps each option's name to its row. `texts` has "" for what the user switched off, and
   * `turns` numbers the choices in the order that they were made.
   */
  constructor(rows, { texts = {}, turns = {} } = {}) {
    Object.assign(this, { rows, texts: { ...texts }, turns: { ...turns } });
  }

  toJSON() {
    return { texts: this.texts, turns: this.turns };
  }

  /** Record these choices as the latest. A value of null forgets one. */
  record(changes) {
    const turn = 1 + Math.max(0, ...Object.values(this.turns));
    const isSize = ([name]) => SIZE.includes(name); // last, as its place depends on the outline
    for (const [name, text] of Object.entries(changes).sort((a, b) => isSize(a) - isSize(b))) {
      const key = SIZE.includes(name) ? this.#sizeKey(name, this.active) : name;
      if (text === null) (delete this.texts[key], delete this.turns[key]);
      else [this.texts[key], this.turns[key]] = [text, turn];
    }
  }

  /** The latest of these options that has a value, overridden or not, as a change that repeats it. */
  latestOf(names) {
    const [name] = names
      .filter((each) => this.texts[each])
      .sort((a, b) => this.turns[b] - this.turns[a]);
    return name && { [name]: this.texts[name] };
  }

  isOff(name) {
    return this.texts[name] === "";
  }

  /** The choices that no later one overrides. */
  get active() {
    const { texts, turns } = this;
    const latestFirst = Object.keys(texts)
      .filter((key) => !SIZE.includes(key.split(" ")[0]))
      .sort((one, other) => turns[other] - turns[one]);
    const active = {};
    for (const name of latestFirst) {
      const overrides = (later) => turns[later] > turns[name] && this.#overrides(later, name);
      if (!Object.keys(active).some(overrides)) active[name] = texts[name];
    }
    for (const name of SIZE) active[name] = texts[this.#sizeKey(name, active)];
    return nonEmpty(active);
  }

  #overrides(later, name) {
    if (!this.texts[later]) return later === "ends" && this.rows.get(name)?.needs_ends;
    const pair = [later, name];
    const drawsTheMask =
      this.texts.reveal === "own" &&
      pair.includes("reveal") &&
      pair.some((each) => DRAWABLE.includes(each));
    return !drawsTheMask && this.rows.get(later)?.replaces.includes(name);
  }

  /** A size belongs to the outline that it was typed for. Only a width carries over to a shape. */
  #sizeKey(name, { mask, picture, cells, mask_pixels, reveal, grid, mask_text, reveal_text }) {
    const word = mask_text || reveal_text;
    if (word) return `${name} of the word ${word} on ${grid || "square"}`;
    if (cells) return `${name} of own cells${mask_pixels ? ", a pixel each" : ""}`;
    if (reveal && reveal !== "own") return `${name} of a figure`;
    const shape = mask || picture;
    return shape && name === "height" ? `height of ${shape}` : name;
  }
}
