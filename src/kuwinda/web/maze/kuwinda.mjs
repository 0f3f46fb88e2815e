// Kuwinda's mazes, rooms, keys and endless worlds in JavaScript, following docs/algorithm.md.
// This file needs no other, so a game can copy it.
//
//   import { maze, ends, solve, locks, world } from "./kuwinda.mjs";
//   const { passages, rooms } = maze(30, 20, 7, 3);
//   const [start, finish] = ends(passages);
//   solve(passages, start, finish); // the cells from one to the other
//   locks(passages, start, finish, 2); // for each door, [before, after, key]
//   world(7, { chunk: 16 })(-40, 8, 30, 50); // a window: top, left, height, width

/** @typedef {number[][]} Passages Rows of cells, each with its open sides as bits. */
/** @typedef {[row: number, column: number]} Position */
/** @typedef {[top: number, left: number, height: number, width: number]} Room */
/** @typedef {number | bigint} Whole A whole number. Past 2⁵³ it must be a BigInt. */

export const NORTH = 1;
export const EAST = 2;
export const SOUTH = 4;
export const WEST = 8;

/** @param {number} n */
const range = (n) => Array.from({ length: n }, (_, i) => i);

/** For each set of sides as bits, those sides as a list. */
const SIDES = range(16).map((bits) => [NORTH, EAST, SOUTH, WEST].filter((side) => bits & side));

/** @param {number} sides */
const opposite = (sides) => ((sides << 2) | (sides >> 2)) & 15;

/**
 * Returns the first of the cells that have the highest score.
 * @param {number[]} cells
 * @param {(cell: number) => number} score
 */
const best = (cells, score) => cells.reduce((a, b) => (score(b) > score(a) ? b : a));

/**
 * Returns a value as a BigInt, or throws if it is not a whole number within the bounds.
 * @param {string} name
 * @param {Whole} value
 * @param {Whole} least
 * @param {Whole} most
 */
function whole(name, value, least, most = 2 ** 31) {
  const isExact = typeof value === "bigint" || Number.isSafeInteger(value);
  if (isExact && value >= least && value <= most) return BigInt(value);
  const advice = Number.isInteger(value) && !isExact ? "; write one past 2^53 as a BigInt" : "";
  const given = typeof value === "string" ? `the text "${value}"` : value;
  throw new RangeError(
    `${name} must be a whole number from ${least} to ${most}, not ${given}${advice}`,
  );
}

/** @param {Whole} seed */
const checkSeed = (seed) => whole("seed", seed, 0, 2n ** 64n - 1n);

/** SplitMix64. */
class Stream {
  /** @param {bigint} state */
  constructor(state) {
    this.state = state;
  }

  draw() {
    let z = (this.state = BigInt.asUintN(64, this.state + 0x9e3779b97f4a7c15n));
    z = BigInt.asUintN(64, (z ^ (z >> 30n)) * 0xbf58476d1ce4e5b9n);
    z = BigInt.asUintN(64, (z ^ (z >> 27n)) * 0x94d049bb133111ebn);
    return z ^ (z >> 31n);
  }

  /** @param {number} n */
  pick(n) {
    return Number(((this.draw() >> 32n) * BigInt(n)) >> 32n);
  }

  /** @param {number[]} items */
  among(items) {
    return items[this.pick(items.length)];
  }

  /** @param {number} p */
  chance(p) {
    return Number(this.draw() >> 32n) < Math.floor(p * 2 ** 32);
  }
}

