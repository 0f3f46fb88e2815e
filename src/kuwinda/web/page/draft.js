// One kind of maze as the user has it: their choices, and the sizes worked out for those.
import { Choices, SIZE, WORDS } from "./choices.js";
import { heldPhoto } from "./held-photo.js";
import { nonEmpty, only, sorted, without } from "./options.js";

/** @import { SavedChoices } from "./choices.js" */
/** @import { Options, Table } from "./table.js" */
/** @typedef {{ width: number, height: number }} Size */
/** @typedef {{ choices?: SavedChoices, fits?: [string, Options][], baseSize: Size | null }} SavedDraft */

/** The choices that a fit may rewrite, as it breaks a word into lines. */
export const REWRITTEN = [...WORDS, "cells", "invert_mask", "mask_pixels"];
const PAPER = ["page", "page_margin", "landscape"];
const KEPT_FITS = 20;

/** @type {(rings: number) => Size} A square of about as many cells as the rings have. */
export function squareOf(rings) {
  const side = Math.round(rings * Math.sqrt(Math.PI));
  return { width: side, height: side };
}

/**
 * What a request says of the photo. The grid is named, since the page leaves out a square one.
 * @param {Options} options
 */
export const photoOptions = ({ grid = "square" }) => ({ photo: heldPhoto.stamp, grid });

export class Draft {
  /**
   * @param {Table} table
   * @param {SavedDraft} saved `baseSize` is the size to have where nothing else decides it
   */
  constructor(table, { choices, fits, baseSize }) {
    this.table = table;
    this.choices = new Choices(table, choices);
    this.fits = new Map(fits);
    this.baseSize = baseSize;
  }

  /** @returns {SavedDraft} */
  toJSON() {
    const { choices, fits, baseSize } = this;
    return { choices: choices.toJSON(), fits: [...fits].slice(-KEPT_FITS), baseSize };
  }

  /** The name of the option that gives the maze its outline or its figure, if one does. */
  get outline() {
    const { active } = this.choices;
    const { masks, figures } = this.table;
    return active.maze ? undefined : [...masks, ...figures].find((name) => active[name]);
  }

  /** The name of the option that decides the size, if one does. */
  get sizedBy() {
    const { active, illustrated } = this.choices;
    if (active.maze) return undefined;
    if (illustrated) return ["scene", "photo"].includes(illustrated) ? illustrated : undefined;
    return this.outline ?? this.table.activities.find((name) => active[name]);
  }

  /** All that the worked-out size depends on. */
  get fitQuery() {
    const { active } = this.choices;
    const name = this.sizedBy ?? "";
    const { activities, figures } = this.table;
    if (name === "scene") return only(active, [name, "level", ...PAPER]);
    if (name === "photo") {
      // Only whether there are words matters, so typing them asks nothing more.
      const words = nonEmpty({ title: active.title && "A", caption: active.caption && "A" });
      return { ...only(active, PAPER), ...words, ...photoOptions(active) };
    }
    if (activities.includes(name))
      return only(active, [...activities, "grid", "weave", "level", ...PAPER]);
    const own = [name, !figures.includes(name) && "grid"];
    if (name === "cells") return only(active, [...own, ...SIZE, ...REWRITTEN]);
    if (!WORDS.includes(name))
      return only(active, [...own, "invert_mask", ...(name === "reveal" ? [] : activities)]);
    const query = only(active, [...own, ...PAPER]);
    return this.choices.isOff("landscape") ? { ...query, landscape: "false" } : query;
  }

  get #fitKey() {
    return JSON.stringify(sorted(this.fitQuery));
  }

  /** The option that decides the size, if that is still to be worked out. */
  get unfitted() {
    const name = this.sizedBy;
    const isShape = name === "mask" || name === "picture";
    const isSized = name === "reveal" || (isShape && this.choices.active.width);
    return isSized || this.fits.has(this.#fitKey) ? undefined : name;
  }

  /**
   * Keep the options that were worked out for the present outline or activity.
   * @param {Options} fit
   */
  useFit(fit) {
    if (this.sizedBy) this.fits.set(this.#fitKey, fit);
  }

  /** The size of a maze with no outline, in cells. A size typed in rings gives as many. */
  get plainSize() {
    const { width, height, rings } = this.choices.plainSize;
    const usual = rings > 0 && !width ? squareOf(rings) : this.baseSize;
    if (!(width > 0)) return usual;
    return { width, height: height || (usual?.height ?? width) };
  }

  /**
   * The options that stand in for those that the user did not choose.
   * @returns {Options}
   */
  get fit() {
    const { grid, width } = this.choices.active;
    if (this.choices.illustrated && !this.sizedBy) return {}; // it has a size of its own
    const { outline, plainSize } = this;
    if (this.sizedBy) {
      const fit = this.fits.get(this.#fitKey) ?? {};
      if (this.choices.illustrated) return width ? {} : fit;
      return width && outline && outline !== "cells" ? without(fit, SIZE) : fit;
    }
    if (!plainSize) return {};
    const count = plainSize.width * plainSize.height;
    if (this.table.round_grids.includes(grid))
      return { width: String(Math.round(Math.sqrt(count / Math.PI))) };
    if (this.table.folded_grids.includes(grid))
      return { width: String(Math.max(1, Math.round(Math.sqrt(count / 6)))) };
    if (width && !this.baseSize) return {}; // a link with only a width is square
    return { width: String(plainSize.width), height: String(plainSize.height) };
  }
}
