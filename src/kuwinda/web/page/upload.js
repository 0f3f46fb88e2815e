// The user's own pictures. The server turns one into cells, which a link can hold.
import { without } from "./options.js";
import { ask } from "./server.js";

/** @typedef {Record<string, string>} Options */

/** @type {Map<string, Blob>} The files of this visit, by the cells that each first gave. */
const files = new Map();

/** @param {string} cells */
export const isUploaded = (cells) => files.has(cells);

/**
 * @param {Blob} file
 * @param {Options} options
 * @param {AbortSignal} [signal]
 * @returns {Promise<{ fit: Options, warning?: import("./notices.js").MaybeWorded }>}
 */
async function lay(file, options, signal) {
  const { cells, warning } = await ask("page/mask", options, {
    method: "POST",
    body: file,
    signal,
  });
  const [, grid, width, height] = cells.match(/^([a-z]*)(\d+)x(\d+)/);
  /** @type {Options} */
  const size = grid === "polar" ? { width: height } : { width, height };
  // The cells have the last two built in.
  return { fit: { cells, ...size, invert_mask: "", mask_pixels: "" }, warning };
}

/**
 * Lay a new picture on a grid at its own size, and return the options that come of it.
 * @param {Blob} file
 * @param {string} [grid]
 * @param {AbortSignal} [signal]
 */
export async function upload(file, grid = "", signal) {
  const laid = await lay(file, { grid }, signal);
  files.set(laid.fit.cells, file);
  return laid;
}

/**
 * Lay an earlier picture again. Without its file, the server scales the cells themselves.
 * @param {Options} query
 * @param {boolean} isRound
 * @param {AbortSignal} [signal]
 * @returns {ReturnType<typeof lay>}
 */
export async function layAgain(query, isRound, signal) {
  const file = files.get(query.cells);
  if (!file) return { fit: { mask_pixels: "" } };
  return lay(file, without(query, isRound ? ["cells", "height"] : ["cells"]), signal);
}