/** A rectangle of cells, numbered in row order. */
class Grid {
  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    this.width = width;
    this.height = height;
    this.count = width * height;
    /** Each cell's open sides. */
    this.bits = new Uint8Array(this.count);
  }

  /**
   * Returns a finished maze as a grid, without any passages that lead out of it.
   * @param {Passages} passages
   */
  static of(passages) {
    const grid = new Grid(passages[0].length, passages.length);
    passages.forEach((cells, row) => grid.bits.set(cells, row * grid.width));
    for (let cell = 0; cell < grid.count; cell++) grid.bits[cell] &= grid.inner(cell);
    return grid;
  }

  /** @returns {Passages} */
  passages() {
    const { bits, width, height } = this;
    return range(height).map((row) => [...bits.subarray(row * width, (row + 1) * width)]);
  }

  /**
   * @param {number} cell
   * @returns {Position}
   */
  position(cell) {
    return [Math.floor(cell / this.width), cell % this.width];
  }

  /**
   * @param {string} name What to call the position if there is no such cell.
   * @param {Position} position
   */
  cellAt(name, [row, column]) {
    whole(`the ${name}'s row`, row, 0, this.height - 1);
    whole(`the ${name}'s column`, column, 0, this.width - 1);
    return row * this.width + column;
  }

  /**
   * Returns the bits of a cell's sides that have a neighbour.
   * @param {number} cell
   */
  inner(cell) {
    const { width, count } = this;
    const column = cell % width;
    const upright = (cell >= width ? NORTH : 0) | (cell < count - width ? SOUTH : 0);
    return upright | (column < width - 1 ? EAST : 0) | (column > 0 ? WEST : 0);
  }

  /**
   * @param {number} cell
   * @param {number} side
   */
  beyond(cell, side) {
    const step = side & (NORTH | SOUTH) ? this.width : 1;
    return side & (EAST | SOUTH) ? cell + step : cell - step;
  }

  /**
   * Returns the cells that a cell's passages lead to.
   * @param {number} cell
   */
  joined(cell) {
    return SIDES[this.bits[cell]].map((side) => this.beyond(cell, side));
  }
}

/** A grid that is being carved. */
class Carver extends Grid {
  /** @type {number[]} The visited cells, in order. */
  visited = [];
  #isVisited = new Uint8Array(this.count);
  #visitedSides = new Uint8Array(this.count);
  #scanFrom = this.count; // no cell before this one is on the frontier

