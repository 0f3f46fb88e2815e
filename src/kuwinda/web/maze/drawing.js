// A plain maze as SVG, line for line as Python draws it in the default look.
import { EAST, NORTH, SOUTH, WEST, solve } from "./kuwinda.mjs";

/** @import { Passages, Position } from "./kuwinda.mjs" */
/** @typedef {[x: number, y: number]} Point In cell sizes. */
/**
 * @typedef {object} Layout
 * @property {number} width
 * @property {number} height
 * @property {Passages} passages
 * @property {Position[] | null} ends Two different cells, unless the maze has only one.
 */
/** @typedef {{ left: number, top: number, cell: number, wall: number }} Placement */
/** @typedef {{ side: number, middle: Point }} Door */

const [INK, SOLUTION, HALO] = ["#000000", "#e24a33", "#f8d2cc"];
const PATH_WIDTH = 0.3; // of the room between two walls
const UNITS = 1000; // to a cell, where corners are not at whole cells
const PATH_POINTS = 2 ** 13; // in one path element

/** @type {Record<number, Point>} */
const HEADINGS = { [NORTH]: [0, -1], [EAST]: [1, 0], [SOUTH]: [0, 1], [WEST]: [-1, 0] };
/** @type {Record<number, number>} */
const OPPOSITE = { [NORTH]: SOUTH, [EAST]: WEST, [SOUTH]: NORTH, [WEST]: EAST };

/** An arrow's corners, along it and across it, as shares of its length. */
// prettier-ignore
const ARROW = [[0, 0.13], [0.42, 0.13], [0.42, 0.42], [1, 0], [0.42, -0.42], [0.42, -0.13], [0, -0.13]];
const [ARROW_LENGTH, ARROW_GAP] = [0.72, 0.16];

/** @type {(position: Position) => Point} */
export const centre = ([row, column]) => [column + 0.5, row + 0.5];

/**
 * Returns the gaps that the ends make in the outer wall, or null for an end that is inside.
 * @param {Layout} layout
 * @returns {(Door | null)[]}
 */
function doorsOf({ width, height, ends }) {
  // The start opens as nearly upward as it can, and the finish downward.
  const choices = [
    [NORTH, WEST, EAST, SOUTH],
    [SOUTH, EAST, WEST, NORTH],
  ];
  return (ends ?? []).map((end, index) => {
    const [x, y] = centre(end);
    for (const side of choices[index]) {
      const [dx, dy] = HEADINGS[side];
      const isOuter = x + dx < 0 || x + dx > width || y + dy < 0 || y + dy > height;
      if (isOuter) return { side, middle: [x + dx / 2, y + dy / 2] };
    }
    return null;
  });
}

/**
 * Returns, for each corner of the grid in row order, the bits of the walls that leave it.
 * @param {Layout} layout
 * @param {(Door | null)[]} doors
 */
function wallsAtCorners({ width, height, passages }, doors) {
  const span = width + 1;
  const walls = new Uint8Array(span * (height + 1));
  /** @type {(row: number, column: number, side: number) => void} */
  const toggle = (row, column, side) => {
    const corner = (row + Number(side === SOUTH)) * span + column + Number(side === EAST);
    const isLevel = side & (NORTH | SOUTH);
    walls[corner] ^= isLevel ? EAST : SOUTH;
    walls[corner + (isLevel ? 1 : span)] ^= isLevel ? WEST : NORTH;
  };
  for (let row = 0; row < height; row++)
    for (let column = 0; column < width; column++) {
      if (!row) toggle(row, column, NORTH);
      if (!column) toggle(row, column, WEST);
      if (!(passages[row][column] & EAST)) toggle(row, column, EAST);
      if (!(passages[row][column] & SOUTH)) toggle(row, column, SOUTH);
    }
  for (const door of doors) {
    if (!door) continue;
    const [x, y] = door.middle.map(Math.floor);
    toggle(Math.min(y, height - 1), Math.min(x, width - 1), door.side);
  }
  return walls;
}

/**
 * Returns the walls as path data, joined as `engine/polylines.py` joins them. A browser draws
 * thin lines darker where they meet, so other joins would change a large maze's shade.
 * @param {Layout} layout
 * @param {(Door | null)[]} doors
 */
function wallPaths(layout, doors) {
  const walls = wallsAtCorners(layout, doors);
  const span = layout.width + 1;
  // For each set of walls that are left at a corner, the one to follow.
  const [atBorder, within] = [
    [SOUTH, NORTH, EAST, WEST],
    [EAST, WEST, SOUTH, NORTH],
  ].map((order) => Array.from({ length: 16 }, (_, bits) => order.find((side) => bits & side) ?? 0));
  const paths = [""];
  let [points, full] = [0, PATH_POINTS];

  /** @param {number} corner */
  function follow(corner) {
    if (points >= full) paths.push("");
    full = (Math.floor(points / PATH_POINTS) + 1) * PATH_POINTS;
    let data = `M${corner % span} ${Math.floor(corner / span)}`;
    for (points++; walls[corner]; points++) {
      const side = (corner < span || corner % span === 0 ? atBorder : within)[walls[corner]];
      const [dx, dy] = HEADINGS[side];
      let length = 0;
      for (; walls[corner] & side; length++) {
        walls[corner] ^= side;
        corner += dy * span + dx;
        walls[corner] ^= OPPOSITE[side];
      }
      data += dx ? `h${dx * length}` : `v${dy * length}`;
    }
    paths[paths.length - 1] += data;
  }

  // A line must end where an odd number of walls meet. What is left are rings.
  /** @param {number} bits */
  const isOdd = (bits) => (bits ^ (bits >> 1) ^ (bits >> 2) ^ (bits >> 3)) & 1;
  for (let corner = 0; corner < walls.length; corner++) if (isOdd(walls[corner])) follow(corner);
  for (let corner = 0; corner < walls.length; corner++) if (walls[corner]) follow(corner);
  return paths;
}

