// Kuwinda's mazes, game levels and endless worlds in JavaScript, following docs/algorithm.md.
// This file needs no other, so a game can copy it.
//
//   import { maze, ends, solve, seed_from, tiles, world } from "./kuwinda.mjs";
//   const { passages } = maze(30, 20, 7);
//   solve(passages, ...ends(passages)); // the cells from the start to the finish
//   const level = maze(30, 20, seed_from("crypt", 3), { rooms: 4, floors: 2, locks: 3 });
//   tiles(level); // its tiles, with the places of its ends, doors, keys and stairs
//   world(7, { chunk: 16 })(-40, 8, 30, 50); // a window: top, left, height, width

/** @typedef {number[][]} Passages Rows of cells, each with its open sides as bits. */
/** @typedef {number[]} Position A row and a column, after the floor if there are several. */
/** @typedef {number[]} Room The position of its top left cell, then its height and width. */
/** @typedef {[before: Position, after: Position, key: Position]} Lock A door, and its key. */
/** @typedef {number | bigint} Whole A whole number. Past 2⁵³ it must be a BigInt. */

export const NORTH = 1;
export const EAST = 2;
export const SOUTH = 4;
export const WEST = 8;
export const UP = 16;
export const DOWN = 32;

/** @param {number} n */
const range = (n) => Array.from({ length: n }, (_, i) => i);

/** For each set of sides as bits, those sides as a list. */
const SIDES = range(64).map((bits) =>
  [NORTH, EAST, SOUTH, WEST, UP, DOWN].filter((side) => bits & side),
);
const FLAT = NORTH | EAST | SOUTH | WEST;
const STAIRS = UP | DOWN;

/** @param {number} sides */
const opposite = (sides) =>
  ((sides & (NORTH | EAST)) << 2) |
  ((sides & (SOUTH | WEST)) >> 2) |
  ((sides & UP) << 1) |
  ((sides & DOWN) >> 1);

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

  /**
   * @template T
   * @param {T[]} items
   */
  among(items) {
    return items[this.pick(items.length)];
  }

  /** @param {number} p */
  chance(p) {
    return Number(this.draw() >> 32n) < Math.floor(p * 2 ** 32);
  }
}

/** @param {Passages | Passages[]} passages */
const floorsOf = (passages) =>
  /** @type {Passages[]} */ (Array.isArray(passages[0][0]) ? passages : [passages]);

