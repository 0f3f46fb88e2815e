// What the user chose, and in what order. Nothing that the page worked out is ever put here.
//
// No choice erases another. A later one may override it, as a word does a shape, and then it
// waits until the later one is taken back.
import { nonEmpty } from "./options.js";

/** @import { Options, Table } from "./table.js" */
/**
 * @typedef {object} SavedChoices
 * @property {Options} texts has "" for what the user switched off
 * @property {Record<string, number>} turns numbers the choices in the order that they were made
 */

export const SIZE = ["width", "height"];
export const WORDS = ["mask_text", "reveal_text"];
const DRAWABLE = ["mask", "cells"]; // the masks that the figure "own" can draw
const IN_RINGS = " in rings";

export class Choices {
  /**
   * @param {Table} table
   * @param {SavedChoices} [saved]
   */
  constructor(table, saved) {
    this.table = table;
    this.rows = new Map(table.maze.map((row) => [row.name, row]));
    this.texts = { ...saved?.texts };
    this.turns = { ...saved?.turns };
  }

  /** @returns {SavedChoices} */
  toJSON() {
    return { texts: this.texts, turns: this.turns };
  }

  /**
   * Record these choices as the latest. A value of null forgets one.
   * @param {Record<string, string | null>} changes
   */
  record(changes) {
    const turn = 1 + Math.max(0, ...Object.values(this.turns));
    // A size comes last, as its place depends on the outline.
    const names = Object.keys(changes).sort((a, b) => +SIZE.includes(a) - +SIZE.includes(b));
    for (const name of names) {
      const [key, text] = [
        SIZE.includes(name) ? this.#sizeKey(name, this.active) : name,
        changes[name],
      ];
      if (text === null) this.#forget(key);
      else [this.texts[key], this.turns[key]] = [text, turn];
      // Whatever needs ends switches them on again, and so brings back all that waited for them.
      if (text && this.rows.get(name)?.needs_ends && this.isOff("ends")) this.#forget("ends");
    }
  }

  /** @param {string} key */
  #forget(key) {
    delete this.texts[key];
    delete this.turns[key];
  }

  /**
   * The latest of these options that has a value, overridden or not, as a change that repeats it.
   * @param {string[]} names
   * @returns {Options}
   */
  latestOf(names) {
    const [name] = names
      .filter((each) => this.texts[each])
      .sort((a, b) => this.turns[b] - this.turns[a]);
    return name ? { [name]: this.texts[name] } : {};
  }

  /** @param {string} name */
  isOff(name) {
    return this.texts[name] === "";
  }

  /** The choices that no later one overrides. */
  get active() {
    return this.#weigh().active;
  }

  /** The choice that makes this a worksheet, a scene, a logic maze or a photo, if any does. */
  get illustrated() {
    const { active } = this;
    return this.table.illustrated.find((name) => active[name]);
  }

  /** For each choice that is overridden, the name of the later one that does it. */
  get overridden() {
    return this.#weigh().overridden;
  }

  /** The size that was typed for a maze with no outline: in cells, and in rings. */
  get plainSize() {
    const { texts } = this;
    return { width: +texts.width, height: +texts.height, rings: +texts[`width${IN_RINGS}`] };
  }

  #weigh() {
    const { texts, turns } = this;
    const latestFirst = Object.keys(texts)
      .filter((key) => !SIZE.includes(key.split(" ")[0]))
      .sort((one, other) => turns[other] - turns[one]);
    /** @type {Options[]} */
    const [active, overridden] = [{}, {}];
    for (const name of latestFirst) {
      const rival = Object.keys(active).find(
        (later) => turns[later] > turns[name] && this.#overrides(later, name),
      );
      if (!rival) active[name] = texts[name];
      else if (texts[name]) overridden[name] = rival;
    }
    for (const name of SIZE) active[name] = texts[this.#sizeKey(name, active)];
    return { active: nonEmpty(active), overridden };
  }

  /**
   * @param {string} later
   * @param {string} name
   */
  #overrides(later, name) {
    if (!this.texts[later]) {
      const isActivity = this.table.activities.includes(name); // which keeps its ends
      return later === "ends" && this.rows.get(name)?.needs_ends && !isActivity;
    }
    const pair = [later, name];
    const drawsTheMask =
      this.texts.reveal === "own" &&
      pair.includes("reveal") &&
      pair.some((each) => DRAWABLE.includes(each));
    return !drawsTheMask && this.rows.get(later)?.replaces.includes(name);
  }

  /**
   * A size belongs to the outline and the unit that it was typed for. Only a width carries over
   * to a shape.
   * @param {string} name
   * @param {Options} active
   */
  #sizeKey(name, active) {
    if (active.scene) return `${name} of a scene`;
    if (active.photo) return `${name} of a photo`;
    if (active.logic) return `${name} of a logic maze`;
    const { mask, picture, cells, mask_pixels, reveal, grid, mask_text, reveal_text } = active;
    const word = mask_text || reveal_text;
    if (word) return `${name} of the word ${word} on ${grid || "square"}`;
    if (reveal && reveal !== "own") return `${name} of a figure`;
    if (name === "width" && this.table.folded_grids.includes(grid)) return "width along an edge";
    const inRings = name === "width" && !reveal && this.table.round_grids.includes(grid);
    const unit = inRings ? IN_RINGS : "";
    if (cells) return `${name} of own cells${mask_pixels ? ", a pixel each" : ""}${unit}`;
    const shape = mask || picture;
    return shape && name === "height" ? `height of ${shape}` : name + unit;
  }
}