/**
 * Returns a line through some points as path data, without those where it goes straight on.
 * @param {Point[]} points
 */
function pathData(points) {
  const whole = points.map(([x, y]) => [Math.round(x * UNITS), Math.round(y * UNITS)]);
  let [x, y] = whole[0];
  let data = `M${x} ${y}`;
  for (let i = 1; i < whole.length; i++) {
    const [dx, dy, next] = [whole[i][0] - x, whole[i][1] - y, whole[i + 1]];
    if (next && ((!dx && next[0] === x) || (!dy && next[1] === y))) continue;
    data += !dy ? `h${dx}` : !dx ? `v${dy}` : `l${dx} ${dy}`;
    [x, y] = whole[i];
  }
  return data;
}

/**
 * Returns the corners of a figure round a point, clockwise from an angle, with these radii.
 * @param {Point} middle
 * @param {number[]} radii
 * @returns {Point[]}
 */
const polygon = ([x, y], radii, first = 0) =>
  radii.map((radius, i) => {
    const angle = first + (2 * Math.PI * i) / radii.length;
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  });

/** @type {(middle: Point, radius: number) => Point[]} */
const disc = (middle, radius) => polygon(middle, Array(32).fill(radius));

/** @param {Point} middle */
const star = (middle) => polygon(middle, Array(5).fill([0.43, 0.2]).flat(), -Math.PI / 2);

/**
 * @param {Door} door
 * @param {boolean} isInward
 * @returns {Point[]}
 */
function arrow({ side, middle: [x, y] }, isInward) {
  const [dx, dy] = HEADINGS[side];
  return ARROW.map(([along, across]) => {
    const out = ARROW_GAP + ARROW_LENGTH * (isInward ? 1 - along : along);
    const aside = ARROW_LENGTH * (isInward ? -across : across);
    return [x + dx * out - dy * aside, y + dy * out + dx * aside];
  });
}

/**
 * Returns the outlines of the ends' marks, and of the halos round those that have no door.
 * @param {Layout} layout
 */
export function marksOf(layout) {
  const { width, height, ends } = layout;
  const doors = doorsOf(layout);
  /** @type {Point[][]} */
  const halos = [];
  const shapes = (ends ?? []).map(centre).map(([x, y], index) => {
    const door = doors[index];
    if (door) return arrow(door, index === 0);
    const size = Math.max(1.2, Math.sqrt(width * height) / 6.3);
    const radius = Math.min(0.45 * size, x, y, width - x, height - y);
    if (radius > 0.7) halos.push(disc([x, y], radius));
    return index ? star([x, y]) : disc([x, y], 0.3);
  });
  return { shapes, halos };
}

/**
 * Returns the groups of an SVG that draw a maze, from the bottom up.
 * @param {Layout} layout
 * @param {boolean} isSolved
 * @param {Placement} placement
 */
export function layers(layout, isSolved, { left, top, cell, wall }) {
  /** @type {(role: string, units: number, style: string, paths: string[]) => string} */
  function group(role, units, style, paths) {
    const place = `translate(${left} ${top}) scale(${+(cell / units).toPrecision(10)})`;
    const elements = paths.map((data) => `<path d="${data}"/>\n`).join("");
    return elements && `<g class="${role}" transform="${place}" ${style}>\n${elements}</g>\n`;
  }
  /** @type {(color: string, width: number, cap: string, join: string) => string} */
  const pen = (color, width, cap, join) =>
    `fill="none" stroke="${color}" stroke-width="${+width.toPrecision(6)}" ` +
    `stroke-linecap="${cap}" stroke-linejoin="${join}"`;
  /** @param {Point[]} outline */
  const closed = (outline) => `${pathData(outline)}z`;

  const doors = doorsOf(layout);
  const { shapes, halos } = marksOf(layout);
  const solution = [];
  if (isSolved && layout.ends) {
    const route = solve(layout.passages, layout.ends[0], layout.ends[1]).map(centre);
    const [before, after] = doors.map((door) => (door ? [door.middle] : []));
    solution.push(pathData(before.concat(route, after)));
  }
  const pathWidth = (UNITS * PATH_WIDTH * (cell - wall)) / cell;
  return (
    group("halo", UNITS, `fill="${HALO}"`, halos.map(closed)) +
    group("solution", UNITS, pen(SOLUTION, pathWidth, "round", "round"), solution) +
    group("ends", UNITS, `fill="${SOLUTION}"`, shapes.map(closed)) +
    group("walls", 1, pen(INK, wall / cell, "square", "miter"), wallPaths(layout, doors))
  );
}