/** Floors that are each a rectangle of cells, numbered floor by floor and in row order. */
class Grid {
  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height, floors = 1) {
    this.width = width;
    this.height = height;
    this.floors = floors;
    this.perFloor = width * height;
    this.count = floors * this.perFloor;
    /** Each cell's open sides. */
    this.bits = new Uint8Array(this.count);
    /** Each cell's side up or down, if it has one, open or not. */
    this.stairs = new Uint8Array(this.count);
  }

  /**
   * Returns a finished maze as a grid, without any passages that lead out of it.
   * @param {Passages | Passages[]} passages
   */
  static of(passages) {
    if (!Array.isArray(passages)) throw new RangeError("give the maze's passages, not the maze");
    const floors = floorsOf(passages);
    const grid = new Grid(floors[0][0].length, floors[0].length, floors.length);
    floors.flat().forEach((cells, row) => grid.bits.set(cells, row * grid.width));
    if (grid.floors > 1) grid.stairs = grid.bits.map((bits) => bits & STAIRS);
    for (let cell = 0; cell < grid.count; cell++) grid.bits[cell] &= grid.inner(cell);
    return grid;
  }

  /** @returns {Passages | Passages[]} */
  passages() {
    const { bits, width, height, floors } = this;
    const rows = range(floors * height).map((row) => [
      ...bits.subarray(row * width, (row + 1) * width),
    ]);
    return floors > 1 ? range(floors).map((n) => rows.slice(n * height, (n + 1) * height)) : rows;
  }

  /**
   * @param {number} cell
   * @returns {Position}
   */
  position(cell) {
    const { width, perFloor } = this;
    const flat = [Math.floor((cell % perFloor) / width), cell % width];
    return this.floors > 1 ? [Math.floor(cell / perFloor), ...flat] : flat;
  }

  /**
   * @param {string} name What to call the position if there is no such cell.
   * @param {Position} position
   */
  cellAt(name, position) {
    const [floor, row, column] = this.floors > 1 ? position : [0, ...position];
    whole(`the ${name}'s floor`, floor, 0, this.floors - 1);
    whole(`the ${name}'s row`, row, 0, this.height - 1);
    whole(`the ${name}'s column`, column, 0, this.width - 1);
    return floor * this.perFloor + row * this.width + column;
  }

  /**
   * Returns the bits of a cell's sides that have a neighbour.
   * @param {number} cell
   */
  inner(cell) {
    const { width, perFloor } = this;
    const column = cell % width;
    const place = cell % perFloor;
    const upright = (place >= width ? NORTH : 0) | (place < perFloor - width ? SOUTH : 0);
    return upright | (column < width - 1 ? EAST : 0) | (column > 0 ? WEST : 0) | this.stairs[cell];
  }

  /**
   * @param {number} cell
   * @param {number} side
   */
  beyond(cell, side) {
    const step = side & STAIRS ? this.perFloor : side & (NORTH | SOUTH) ? this.width : 1;
    return side & (EAST | SOUTH | UP) ? cell + step : cell - step;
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

// Mazes, rooms and floors

/**
 * @typedef {object} MazeOptions As for `kuwinda.generate`.
 * @property {number} [rooms]
 * @property {number} [braid]
 * @property {number} [floors]
 * @property {number} [locks]
 */
/**
 * @template [P=Passages | Passages[]]
 * @typedef {object} Maze
 * @property {P} passages With several floors, a list of each one's.
 * @property {Room[]} [rooms]
 * @property {Position} [start] A level with `locks` has its own ends.
 * @property {Position} [finish]
 * @property {Lock[]} [locks]
 */
/** @typedef {Required<MazeOptions> & { width: number, height: number }} Recipe */

/**
 * Returns the maze that `kuwinda.generate(width, height, seed=seed, ...options)` makes.
 * @overload
 * @param {number} width
 * @param {number} height
 * @param {Whole} seed
 * @param {number | (MazeOptions & { floors?: 1 })} [options] A number is `rooms`.
 * @returns {Maze<Passages>}
 */
/**
 * @overload
 * @param {number} width
 * @param {number} height
 * @param {Whole} seed
 * @param {MazeOptions} options
 * @returns {Maze}
 */
/**
 * @param {number} width
 * @param {number} height
 * @param {Whole} seed
 * @param {number | MazeOptions} options
 * @returns {Maze}
 */
export function maze(width, height, seed, options = {}) {
  const recipe = checkRecipe(
    width,
    height,
    typeof options === "object" ? options : { rooms: options },
  );
  if (recipe.locks) return lockedLevel(recipe, checkSeed(seed));
  const { grid, rooms, stream } = carve(recipe, checkSeed(seed));
  if (recipe.braid) braid(grid, recipe.braid, stream);
  return { passages: grid.passages(), rooms };
}

/**
 * @param {number} width
 * @param {number} height
 * @param {MazeOptions} options
 * @returns {Recipe}
 */
function checkRecipe(width, height, { rooms = 0, braid = 0, floors = 1, locks = 0, ...others }) {
  for (const name in others)
    throw new RangeError(`the options are rooms, braid, floors and locks, not ${name}`);
  if (!(typeof braid === "number" && braid >= 0 && braid <= 1))
    throw new RangeError(`braid must be a number from 0 to 1, not ${braid}`);
  const recipe = {
    width: Number(whole("width", width, 1)),
    height: Number(whole("height", height, 1)),
    rooms: Number(whole("the number of rooms", rooms, 0)),
    floors: Number(whole("floors", floors, 1, 16)),
    locks: Number(whole("locks", locks, 0, 8)),
    braid,
  };
  if (floors > 1 && width * height < 4) throw new RangeError("a floor needs at least 4 cells");
  return recipe;
}

/**
 * Carves a maze that has no loops but its rooms.
 * @param {Recipe} recipe
 * @param {bigint} seed
 */
function carve(recipe, seed) {
  const { width, floors } = recipe;
  const grid = new Carver(width, recipe.height, floors);
  const stream = new Stream(seed);
  const rooms = recipe.rooms ? placeRooms(recipe, floors > 1 ? new Stream(seed) : stream) : [];
  /** @type {Map<number, number[]>} For each cell of a room, all of that room's cells. */
  const roomOf = new Map();
  for (const [top, left, down, across] of rooms) {
    const cells = range(down).flatMap((i) =>
      range(across).map((j) => (top + i) * width + left + j),
    );
    for (const cell of cells) roomOf.set(cell, cells);
  }
  if (floors > 1) offerStairs(grid, new Stream(seed ^ (2n ** 62n)));
  (floors > 1 ? carveFloors : carveFlat)(grid, roomOf, stream);
  const placed = rooms.map(([top, left, ...size]) => [
    ...grid.position(top * width + left),
    ...size,
  ]);
  return { grid, stream, roomOf, rooms: placed };
}

/**
 * Visits a room's cells, and opens the walls between them.
 * @param {Carver} grid
 * @param {number[]} room
 */
function openRoom(grid, room) {
  for (const cell of room) {
    grid.visit(cell);
    for (const side of SIDES[grid.inner(cell)])
      if (room.includes(grid.beyond(cell, side))) grid.carve(cell, side);
  }
}

/**
 * Hunt-and-Kill on one floor, where the walk goes on from the far side of a room.
 * @param {Carver} grid
 * @param {Map<number, number[]>} roomOf
 * @param {Stream} stream
 */
function carveFlat(grid, roomOf, stream) {
  /** @param {number} cell */
  function arrive(cell) {
    grid.visit(cell);
    const room = roomOf.get(cell);
    if (!room) return cell;
    openRoom(grid, room);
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
}

/**
 * Hunt-and-Kill on several floors, where a room counts as one cell in the place of its first.
 * @param {Carver} grid
 * @param {Map<number, number[]>} roomOf
 * @param {Stream} stream
 */
function carveFloors(grid, roomOf, stream) {
  /** @param {number} cell */
  const cellsAt = (cell) => roomOf.get(cell) ?? [cell];
  /** @type {(cell: number, visited: boolean) => number[][]} Each as a cell and its side. */
  const waysAt = (cell, visited) =>
    cellsAt(cell).flatMap((own) => grid.ways(own, visited).map((side) => [own, side]));
  let scanFrom = grid.count;

  function hunt() {
    while (!(
      cellsAt(scanFrom)[0] === scanFrom && cellsAt(scanFrom).some((own) => grid.onFrontier(own))
    ))
      scanFrom++;
    const [found, side] = stream.among(waysAt(scanFrom, true));
    grid.carve(found, side);
    return found;
  }

  let cell = stream.among(range(grid.count).filter((own) => cellsAt(own)[0] === own));
  for (;;) {
    openRoom(grid, cellsAt(cell));
    if (grid.visited.length === grid.count) return;
    const ways = waysAt(cell, false);
    for (const [own, side] of ways)
      scanFrom = Math.min(scanFrom, cellsAt(grid.beyond(own, side))[0]);
    if (ways.length) {
      const [own, side] = stream.among(ways);
      cell = grid.carve(own, side);
    } else cell = hunt();
  }
}

/**
 * Chooses the stairs that the carving may open.
 * @param {Grid} grid
 * @param {Stream} stream
 */
function offerStairs(grid, stream) {
  const { perFloor, stairs } = grid;
  const count = Math.max(1, Math.floor(Math.min(8, 2 + Math.sqrt(perFloor) / 4, perFloor / 6)));
  const inland = range(perFloor).filter((cell) => grid.inner(cell) === FLAT);
  const sites = inland.length >= 4 * count ? inland : range(perFloor);
  for (let made = 0; made < count * (grid.floors - 1);) {
    const foot = Math.floor(made / count) * perFloor + stream.among(sites);
    if (stairs[foot]) continue;
    [stairs[foot], stairs[foot + perFloor]] = [UP, DOWN];
    made++;
  }
}

/**
 * Returns each room's top, left, height and width. Rows are counted on from floor to floor.
 * @param {Recipe} recipe
 * @param {Stream} stream
 */
function placeRooms({ width, height, floors, rooms: count }, stream) {
  /** @param {number} side */
  function plotsOf(side) {
    const [tops, lefts] = [height, width].map((length) => {
      const first = side > 2 ? ((length + 1) % (side + 1)) >> 1 : 0;
      return range(length - side + 1).filter((at) => at % (side + 1) === first);
    });
    return tops.flatMap((top) => lefts.map((left) => [top, left]));
  }
  let side = Math.max(2, Math.min(12, width, height));
  while (side > 2 && 2 * plotsOf(side).length < 3 * Math.ceil(count / floors)) side--;
  const plots = range(floors).flatMap((floor) =>
    plotsOf(side).map(([top, left]) => [floor * height + top, left]),
  );
  if (plots.length < count) throw new RangeError(`at most ${plots.length} rooms fit`);

  const least = Math.max(2, (side + 1) >> 1);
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
    for (const side of SIDES[grid.bits[cell]]) {
      const other = grid.beyond(cell, side);
      if (found[other] >= 0) continue;
      found[other] = found[cell] + 1;
      queue[count++] = other;
    }
  }
  return found;
}

/**
 * Returns the suggested start and finish: far apart, in the top row of the first floor and the
 * bottom row of the last.
 * @param {Passages | Passages[]} passages
 * @returns {[start: Position, finish: Position]}
 */
export function ends(passages) {
  const grid = Grid.of(passages);
  const [start, finish] = suggestedEnds(grid);
  return [grid.position(start), grid.position(finish)];
}

/** @param {Grid} grid */
function suggestedEnds(grid) {
  /** @param {number} cell */
  const isFree = (cell) => !(grid.bits[cell] & STAIRS);
  const [top, bottom] = [0, grid.count - grid.width].map((first) => {
    const row = range(grid.width).map((column) => first + column);
    return (row.some(isFree) ? row : range(grid.count)).filter(isFree);
  });
  /** @param {number} origin */
  function farthestFrom(origin) {
    const found = distances(grid, origin);
    const [above, below] = [top, bottom].map((row) => best(row, (cell) => found[cell]));
    return { origin, above, below, moves: found[above] };
  }
  const one = farthestFrom(farthestFrom(top[0]).below);
  const [{ above, origin }] = [one, farthestFrom(one.below)].sort(
    (p, q) => q.moves - p.moves || p.above - q.above || p.origin - q.origin,
  );
  return [above, origin];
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
 * Returns the cells of a shortest path, with both of its ends. It goes through any door.
 * @param {Passages | Passages[]} passages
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
 * @returns {Lock[]}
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

// Levels that are built round their locks

/**
 * @param {Recipe} recipe
 * @param {bigint} seed
 * @returns {Maze}
 */
function lockedLevel(recipe, seed) {
  const cells = recipe.width * recipe.height * recipe.floors;
  whole("the number of cells in a level with locks", cells, 1, 100_000);
  const spare = sparePlan(recipe);
  if (!spare) {
    let { width, height } = recipe;
    do {
      const step = Math.floor(Math.sqrt(width * height) / 16) + 1;
      if (height < width) height += step;
      else width += step;
    } while (!sparePlan({ ...recipe, width, height }));
    throw new RangeError(`this maze is too small for so many locks; try size ${width}x${height}`);
  }
  const others = new Stream(new Stream(seed).draw());
  const seeds = [seed, ...range(127).map(() => others.draw())];
  const { grid, rooms, start, finish, pairs, areas } = firstPlan(recipe, seeds) ?? spare;
  braid(
    grid,
    recipe.braid,
    new Stream(seed ^ (2n ** 61n)),
    (cell, side) =>
      !(side & STAIRS) && areas[cell] >= 0 && areas[cell] === areas[grid.beyond(cell, side)],
  );
  return {
    passages: grid.passages(),
    rooms,
    start: grid.position(start),
    finish: grid.position(finish),
    locks: pairs.map((cells) => /** @type {Lock} */ (cells.map((cell) => grid.position(cell)))),
  };
}

/**
 * Returns the plan that any seed can fall back on, unless the size is too small.
 * @param {Recipe} recipe
 */
function sparePlan(recipe) {
  const { width, height, floors, locks } = recipe;
  const isLargeEnough = width * height * floors >= 2 * (locks + 1) * (locks + 8);
  return isLargeEnough ? firstPlan(recipe, range(16).map(BigInt)) : undefined;
}

/**
 * Returns the first of these seeds' mazes that can be parted into zones, with its zones.
 * @param {Recipe} recipe
 * @param {bigint[]} seeds
 */
function firstPlan(recipe, seeds) {
  for (const seed of seeds) {
    const { grid, rooms, roomOf } = carve(recipe, seed);
    const [start, finish] = suggestedEnds(grid);
    /** @param {number} cell */
    const isFree = (cell) => !roomOf.has(cell) && !(grid.bits[cell] & STAIRS);
    const zones = findZones(grid, branchesOf(grid, start, finish), isFree, recipe.locks);
    if (zones) return { grid, rooms, start, finish, ...zones };
  }
  return undefined;
}

/**
 * Returns a route, and for each cell the step at which its branch leaves it and how far that is.
 * @param {Grid} grid
 * @param {number} start
 * @param {number} finish
 */
function branchesOf(grid, start, finish) {
  const parent = new Int32Array(grid.count).fill(-1).fill(start, start, start + 1);
  const queue = [start];
  for (const cell of queue)
    for (const other of grid.joined(cell).filter((other) => parent[other] < 0)) {
      parent[other] = cell;
      queue.push(other);
    }
  const route = [finish];
  for (let cell = finish; cell !== start;) route.push((cell = parent[cell]));
  route.reverse();
  const [root, depth] = [new Int32Array(grid.count).fill(-1), new Int32Array(grid.count)];
  route.forEach((cell, step) => (root[cell] = step));
  for (const cell of queue.filter((cell) => root[cell] < 0))
    [root[cell], depth[cell]] = [root[parent[cell]], depth[parent[cell]] + 1];
  return { route, parent, root, depth };
}

/**
 * Returns the doors and keys, and each cell's zone or -1 in a key's alley, if there is room.
 * @param {Grid} grid
 * @param {ReturnType<typeof branchesOf>} branches
 * @param {(cell: number) => boolean} isFree
 * @param {number} count
 */
function findZones(grid, { route, parent, root, depth }, isFree, count) {
  /** @param {number} cell */
  function alley(cell) {
    const cells = [];
    for (
      ;
      depth[cell] && SIDES[grid.bits[cell]].length === (cells.length ? 2 : 1);
      cell = parent[cell]
    )
      cells.push(cell);
    return cells;
  }
  const spots = range(route.length - 1).filter((step) => step > 0 && isFree(route[step]));
  const hidingPlaces = range(grid.count).filter((cell) => isFree(cell) && alley(cell).length >= 2);
  const stride = Math.floor(grid.count / route.length);
  const progress = new Int32Array(route.length + 1);
  for (const step of root) progress[step + 1]++;
  route.forEach((_, step) => (progress[step + 1] += progress[step] + stride));

  for (let least = Math.floor(Math.sqrt(grid.count / (count + 1))); least >= 2; least--) {
    const forks = hidingPlaces.filter((cell) => depth[cell] >= least).map((cell) => root[cell]);
    const doors = chooseDoors(
      spots,
      forks.sort((a, b) => a - b),
      progress,
      count,
    );
    if (!doors) continue;
    const areas = root.map((step) => doors.filter((door) => door <= step).length);
    const pairs = doors.map((step, zone) => {
      const key = best(
        hidingPlaces.filter((cell) => areas[cell] === zone),
        (cell) => depth[cell],
      );
      for (const cell of alley(key)) areas[cell] = -1;
      return [route[step - 1], route[step], key];
    });
    return { pairs, areas };
  }
  return undefined;
}

/**
 * Chooses spots that each have a fork since the one before, at even stages of `progress`.
 * @param {number[]} spots
 * @param {number[]} forks
 * @param {Int32Array} progress
 * @param {number} count
 */
function chooseDoors(spots, forks, progress, count) {
  /** @type {number[]} For each door, the last spot that leaves room for those after it. */
  const latest = [];
  for (let limit = Infinity; latest.length < count;) {
    latest.unshift(spots.findLast((spot) => spot <= limit) ?? 0);
    limit = forks.findLast((fork) => fork < latest[0]) ?? -1;
    if (limit < 0) return undefined;
  }
  let door = 0;
  return latest.map((last, number) => {
    const [firstFork] = forks.filter((fork) => fork >= door);
    const left = progress[progress.length - 1] - progress[door];
    const goal = progress[door] + Math.floor(left / (count + 1 - number));
    const choices = spots.filter((spot) => firstFork < spot && spot <= last);
    return (door = best(choices, (spot) => -Math.abs(progress[spot] - goal)));
  });
}

// Tiles

/** @typedef {[floor: number, row: number, column: number]} Tile */
/**
 * @typedef {object} Tilemap What the JSON file of a level with `locks` has as its `tilemap`.
 * @property {number[][][]} tiles Each floor's rows, with 1 for wall and 0 for floor.
 * @property {Tile} [start]
 * @property {Tile} [finish]
 * @property {Tile[]} doors Each in the doorway between two cells.
 * @property {Tile[]} keys In the order of their doors.
 * @property {[foot: Tile, head: Tile][]} stairs
 */

/**
 * Returns a maze as tiles, in which walls take up places as cells do.
 * @param {Maze} maze
 * @returns {Tilemap}
 */
export function tiles({ passages, rooms = [], start, finish, locks = [] }) {
  if (!passages) throw new RangeError("tiles takes a whole maze, such as { passages }");
  const grid = Grid.of(passages);
  const { width, height, perFloor } = grid;
  const map = range(grid.floors).map(() =>
    range(2 * height + 1).map(() => Array(2 * width + 1).fill(1)),
  );
  /** @type {(cell: number, side?: number) => Tile} The tile of a cell, or of one of its sides. */
  const tileOf = (cell, side = 0) => [
    Math.floor(cell / perFloor),
    2 * Math.floor((cell % perFloor) / width) + (side === NORTH ? 0 : side === SOUTH ? 2 : 1),
    2 * (cell % width) + (side === WEST ? 0 : side === EAST ? 2 : 1),
  ];

  // A world's window has passages that lead out of it, which the grid leaves out.
  passages.flat(2).forEach((bits, cell) => {
    for (const side of [0, ...SIDES[bits & FLAT]]) {
      const [floor, row, column] = tileOf(cell, side);
      map[floor][row][column] = 0;
    }
  });
  for (const room of rooms) {
    const [floor, top, left] = tileOf(grid.cellAt("room", room));
    const [down, across] = room.slice(-2);
    for (const row of range(2 * down - 1))
      map[floor][top + row].fill(0, left, left + 2 * across - 1);
  }
  const cells = locks.map((lock) => lock.map((position) => grid.cellAt("lock", position)));
  return {
    tiles: map,
    start: start && tileOf(grid.cellAt("start", start)),
    finish: finish && tileOf(grid.cellAt("finish", finish)),
    doors: cells.map(([before, after]) =>
      tileOf(
        before,
        SIDES[FLAT & grid.inner(before)].find((side) => grid.beyond(before, side) === after),
      ),
    ),
    keys: cells.map(([, , key]) => tileOf(key)),
    stairs: range(grid.count)
      .filter((cell) => grid.bits[cell] & UP)
      .map((foot) => [tileOf(foot), tileOf(foot + perFloor)]),
  };
}

// Seeds from names

/**
 * Returns the seed that `kuwinda.seed_from` gives for some words and whole numbers.
 * @param {(string | Whole)[]} parts
 */
export function seed_from(...parts) {
  const encoder = new TextEncoder();
  const texts = parts.map((part) => {
    const isText = typeof part === "string";
    if (
      isText
        ? /\p{Surrogate}/u.test(part)
        : !(typeof part === "bigint" || Number.isSafeInteger(part))
    )
      throw new RangeError(`seed_from takes words and whole numbers, not ${part}`);
    return `${isText ? "s" : "i"}${encoder.encode(String(part)).length}:${part}`;
  });
  const [high, low] = sha256(encoder.encode(texts.join("")));
  return (BigInt(high) << 32n) | BigInt(low);
}

/**
 * Returns the eight words of a SHA-256. The browser's own would make every caller wait for it.
 * @param {Uint8Array} bytes
 */
function sha256(bytes) {
  const primes = range(312).filter((n) => n > 1 && range(n).every((d) => d < 2 || n % d));
  /** @param {number} root */
  const fraction = (root) => (root % 1) * 2 ** 32;
  const constants = Uint32Array.from(primes.map(Math.cbrt), fraction);
  const hash = Uint32Array.from(primes.slice(0, 8).map(Math.sqrt), fraction);
  /** @type {(word: number, bits: number) => number} */
  const turn = (word, bits) => (word >>> bits) | (word << (32 - bits));

  const padded = new Uint8Array(64 * Math.ceil((bytes.length + 9) / 64));
  const view = new DataView(padded.buffer);
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  view.setBigUint64(padded.length - 8, BigInt(8 * bytes.length));
  const words = new Uint32Array(64);
  for (let block = 0; block < padded.length; block += 64) {
    let [a, b, c, d, e, f, g, h] = hash;
    for (let i = 0; i < 64; i++) {
      const [x, y] = [words[i - 15], words[i - 2]];
      words[i] =
        i < 16
          ? view.getUint32(block + 4 * i)
          : words[i - 16] +
            (turn(x, 7) ^ turn(x, 18) ^ (x >>> 3)) +
            words[i - 7] +
            (turn(y, 17) ^ turn(y, 19) ^ (y >>> 10));
      const one =
        h +
        (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) +
        ((e & f) ^ (~e & g)) +
        constants[i] +
        words[i];
      const two = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      [a, b, c, d, e, f, g, h] = [(one + two) | 0, a, b, c, (d + one) | 0, e, f, g];
    }
    [a, b, c, d, e, f, g, h].forEach((word, i) => (hash[i] += word));
  }
  return hash;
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
 * @param {(cell: number, side: number) => boolean} mayOpen
 */
function braid(grid, share, stream, mayOpen = () => true) {
  /** @param {number} cell */
  const isDeadEnd = (cell) => SIDES[grid.bits[cell]].length === 1;
  const list = range(grid.count).filter(isDeadEnd);
  let wanted = Math.floor(share * list.length + 0.5);
  while (wanted > 0 && list.length) {
    const place = stream.pick(list.length);
    const cell = list[place];
    list[place] = list[list.length - 1];
    list.pop();
    const walls = SIDES[grid.inner(cell) & ~grid.bits[cell]].filter((side) => mayOpen(cell, side));
    if (!isDeadEnd(cell) || !walls.length) continue;
    const side = stream.among(walls);
    wanted -= isDeadEnd(grid.beyond(cell, side)) ? 2 : 1;
    grid.carve(cell, side);
  }
}
