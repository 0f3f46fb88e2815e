// Python's answers about a plain square maze, so that the hosted page need not download it.
import { centre, layers, marksOf } from "./drawing.js";
import { EAST, SOUTH, ends, maze, solve } from "./kuwinda.mjs";

/** @import { Layout } from "./drawing.js" */
/** @import { Position } from "./kuwinda.mjs" */
/**
 * @typedef {object} Facts What `plain_facts` in `page/plain.py` returns.
 * @property {number} most_cells
 * @property {number} usual_size
 * @property {string[]} languages
 * @property {Record<string, SampleView>} views
 * @property {object} board
 * @property {{ width: number, height: number }} sheet
 * @property {number} pencil_cell
 * @property {Record<"wide" | "tall", Record<string, string>>} cramped
 */
/** @typedef {{ frame: { left: number, top: number, cell: number }, wall_width: number }} SampleView */
/** @typedef {Layout & { seed: bigint, extras: string[] }} PlainMaze */

const EXTRAS = ["ends", "solution", "start"];
const MILLIMETRE = 72 / 25.4; // in points
const PAGE_MARGIN = 36; // points

/** @type {Record<string, RegExp>} The options, as the page writes them. Python reads other forms. */
const FORMS = {
  width: /^\d+$/,
  height: /^\d+$/,
  seed: /^\d{1,20}$/,
  ends: /^true$/,
  solution: /^true$/,
  start: /^\d+,\d+$/,
  finish: /^\d+,\d+$/,
  language: /^\w+$/,
};

/**
 * Returns the maze that a query asks for, or null if it has any other option or a bad value.
 * @param {URLSearchParams} query
 * @param {Facts} facts
 * @returns {PlainMaze | null}
 */
function plainMaze(query, facts) {
  const pairs = [...query];
  const given = Object.fromEntries(pairs);
  const isPlain =
    pairs.every(([name, text]) => Object.hasOwn(FORMS, name) && FORMS[name].test(text)) &&
    pairs.length === Object.keys(given).length &&
    "seed" in given &&
    (!given.language || facts.languages.includes(given.language));
  if (!isPlain) return null;

  const width = Number(given.width ?? facts.usual_size);
  const height = Number(given.height ?? width);
  const seed = BigInt(given.seed);
  if (!width || !height || width * height > facts.most_cells || seed >= 2n ** 64n) return null;

  const own = [given.start, given.finish]
    .filter(Boolean)
    .map((text) => /** @type {Position} */ (text.split(",").map(Number)));
  if (own.length === 1 || own.some(([row, column]) => row >= height || column >= width))
    return null;
  if (own.length && String(own[0]) === String(own[1])) return null;

  const { passages } = maze(width, height, seed);
  const extras = EXTRAS.filter((name) => given[name]);
  const chosen = own.length ? own : extras.length ? ends(passages) : null;
  return { width, height, seed, passages, ends: chosen, extras };
}

/**
 * Answers as `view` in `page/handlers.py` does.
 * @param {PlainMaze} plain
 * @param {Facts} facts
 */
function view(plain, facts) {
  const { width, height, seed, passages, ends, extras } = plain;
  const sample = facts.views[extras.join()];
  const { left, top, cell } = sample.frame;
  const [across, down] = [width * cell + 2 * left, height * cell + 2 * top];
  const size = `width="${across}" height="${down}"`;
  let deadEnds = 0;
  for (const row of passages) for (const bits of row) if (bits && !(bits & (bits - 1))) deadEnds++;
  return {
    ...sample,
    svg:
      `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="0 0 ${across} ${down}" ` +
      `role="img" aria-label="Maze">\n<rect ${size} fill="#ffffff"/>\n` +
      layers(plain, extras.includes("solution"), { left, top, cell, wall: sample.wall_width }) +
      "</svg>\n",
    frame: { ...sample.frame, width: across, height: down },
    id: `${width}x${height}-${seed}${ends ? `-e${ends.flat().join("_")}` : ""}`,
    width,
    height,
    cells: width * height,
    dead_ends: deadEnds,
    ends,
    end_points: ends && ends.map(centre),
  };
}

