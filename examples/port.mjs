// Kuwinda's mazes, rooms, keys and endless worlds in JavaScript, following docs/algorithm.md.
//
//   import { maze, ends, locks, world } from "./port.mjs";
//   const { passages, rooms } = maze(30, 20, 7n, 3);
//   locks(passages, ...ends(passages), 2); // for each door, [before, after, key]
//   world(7n, { chunk: 16 })(-40n, 8n, 30, 50); // a window: top, left, height, width
//
// Passages are rows of cells, each with its open sides as bits.

const [NORTH, EAST, SOUTH, WEST] = [1, 2, 4, 8];
const opposite = (side) => ((side << 2) | (side >> 2)) & 15;
const range = (n) => Array.from({ length: n }, (_, i) => i);
const best = (items, score) => items.reduce((a, b) => (score(b) > score(a) ? b : a));
const inRows = (cells, width) =>
  range(cells.length / width).map((row) => cells.slice(row * width, (row + 1) * width));

/** SplitMix64. */
class Stream {
  constructor(state) {
    this.state = state;
  }
  draw() {
    let z = (this.state = BigInt.asUintN(64, this.state + 0x9e3779b97f4a7c15n));
    z = BigInt.asUintN(64, (z ^ (z >> 30n)) * 0xbf58476d1ce4e5b9n);
    z = BigInt.asUintN(64, (z ^ (z >> 27n)) * 0x94d049bb133111ebn);
    return z ^ (z >> 31n);
  }
  pick = (n) => Number(((this.draw() >> 32n) * BigInt(n)) >> 32n);
  among = (items) => items[this.pick(items.length)];
  chance = (p) => Number(this.draw() >> 32n) < Math.floor(p * 2 ** 32);
}

/** A rectangle of cells, numbered in row order. */
class Grid {
  constructor(width, height) {
    this.width = width;
    this.cells = range(width * height);
    this.bits = this.cells.map(() => 0);
    this.visited = new Set();
    this.steps = { [NORTH]: -width, [EAST]: 1, [SOUTH]: width, [WEST]: -1 };
  }
  beyond = (cell, side) => cell + this.steps[side];
  sides(cell) {
    const edge = { [EAST]: this.width - 1, [WEST]: 0 };
    return [NORTH, EAST, SOUTH, WEST].filter(
      (side) => cell % this.width !== edge[side] && this.beyond(cell, side) in this.cells,
    );
  }
  ways = (cell, seen) =>
    this.sides(cell).filter((side) => this.visited.has(this.beyond(cell, side)) === seen);
  onFrontier = (cell) => !this.visited.has(cell) && this.ways(cell, true).length > 0;
  /** Opens a wall, visits the cells on both sides, and returns the one beyond. */
  carve(cell, side) {
    const other = this.beyond(cell, side);
    this.bits[cell] |= side;
    this.bits[other] |= opposite(side);
    this.visited.add(cell).add(other);
    return other;
  }
}

// Mazes and rooms

export function maze(width, height, seed, roomCount = 0) {
  const stream = new Stream(seed);
  const rooms = roomCount ? placeRooms(width, height, roomCount, stream) : [];
  const grid = new Grid(width, height);
  const roomCells = rooms.map(([top, left, down, across]) =>
    range(down).flatMap((row) => range(across).map((i) => (top + row) * width + left + i)),
  );
  /** Opens the cell's room, if it is in one, and returns where the walk goes on. */
  function arrive(cell) {
    grid.visited.add(cell);
    const room = roomCells.find((cells) => cells.includes(cell));
    if (!room) return cell;
    for (const inner of room)
      for (const side of grid.sides(inner))
        if (room.includes(grid.beyond(inner, side))) grid.carve(inner, side);
    return room.at(-1 - room.indexOf(cell));
  }

  let cell = arrive(stream.among(grid.cells));
  while (grid.visited.size < grid.cells.length) {
    const ways = grid.ways(cell, false);
    if (ways.length) {
      cell = grid.carve(cell, stream.among(ways));
    } else {
      cell = grid.cells.find(grid.onFrontier);
      grid.carve(cell, stream.among(grid.ways(cell, true)));
    }
    cell = arrive(cell);
  }
  return { passages: inRows(grid.bits, width), rooms };
}