  /**
   * Returns a cell's sides that lead to visited neighbours, or to unvisited ones.
   * @param {number} cell
   * @param {boolean} visited
   */
  ways(cell, visited) {
    return SIDES[this.#visitedSides[cell] ^ (visited ? 0 : this.inner(cell))];
  }

  /** @param {number} cell */
  onFrontier(cell) {
    return !this.#isVisited[cell] && this.#visitedSides[cell] > 0;
  }

  /** Returns the frontier's first cell in row order. There must be one. */
  firstOnFrontier() {
    while (!this.onFrontier(this.#scanFrom)) this.#scanFrom++;
    return this.#scanFrom;
  }

  /** @param {number} cell */
  visit(cell) {
    if (this.#isVisited[cell]) return;
    this.#isVisited[cell] = 1;
    this.visited.push(cell);
    for (const side of SIDES[this.inner(cell)]) {
      const other = this.beyond(cell, side);
      this.#visitedSides[other] |= opposite(side);
      if (other < this.#scanFrom && !this.#isVisited[other]) this.#scanFrom = other;
    }
  }

  /**
   * Opens a wall, visits the cells on both sides, and returns the one beyond.
   * @param {number} cell
   * @param {number} side
   */
  carve(cell, side) {
    const other = this.beyond(cell, side);
    this.bits[cell] |= side;
    this.bits[other] |= opposite(side);
    this.visit(cell);
    this.visit(other);
    return other;
  }
}

// Mazes and rooms

/**
 * Returns the maze that `kuwinda.generate(width, height, seed=seed, rooms=roomCount)` makes.
 * @param {number} width
 * @param {number} height
 * @param {Whole} seed
 * @returns {{ passages: Passages, rooms: Room[] }}
 */
export function maze(width, height, seed, roomCount = 0) {
  whole("width", width, 1);
  whole("height", height, 1);
  whole("the number of rooms", roomCount, 0);
  const stream = new Stream(checkSeed(seed));
  const rooms = roomCount ? placeRooms(width, height, roomCount, stream) : [];
  const grid = new Carver(width, height);
  /** @type {Map<number, number[]>} For each cell of a room, all of that room's cells. */
  const roomOf = new Map();
  for (const [top, left, down, across] of rooms) {
    const cells = range(down).flatMap((i) =>
      range(across).map((j) => (top + i) * width + left + j),
    );
    for (const cell of cells) roomOf.set(cell, cells);
  }

  /**
   * Opens the cell's room, if it is in one, and returns where the walk goes on.
   * @param {number} cell
   */
  function arrive(cell) {
    grid.visit(cell);
    const room = roomOf.get(cell);
    if (!room) return cell;
    for (const inner of room)
      for (const side of SIDES[grid.inner(inner)])
        if (roomOf.get(grid.beyond(inner, side)) === room) grid.carve(inner, side);
    return room[room.length - 1 - room.indexOf(cell)];
  }

  function hunt() {
    const found = grid.firstOnFrontier();
    grid.carve(found, stream.among(grid.ways(found, true)));
    return found;
  }

  let cell = arrive(stream.pick(grid.count));
  while (grid.visited.length < grid.count) {
    const ways = grid.ways(cell, false);
    cell = arrive(ways.length ? grid.carve(cell, stream.among(ways)) : hunt());
  }
  return { passages: grid.passages(), rooms };
}

/**
 * @param {number} width
 * @param {number} height
 * @param {number} count
 * @param {Stream} stream
 */
function placeRooms(width, height, count, stream) {
  /** @param {number} side */
  function plotsOf(side) {
    const [tops, lefts] = [height, width].map((length) => {
      const first = side > 2 ? ((length + 1) % (side + 1)) >> 1 : 0;
      return range(length - side + 1).filter((at) => at % (side + 1) === first);
    });
    return tops.flatMap((top) => lefts.map((left) => [top, left]));
  }
  let side = Math.max(2, Math.min(12, width, height));
  while (side > 2 && 2 * plotsOf(side).length < 3 * count) side--;
  const plots = plotsOf(side);
  if (plots.length < count) throw new RangeError(`at most ${plots.length} rooms fit`);

  const least = Math.max(2, (side + 1) >> 1);
  /** @type {Room[]} */
  const rooms = [];
  for (let i = 0; rooms.length < count; i++) {
    if (stream.pick(plots.length - i) >= count - rooms.length) continue;
    const [[top, down], [left, across]] = plots[i].map((corner) => {
      const length = least + stream.pick(side - least + 1);
      return [corner + stream.pick(side - length + 1), length];
    });
    rooms.push([top, left, down, across]);
  }
  return rooms;
}

// Ends, solutions and keys

/**
 * Returns the fewest moves from a cell to each of the others, or -1 where there is no way.
 * @param {Grid} grid
 * @param {number} origin
 */
function distances(grid, origin) {
  const found = new Int32Array(grid.count).fill(-1);
  found[origin] = 0;
  const queue = new Int32Array(grid.count).fill(origin, 0, 1);
  for (let next = 0, count = 1; next < count; next++) {
    const cell = queue[next];
    for (let side = NORTH; side <= WEST; side *= 2) {
      const other = grid.beyond(cell, side);
      if (!(grid.bits[cell] & side) || found[other] >= 0) continue;
      found[other] = found[cell] + 1;
      queue[count++] = other;
    }
  }
  return found;
}

/**
 * Returns the suggested start and finish: in the top and bottom rows, and far apart.
 * @param {Passages} passages
 * @returns {[start: Position, finish: Position]}
 */
export function ends(passages) {
  const grid = Grid.of(passages);
  const top = range(grid.width);
  const bottom = top.map((column) => grid.count - grid.width + column);
  /** @param {number} origin */
  function farthestFrom(origin) {
    const found = distances(grid, origin);
    const [above, below] = [top, bottom].map((row) => best(row, (cell) => found[cell]));
    return { origin, above, below, moves: found[above] };
  }
  const one = farthestFrom(farthestFrom(0).below);
  const [{ above, origin }] = [one, farthestFrom(one.below)].sort(
    (p, q) => q.moves - p.moves || p.above - q.above || p.origin - q.origin,
  );
  return [grid.position(above), grid.position(origin)];
}

/**
 * @param {Grid} grid
 * @param {Position} start
 * @param {Position} finish
 */
function shortestRoute(grid, start, finish) {
  let cell = grid.cellAt("start", start);
  const toFinish = distances(grid, grid.cellAt("finish", finish));
  if (toFinish[cell] < 0) throw new RangeError(`there is no way from ${start} to ${finish}`);
  const route = [cell];
  while (toFinish[cell] > 0) {
    cell = best(grid.joined(cell), (other) => -toFinish[other]);
    route.push(cell);
  }
  return route;
}

/**
 * Returns the cells of a shortest path, with both of its ends.
 * @param {Passages} passages
 * @param {Position} start
 * @param {Position} finish
 */
export function solve(passages, start, finish) {
  const grid = Grid.of(passages);
  return shortestRoute(grid, start, finish).map((cell) => grid.position(cell));
}

/**
 * Returns, for each cell, the first step of a route that it can reach without moving along it.
 * @param {Grid} grid
 * @param {number[]} route
 */
function branchRoots(grid, route) {
  const onRoute = new Set(route);
  const roots = new Int32Array(grid.count).fill(-1);
  route.forEach((root, step) => {
    const branch = new Set(roots[root] < 0 ? [root] : []);
    for (const cell of branch) {
      roots[cell] = step;
      for (const other of grid.joined(cell))
        if (!(onRoute.has(cell) && onRoute.has(other))) branch.add(other);
    }
  });
  return roots;
}

/**
 * Returns locked doors along the solution: for each, the cells before and after it, and its key's.
 * @param {Passages} passages
 * @param {Position} start
 * @param {Position} finish
 * @param {number} count
 * @returns {[before: Position, after: Position, key: Position][]}
 */
export function locks(passages, start, finish, count) {
  whole("the number of doors", count, 0);
  const grid = Grid.of(passages);
  const route = shortestRoute(grid, start, finish);
  const roots = branchRoots(grid, route);
  // A door can follow a step only if no branch leads round it to a later one.
  /** @type {number[]} */
  const spots = [];
  for (let i = route.length - 2, earliest = Infinity; i > 0; i--) {
    earliest = Math.min(earliest, roots[route[i + 1]]);
    if (earliest > i) spots.push(i);
  }
  spots.reverse();
  if (spots.length < count) throw new RangeError(`at most ${spots.length} doors fit`);
  const doors = range(count).map(
    (j) => spots[Math.floor(((j + 1) * (spots.length + 1)) / (count + 1)) - 1],
  );

  const fromStart = distances(grid, route[0]);
  const cells = range(grid.count).filter((cell) => fromStart[cell] > 0);
  return doors.map((i, j) => {
    const zone = cells.filter((cell) => roots[cell] > (doors[j - 1] ?? -1) && roots[cell] <= i);
    const key = best(zone, (cell) => fromStart[cell] - roots[cell]);
    return [grid.position(route[i]), grid.position(route[i + 1]), grid.position(key)];
  });
}

// Worlds

/**
 * @typedef {object} WorldOptions As for `kuwinda.World`.
 * @property {number} [chunk]
 * @property {"rows" | "columns" | "random" | "backtrack"} [hunt]
 * @property {number} [hunt_chance]
 * @property {number} [max_walk]
 * @property {number} [braid]
 * @property {number} [straightness]
 * @property {"horizontal" | "vertical"} [bias]
 * @property {number} [bias_strength]
 */
/** @typedef {WorldOptions & { seed: bigint, chunk: number, bias_strength: number }} Rules */

const GRAINS = { horizontal: EAST | WEST, vertical: NORTH | SOUTH };

/**
 * Returns a function that gives any window of the world that `kuwinda.World` makes.
 * @param {Whole} seed
 * @param {WorldOptions} options
 * @returns {(top: Whole, left: Whole, height: number, width: number) => Passages}
 */
export function world(seed, options = {}) {
  const { chunk = 16, bias_strength = 0.8, bias, hunt } = options;
  const rules = { ...options, seed: checkSeed(seed), chunk, bias_strength };
  const n = whole("chunk", chunk, 4, 256);
  if (bias && !(bias in GRAINS))
    throw new RangeError(`bias must be horizontal or vertical, not ${bias}`);
  if (hunt && !["rows", "columns", "random", "backtrack"].includes(hunt))
    throw new RangeError(`hunt must be rows, columns, random or backtrack, not ${hunt}`);

  /**
   * Returns, for some rows or columns, each one's chunk and its place there before mirroring.
   * @param {string} name
   * @param {Whole} first
   * @param {number} count
   * @returns {[chunk: bigint, place: number][]}
   */
  function locate(name, first, count) {
    const origin = whole(name, first, -(2n ** 62n), 2n ** 62n);
    return range(count)
      .map((i) => origin + BigInt(i))
      .map((at) => (at < 0n ? [~(~at / n), Number(~at % n)] : [at / n, Number(at % n)]));
  }
  /** @type {(bits: number, pair: number) => number} */
  const swap = (bits, pair) => (bits & ~pair) | opposite(bits & pair);

  return (top, left, height, width) => {
    whole("height", height, 0);
    whole("width", width, 0);
    /** @type {Record<string, Uint8Array>} */
    const chunks = {};
    const columns = locate("left", left, width);
    return locate("top", top, height).map(([R, row]) =>
      columns.map(([C, column]) => {
        const bits = (chunks[`${R},${C}`] ??= carveChunk(rules, R, C))[row * chunk + column];
        return swap(swap(bits, R < 0n ? NORTH | SOUTH : 0), C < 0n ? EAST | WEST : 0);
      }),
    );
  };
}

/**
 * Returns a chunk's stream, and the places of its entrances along its north and west seams.
 * @param {Rules} rules
 * @param {bigint} R
 * @param {bigint} C
 */
function entrances({ seed, chunk: n, bias, bias_strength }, R, C) {
  /** @param {bigint} x */
  const mix = (x) => new Stream(x).draw();
  const stream = new Stream(mix(mix(mix(seed) + R) + C));
  const tilt = bias ? Math.floor((40 * Math.floor(bias_strength * 2 ** 32)) / 2 ** 32) : 0;
  /**
   * @param {number} side
   * @param {number[]} places
   */
  function seam(side, places) {
    const percent = bias && side & GRAINS[bias] ? 43 + tilt : Math.max(43 - tilt, 30);
    let doors = Math.min(Math.ceil((n * percent) / 100), n - 1);
    return places.filter((place) => stream.pick(n - place) < doors && doors--);
  }
  const north = R ? seam(NORTH, range(n)) : [];
  const west = C ? seam(WEST, range(n).slice(north.includes(0) ? 1 : 0)) : [];
  return { stream, north, west };
}

/**
 * Returns, for each cell of a chunk, its sides that are another chunk's entrances.
 * @param {Rules} rules
 * @param {bigint} R
 * @param {bigint} C
 */
function exitsOf(rules, R, C) {
  const n = rules.chunk;
  const exits = new Uint8Array(n * n);
  /** @param {bigint} at */
  const outward = (at) => (at < 0n ? at - 1n : at + 1n);
  for (const i of entrances(rules, outward(R), C).north) exits[(n - 1) * n + i] |= SOUTH;
  for (const i of entrances(rules, R, outward(C)).west) exits[i * n + n - 1] |= EAST;
  if (!R) for (const i of entrances(rules, -1n, C).north) exits[i] |= NORTH;
  if (!C) for (const i of entrances(rules, R, -1n).west) exits[i * n] |= WEST;
  return exits;
}

/**
 * @param {Rules} rules
 * @param {bigint} R
 * @param {bigint} C
 */
function carveChunk(rules, R, C) {
  const { chunk: n, hunt, hunt_chance, max_walk, straightness, bias } = rules;
  const { stream, north, west } = entrances(rules, R, C);
  const exits = exitsOf(rules, R, C);
  const grid = new Carver(n, n);

  /** @type {(ways: number[], bits: number) => number[]} */
  const keep = (ways, bits) => (ways.some((w) => w & bits) ? ways.filter((w) => w & bits) : ways);
  /** @param {number[]} ways */
  const choose = (ways) =>
    stream.among(bias && stream.chance(rules.bias_strength) ? keep(ways, GRAINS[bias]) : ways);
  /** @param {number} cell */
  const canStep = (cell) => !exits[cell] && grid.ways(cell, false).length > 0;
  /**
   * Returns a list of the walk's next cell, which is empty if the walk ends.
   * @param {number} cell
   */
  function step(cell) {
    if (!canStep(cell) || (hunt_chance && stream.chance(hunt_chance))) return [];
    let ways = grid.ways(cell, false);
    const ahead = opposite(grid.bits[cell]);
    if (straightness != null) ways = keep(ways, stream.chance(straightness) ? ahead : ~ahead);
    return [grid.carve(cell, choose(ways))];
  }
  /** @param {number[]} cells */
  function walk(cells) {
    for (let steps = 0; cells.length && steps < (max_walk ?? Infinity); steps++)
      cells = cells.flatMap(step);
  }
  function frontierCell() {
    const byColumns = C && (!R || hunt === "columns");
    if (hunt !== "random" && !byColumns) return grid.firstOnFrontier();
    for (let i = 0; ; i++) {
      const cell = hunt === "random" ? stream.pick(grid.count) : (i % n) * n + Math.floor(i / n);
      if (grid.onFrontier(cell)) return cell;
    }
  }
  function huntOnce() {
    const back = hunt === "backtrack" ? grid.visited.findLast(canStep) : undefined;
    if (back !== undefined) return grid.carve(back, choose(grid.ways(back, false)));
    const cell = frontierCell();
    grid.carve(cell, choose(grid.ways(cell, true)));
    return cell;
  }

  for (const i of north) grid.bits[i] = NORTH;
  for (const i of west) grid.bits[i * n] = WEST;
  for (const cell of R || C ? [...north, ...west.map((i) => i * n)] : [0]) grid.visit(cell);
  walk([...grid.visited]);
  while (grid.visited.length < grid.count) walk([huntOnce()]);
  exits.forEach((bits, cell) => (grid.bits[cell] |= bits));
  if (rules.braid) braid(grid, rules.braid, stream);
  return grid.bits;
}

/**
 * @param {Carver} grid
 * @param {number} share
 * @param {Stream} stream
 */
function braid(grid, share, stream) {
  /** @param {number} cell */
  const isDeadEnd = (cell) => SIDES[grid.bits[cell]].length === 1;
  const list = range(grid.count).filter(isDeadEnd);
  let wanted = Math.floor(share * list.length + 0.5);
  while (wanted > 0 && list.length) {
    const place = stream.pick(list.length);
    const cell = list[place];
    list[place] = list[list.length - 1];
    list.pop();
    if (!isDeadEnd(cell)) continue;
    const side = stream.among(SIDES[grid.inner(cell) & ~grid.bits[cell]]);
    wanted -= isDeadEnd(grid.beyond(cell, side)) ? 2 : 1;
    grid.carve(cell, side);
  }
}