/**
 * Answers as `board` in `page/handlers.py` does.
 * @param {PlainMaze} plain
 * @param {Facts} facts
 */
function board({ width, height, passages, ends }, facts) {
  /** @type {number[][]} */
  const [centres, edges, cells, across, tails, corners] = [[], [], [], [], [], []];
  for (let row = 0; row < height; row++)
    for (let column = 0; column < width; column++) {
      const [cell, corner] = [row * width + column, row * (width + 1) + column];
      centres.push(column + 0.5, row + 0.5);
      cells.push(row, column);
      if (passages[row][column] & EAST) edges.push(cell, cell + 1);
      if (passages[row][column] & SOUTH) edges.push(cell, cell + width);
      across.push(row ? cell - width : -1, column < width - 1 ? cell + 1 : -1);
      across.push(row < height - 1 ? cell + width : -1, column ? cell - 1 : -1);
      tails.push(corner, corner + 1, corner + width + 2, corner + width + 1);
    }
  for (let y = 0; y <= height; y++) for (let x = 0; x <= width; x++) corners.push(x, y);
  const [start, finish] = ends?.map(([row, column]) => row * width + column) ?? [null, null];
  const count = width * height;
  return {
    ...facts.board,
    ...{ centres, edges, cells, across, tails, corners, start, finish },
    shortest: ends && solve(passages, ends[0], ends[1]).length - 1,
    exists: Array(count).fill(1),
    first: Array.from({ length: count + 1 }, (_, cell) => 4 * cell),
  };
}

/**
 * Answers as `sheet` in `page/sheets.py` does, with the maze placed as `drawing/placing.py` has it.
 * @param {PlainMaze} plain
 * @param {Facts} facts
 */
function sheet(plain, facts) {
  const paper = [facts.sheet.width, facts.sheet.height];
  const extent = [plain.width, plain.height];
  const marks = marksOf(plain).shapes.flat();
  const span = extent.map((length, axis) =>
    Math.max(length, ...marks.map((point) => Math.abs(2 * point[axis] - length))),
  );
  /** @param {number} spare */
  const largestCell = (spare) =>
    Math.min(...paper.map((side, axis) => (side - 2 * PAGE_MARGIN - spare) / span[axis]));
  const wall = Math.min(largestCell(0) / 10, 0.8 + largestCell(0) / 25, 3);
  const cell = largestCell(wall + 0.1);

  /** @param {number} points */
  const rounded = (points) => Number(points.toFixed(3));
  const [left, top] = paper.map((side, axis) => rounded((side - extent[axis] * cell) / 2));
  const [across, down] = paper.map(rounded);
  const isWide = span[0] * cell + wall > 1.3 * (span[1] * cell + wall);
  const cramped = Object.entries(facts.cramped[isWide ? "wide" : "tall"]).map(([code, text]) => [
    code,
    text.replace("{size}", (cell / MILLIMETRE).toFixed(1)),
  ]);
  return {
    ...facts.sheet,
    svg:
      `<svg xmlns="http://www.w3.org/2000/svg" width="${across}pt" height="${down}pt" ` +
      `viewBox="0 0 ${across} ${down}">\n<g>\n` +
      layers(plain, plain.extras.includes("solution"), { left, top, cell, wall }) +
      "</g>\n</svg>\n",
    warning: cell < facts.pencil_cell ? Object.fromEntries(cramped) : null,
  };
}

/** @type {Record<string, (plain: PlainMaze, facts: Facts) => object>} */
const HANDLERS = { "page/view": view, "page/board": board, "page/sheet": sheet };

/**
 * Returns the answer to a request, or null if it is one for Python.
 * @param {string} path
 * @param {URLSearchParams} query
 * @param {Facts} facts
 */
export function plainAnswer(path, query, facts) {
  const plain = Object.hasOwn(HANDLERS, path) && plainMaze(query, facts);
  return plain ? HANDLERS[path](plain, facts) : null;
}