function placeRooms(width, height, count, stream) {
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

// Ends and keys

/** A finished maze, to search. */
function graphOf(passages) {
  const width = passages[0].length;
  const grid = new Grid(width, passages.length);
  const bits = passages.flat();
  const joined = (cell) =>
    grid.sides(cell).flatMap((side) => (bits[cell] & side ? [grid.beyond(cell, side)] : []));
  function distances(origin, allowed = () => true) {
    const found = new Map([[origin, 0]]);
    for (const [cell, distance] of found)
      for (const other of joined(cell))
        if (!found.has(other) && allowed(cell, other)) found.set(other, distance + 1);
    return found;
  }
  const position = (cell) => [Math.floor(cell / width), cell % width];
  return { width, cells: grid.cells, joined, distances, position };
}

export function ends(passages) {
  const { width, cells, distances, position } = graphOf(passages);
  const [top, bottom] = [cells.slice(0, width), cells.slice(-width)];
  function farthest(row, origin) {
    const found = distances(origin);
    const cell = best(row, (each) => found.get(each));
    return { origin, cell, moves: found.get(cell) };
  }
  const a = farthest(bottom, 0).cell;
  const pairs = [a, farthest(bottom, a).cell].map((finish) => farthest(top, finish));
  pairs.sort((p, q) => q.moves - p.moves || p.cell - q.cell || p.origin - q.origin);
  return [pairs[0].cell, pairs[0].origin].map(position);
}

export function locks(passages, start, finish, count) {
  const { width, cells, joined, distances, position } = graphOf(passages);
  const [from, to] = [start, finish].map(([row, column]) => row * width + column);
  const [toFinish, fromStart] = [distances(to), distances(from)];
  const route = [from];
  for (let cell = from; cell !== to; route.push(cell))
    cell = joined(cell).find((other) => toFinish.get(other) < toFinish.get(cell));

  const onRoute = new Set(route);
  const offRoute = (cell, other) => !(onRoute.has(cell) && onRoute.has(other));
  const first = []; // of each cell's branch
  route.forEach((root, i) => {
    for (const cell of distances(root, offRoute).keys()) first[cell] ??= i;
  });
  const spots = range(route.length - 1).filter(
    (i) => i > 0 && route.slice(i + 1).every((cell) => first[cell] > i),
  );
  if (spots.length < count) throw new RangeError(`at most ${spots.length} doors fit`);
  const doors = range(count).map(
    (j) => spots[Math.floor(((j + 1) * (spots.length + 1)) / (count + 1)) - 1],
  );

  const zone = (cell) => doors.filter((i) => i < first[cell]).length;
  const detour = (cell) => fromStart.get(cell) - first[cell];
  return doors.map((i, j) => {
    const places = cells.filter((cell) => cell !== from && zone(cell) === j);
    return [route[i], route[i + 1], best(places, detour)].map(position);
  });
}

// Worlds

const GRAINS = { horizontal: EAST | WEST, vertical: NORTH | SOUTH };

/** Returns a function that gives any window of the world. Its top and left are BigInts. */
export function world(seed, options = {}) {
  const rules = { seed, chunk: 16, bias_strength: 0.8, ...options };
  const n = BigInt(rules.chunk);
  /** A row's or a column's chunk, and its place in that chunk before mirroring. */
  const locate = (at) => (at < 0n ? [~(~at / n), Number(~at % n)] : [at / n, Number(at % n)]);
  const swap = (bits, pair) => (bits & ~pair) | opposite(bits & pair);

  return (top, left, height, width) => {
    const chunks = {};
    return range(height).map((down) =>
      range(width).map((across) => {
        const [R, row] = locate(top + BigInt(down));
        const [C, column] = locate(left + BigInt(across));
        const bits = (chunks[[R, C]] ??= carveChunk(rules, R, C))[row * rules.chunk + column];
        return swap(swap(bits, R < 0n ? NORTH | SOUTH : 0), C < 0n ? EAST | WEST : 0);
      }),
    );
  };
}

/** A chunk's stream, and the places of its entrances along its north and west seams. */
function entrances({ seed, chunk: n, bias, bias_strength }, R, C) {
  const mix = (x) => new Stream(x).draw();
  const stream = new Stream(mix(mix(mix(seed) + R) + C));
  const tilt = bias ? Math.floor((40 * Math.floor(bias_strength * 2 ** 32)) / 2 ** 32) : 0;
  function seam(side, places) {
    const percent = side & GRAINS[bias] ? 43 + tilt : Math.max(43 - tilt, 30);
    let doors = Math.min(Math.ceil((n * percent) / 100), n - 1);
    return places.filter((place) => stream.pick(n - place) < doors && doors--);
  }
  const north = R ? seam(NORTH, range(n)) : [];
  const west = C ? seam(WEST, range(n).slice(north.includes(0) ? 1 : 0)) : [];
  return { stream, north, west };
}

function exitsOf(rules, R, C) {
  const n = rules.chunk;
  const exits = Array(n * n).fill(0);
  const outward = (at) => (at < 0n ? at - 1n : at + 1n);
  for (const i of entrances(rules, outward(R), C).north) exits[(n - 1) * n + i] |= SOUTH;
  for (const i of entrances(rules, R, outward(C)).west) exits[i * n + n - 1] |= EAST;
  if (!R) for (const i of entrances(rules, -1n, C).north) exits[i] |= NORTH;
  if (!C) for (const i of entrances(rules, R, -1n).west) exits[i * n] |= WEST;
  return exits;
}

function carveChunk(rules, R, C) {
  const { chunk: n, hunt, hunt_chance, max_walk = Infinity, straightness, bias } = rules;
  const { stream, north, west } = entrances(rules, R, C);
  const exits = exitsOf(rules, R, C);
  const grid = new Grid(n, n);

  const keep = (ways, bits) => (ways.some((w) => w & bits) ? ways.filter((w) => w & bits) : ways);
  const choose = (ways) =>
    stream.among(bias && stream.chance(rules.bias_strength) ? keep(ways, GRAINS[bias]) : ways);
  const canStep = (cell) => !exits[cell] && grid.ways(cell, false).length > 0;
  /** Returns a list of the walk's next cell, which is empty if the walk ends. */
  function step(cell) {
    if (!canStep(cell) || (hunt_chance && stream.chance(hunt_chance))) return [];
    let ways = grid.ways(cell, false);
    const ahead = opposite(grid.bits[cell]);
    if (straightness != null) ways = keep(ways, stream.chance(straightness) ? ahead : ~ahead);
    return [grid.carve(cell, choose(ways))];
  }
  function walk(cells) {
    for (let steps = 0; cells.length && steps < max_walk; steps++) cells = cells.flatMap(step);
  }
  const byColumns = C && (!R || hunt === "columns");
  const scan = byColumns ? grid.cells.map((i) => (i % n) * n + Math.floor(i / n)) : grid.cells;
  function huntOnce() {
    let cell = hunt === "backtrack" ? [...grid.visited].findLast(canStep) : undefined;
    if (cell !== undefined) return grid.carve(cell, choose(grid.ways(cell, false)));
    do cell = hunt === "random" ? stream.among(grid.cells) : scan.find(grid.onFrontier);
    while (!grid.onFrontier(cell));
    grid.carve(cell, choose(grid.ways(cell, true)));
    return cell;
  }

  for (const i of north) grid.bits[i] = NORTH;
  for (const i of west) grid.bits[i * n] = WEST;
  grid.visited = new Set(R || C ? [...north, ...west.map((i) => i * n)] : [0]);
  walk([...grid.visited]);
  while (grid.visited.size < n * n) walk([huntOnce()]);
  exits.forEach((bits, cell) => (grid.bits[cell] |= bits));
  if (rules.braid) braid(grid, rules.braid, stream);
  return grid.bits;
}

function braid(grid, share, stream) {
  const isDeadEnd = (cell) => [NORTH, EAST, SOUTH, WEST].includes(grid.bits[cell]);
  const list = grid.cells.filter(isDeadEnd);
  let wanted = Math.floor(share * list.length + 0.5);
  while (wanted > 0 && list.length) {
    const place = stream.pick(list.length);
    const cell = list[place];
    list[place] = list.at(-1);
    list.pop();
    if (!isDeadEnd(cell)) continue;
    const side = stream.among(grid.sides(cell).filter((wall) => !(grid.bits[cell] & wall)));
    wanted -= isDeadEnd(grid.beyond(cell, side)) ? 2 : 1;
    grid.carve(cell, side);
  }
}
