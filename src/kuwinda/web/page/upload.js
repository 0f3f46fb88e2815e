// The user's own pictures. The server turns one into cells, which a link can hold.
import { without } from "./options.js";
import { ask } from "./server.js";

const files = new Map(); // those of this visit, by the cells that each first gave

export const isUploaded = (cells) => files.has(cells);

async function lay(file, options, signal) {
  const { cells, warning } = await ask("page/mask", options, {
    method: "POST",
    body: file,
    signal,
  });
  const [, grid, width, height] = cells.match(/^([a-z]*)(\d+)x(\d+)/);
  const size = grid === "polar" ? { width: height } : { width, height };
  // The cells have the last two built in.
  return { fit: { cells, ...size, invert_mask: "", mask_pixels: "" }, warning };
}

/** Lay a new picture on a grid at its own size, and return the options that come of it. */
export async function upload(file, grid = "", signal) {
  const laid = await lay(file, { grid }, signal);
  files.set(laid.fit.cells, file);
  return laid;
}

/** Lay an earlier picture again. Without its file, the server scales the cells themselves. */
export async function layAgain(query, isRound, signal) {
  if (!isUploaded(query.cells)) return { fit: { mask_pixels: "" } };
  return lay(files.get(query.cells), without(query, ["cells", isRound && "height"]), signal);
}
