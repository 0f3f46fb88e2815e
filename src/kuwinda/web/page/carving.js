// Replays the engine's steps: unvisited cells are dark, the walk is a line, and the hunt a scan.
// When it is over, the stage shows the finished picture, just as Make does.
import { prefersStillness } from "../game/dom.js";
import { Trail } from "../game/trail.js";

/** @import { Point } from "../game/board.js" */
/** @import { Stage } from "../game/stage.js" */
/** @import { Cells, Pen } from "./cells.js" */

/**
 * @typedef {object} Steps Each list has an entry for every step.
 * @property {string[]} kinds
 * @property {number[]} cells The cell that it goes to.
 * @property {number[]} sources The cell that it comes from, or -1.
 * @property {number[]} walls 1 where it opens the wall between those, and -1 where it closes it.
 * @property {number} head_start How many steps lay rooms and crossings before the algorithm starts.
 * @property {boolean} starts_open Whether the algorithm adds walls to an open field.
 */

const WALL = 0.1;
const GOLDEN_ANGLE = 137.508; // degrees of hue, which keeps near numbers far apart
const MOST_COLORED = 10_000; // cells; Kruskal's sets are all painted afresh for each frame
const HUNT_BEATS = 6; // a hunt takes as long as this many steps, so that its scan can be seen
/** @type {Record<string, number>} */
const BEATS = { hunt: HUNT_BEATS, wander: 0.25, room: 0.25, rooms: 0.25 };
const WALKING = ["walk", "solution", "tunnel"];
/** @type {Record<string, string>} */
const TINTS = { hunt: "hunt-tint", decoy: "hunt-tint", door: "walk-tint", solution: "walk-tint" };
/**
 * All follow from the picture's own colours, so that none is lost against another.
 * @type {Record<string, [name: string, share?: number]>}
 */
const SHADES = {
  ink: ["ink"],
  edge: ["ink", 0.5],
  sheet: ["sheet"],
  unvisited: ["ink", 0.2],
  walk: ["walk"],
  "walk-tint": ["walk", 0.22],
  hunt: ["hunt"],
  "hunt-tint": ["hunt", 0.28],
};
/** @type {Record<string, number | undefined>} */
const SCAN_AXIS = { rows: 0, columns: 1 };

/**
 * Return each step's kind, as it is explained.
 * @param {Steps} steps
 */
function stagesOf({ kinds, head_start }) {
  if (!kinds.includes("solution"))
    return kinds.map((kind, time) =>
      time >= head_start ? kind : kind === "room" ? "rooms" : "crossings",
    );
  // A designer's walks belong to the stage that began them, and all its hunts are to fill in.
  let stage = "";
  return kinds.map(
    (kind) => (stage = { start: "door", hunt: "fill", walk: stage, tunnel: stage }[kind] ?? kind),
  );
}

/**
 * Return the set of joined cells that each cell is in after some steps, unless it is still alone.
 * @param {Steps} steps
 * @param {number} count
 */
function setsAfter({ cells, sources }, count) {
  /** @type {Map<number, number[]>} */
  const sets = new Map();
  for (let time = 0; time < count; time++) {
    if (sources[time] < 0) continue;
    const [smaller, larger] = [cells[time], sources[time]]
      .map((cell) => sets.get(cell) ?? [cell])
      .sort((one, other) => one.length - other.length);
    if (smaller === larger) continue;
    for (const cell of smaller) larger.push(cell);
    for (const cell of [larger[0], ...smaller]) sets.set(cell, larger);
  }
  return sets;
}

export class Carving {
  time = 0; // the steps shown
  #beats = 0; // time spent toward the next step
  /** @type {Record<string, string>} */
  colors = {};

  /**
   * @param {Stage} stage
   * @param {Cells} cells
   * @param {Steps} steps
   * @param {Record<string, string | undefined>} options the maze's
   */
  constructor(stage, cells, steps, { hunt = "rows", algorithm }) {
    this.stage = stage;
    this.cells = cells;
    this.steps = steps;
    this.total = steps.kinds.length;
    this.axis = steps.kinds.includes("solution") ? undefined : SCAN_AXIS[hunt];
    this.stages = stagesOf(steps);
    const laid = setsAfter(steps, steps.head_start);
    /** @param {number} cell */
    this.groupOf = (cell) => laid.get(cell)?.[0] ?? cell;
    this.trail = new Trail(cells.board);
    this.visited = new Uint8Array(cells.count);
    this.open = new Uint8Array(cells.across.length);
    this.canvases = [stage.canvas(), stage.canvas(), stage.canvas()];
    this.floor = stage.pen(this.canvases[0]);
    this.walls = stage.pen(this.canvases[2]);
    /** @type {number[][]} The rows or columns that a hunt scans. */
    this.lines = [];
    for (const cell of cells.where((cell) => cells.exists[cell]))
      (this.lines[cells.place(cell)[this.axis ?? 0]] ??= []).push(cell);
    this.showsStack = hunt === "backtrack" && !steps.head_start && cells.count <= MOST_COLORED;
    this.showsSets = algorithm === "kruskal" && cells.count <= MOST_COLORED;
  }

  stop() {
    for (const canvas of this.canvases) canvas.remove();
    this.stage.root.classList.remove("unfinished");
  }

  /**
   * How many beats a step takes.
   * @param {number} time
   */
  length(time) {
    return BEATS[this.stages[time]] ?? 1;
  }

  /**
   * @param {number} time
   * @param {number} beats spent toward the next step
   */
  seek(time, beats) {
    const before = this.time;
    [this.time, this.#beats] = [Math.min(time, this.total), beats];
    this.stage.root.classList.toggle("unfinished", this.time < this.total);
    if (this.time < before) return this.draw();
    this.#carve(before);
    this.#highlight();
  }

  /** The kind of step that is under way. */
  get kind() {
    return this.#scanned === null ? this.stages[Math.max(0, this.time - 1)] : "hunt";
  }

  get counts() {
    const { cells, steps } = this;
    const passages = new Int32Array(cells.count);
    if (steps.starts_open)
      cells.across.forEach((other, side) => (passages[cells.owners[side]] += Number(other >= 0)));
    for (let time = 0; time < this.time; time++) {
      if (!steps.walls[time]) continue;
      passages[steps.cells[time]] += steps.walls[time];
      passages[steps.sources[time]] += steps.walls[time];
    }
    return { steps: this.time, dead_ends: passages.filter((count) => count === 1).length };
  }

  /**
   * Give each set of joined cells a colour. When two merge, the larger keeps its own.
   * @param {Pen} pen
   */
  #colorSets(pen) {
    for (const set of new Set(setsAfter(this.steps, this.time).values()))
      this.cells.fill(pen, set, `hsl(${(set[0] * GOLDEN_ANGLE) % 360} 75% 55% / 0.55)`);
  }

  /** Draw everything afresh: all cells unvisited, and then the steps so far. */
  draw() {
    const { cells } = this;
    this.colors = Object.fromEntries(
      Object.entries(SHADES).map(([name, shade]) => [name, this.stage.color(...shade)]),
    );
    this.floor = this.stage.pen(this.canvases[0]);
    this.walls = this.stage.pen(this.canvases[2]);
    const all = cells.where((cell) => cells.exists[cell]);
    this.floor.globalCompositeOperation = "lighter"; // soft edges then add up with no seam
    cells.fill(this.floor, all, this.colors.unvisited);
    this.floor.globalCompositeOperation = "source-over";
    this.visited.fill(0);
    this.open.fill(0);
    this.#carve(0);
    this.#highlight();
  }

  /**
   * Add the steps from `first` up to now.
   * @param {number} first
   */
  #carve(first) {
    const { cells, steps, open, walls } = this;
    /** @type {Record<string, number[]>} */
    const floors = { sheet: [], "hunt-tint": [], "walk-tint": [] };
    /** @type {[number[], number[][]]} */
    const [changed, tunnels] = [[], []];
    if (steps.starts_open && !this.visited.includes(1)) {
      floors.sheet = cells.where((cell) => cells.exists[cell]);
      this.visited.fill(1);
      open.set(cells.across.map((cell) => Number(cell >= 0)));
    }
    for (let time = first; time < this.time; time++) {
      const [cell, source] = [steps.cells[time], steps.sources[time]];
      if (steps.kinds[time] === "wander") continue;
      for (const reached of steps.walls[time] ? [cell, source] : [cell]) {
        if (!this.visited[reached]) floors[TINTS[this.stages[time]] ?? "sheet"].push(reached);
        this.visited[reached] = 1;
      }
      if (steps.kinds[time] === "tunnel") tunnels.push([source, cell]);
      else if (steps.walls[time]) {
        const [side, back] = [cells.sideBetween(source, cell), cells.sideBetween(cell, source)];
        open[side] = open[back] = Number(steps.walls[time] > 0);
        // A wall on a seam is drawn at both edges.
        const hasSeams = cells.board.period || cells.board.cuts;
        if (first || steps.starts_open) changed.push(side, ...(hasSeams ? [back] : []));
      }
    }
    for (const [tint, these] of Object.entries(floors))
      cells.fill(this.floor, these, this.colors[tint]);

    for (const [from, to] of tunnels) this.#tunnel(cells.centre(from), cells.centre(to));

    // Rubbing out a wall takes the ends off those that meet it, so the walls nearby are redrawn.
    walls.globalCompositeOperation = "destination-out";
    walls.lineCap = "butt";
    cells.stroke(walls, changed, "#000", WALL + 1 / this.stage.cellPixels);
    walls.globalCompositeOperation = "source-over";
    walls.lineCap = "round";
    const touched = [...Object.values(floors).flat(), ...changed.map((side) => cells.owners[side])];
    // Cells that are points have no walls, so their passages are drawn.
    /** @param {number} side */
    const isDrawn = (side) => Boolean(open[side]) !== cells.hasPolygons;
    const drawn = touched.flatMap((cell) => cells.sidesOf(cell)).filter(isDrawn);
    cells.stroke(walls, drawn, this.colors.ink, WALL);
    for (let time = first; cells.board.floors && time < this.time; time++)
      if (steps.walls[time] > 0) this.#stair(steps.sources[time], steps.cells[time]);
  }

  /**
   * An arrowhead at each end of a passage, if it is one of the maze's stairs.
   * @param {number} one
   * @param {number} other
   */
  #stair(one, other) {
    const { walls, cells } = this;
    if (cells.board.floors?.stairs[one] !== other) return;
    walls.fillStyle = this.colors.ink;
    for (const cell of [one, other]) {
      const [x, y] = cells.centre(cell);
      const rise = cell === Math.min(one, other) ? 0.22 : -0.22;
      walls.fill(new Path2D(`M${x} ${y - rise}l0.25 ${2 * rise}h-0.5z`));
    }
  }

  /**
   * A dark ramp at each mouth. It is on the walls' canvas, which no floor paints over.
   * @param {Point} from
   * @param {Point} to
   */
  #tunnel(from, to) {
    const { walls } = this;
    /** @type {(share: number) => [number, number]} */
    const at = (share) => [
      from[0] + share * (to[0] - from[0]),
      from[1] + share * (to[1] - from[1]),
    ];
    walls.beginPath();
    for (const [first, last] of [
      [0.1, 0.25],
      [0.75, 0.9],
    ]) {
      walls.moveTo(...at(first));
      walls.lineTo(...at(last));
    }
    Object.assign(walls, {
      strokeStyle: this.colors.edge,
      lineWidth: 0.55,
      lineCap: "butt",
    }).stroke();
  }

  /**
   * The times of the steps of Wilson's walk up to this one, without its loops.
   * @param {number} now
   */
  #erased(now) {
    const { steps, groupOf } = this;
    /** @type {Map<number, number>} The last step out of each group of cells. */
    const onward = new Map();
    let first = now;
    for (; steps.kinds[first] === "wander"; first--) {
      const group = groupOf(steps.sources[first]);
      if (!onward.has(group)) onward.set(group, first);
    }
    const times = [];
    let group = groupOf(steps.sources[first + 1]);
    while (group !== groupOf(steps.cells[now])) {
      const time = onward.get(group) ?? now;
      times.push(time);
      group = groupOf(steps.cells[time]);
    }
    return times;
  }

  /**
   * The walk that this step is part of, as paths of cells. It may leave a room or a crossing by
   * another cell than it entered, and then a new path begins.
   * @param {number} now
   */
  #walked(now) {
    const { kinds, cells, sources } = this.steps;
    if (this.showsStack) return [this.#stack(now)];
    let first = now + 1;
    while (WALKING.includes(kinds[first - 1]) && first > this.steps.head_start) first--;
    const times =
      kinds[now] === "wander"
        ? this.#erased(now)
        : Array.from({ length: now + 1 - first }, (_, n) => first + n);
    /** @type {number[][]} */
    const paths = [];
    for (const time of times) {
      if (paths.at(-1)?.at(-1) !== sources[time]) paths.push([sources[time]]);
      paths[paths.length - 1].push(cells[time]);
    }
    return paths;
  }

  /**
   * The cells that the Recursive Backtracker remembers after this step, from its first.
   * @param {number} now
   */
  #stack(now) {
    const { kinds, cells, sources } = this.steps;
    /** @type {number[]} */
    const stack = [];
    for (let time = 0; time <= now && kinds[time] !== "braid"; time++) {
      const isBack = kinds[time] === "backtrack";
      stack.length = stack.lastIndexOf(isBack ? cells[time] : sources[time]) + 1;
      if (!isBack) stack.push(cells[time]);
    }
    return stack;
  }

  /** The share of the coming hunt's scan that is done, or null if none is under way. */
  get #scanned() {
    const scanning = this.stages[this.time] === "hunt" && this.#beats > 1;
    return scanning ? (this.#beats - 1) / (HUNT_BEATS - 1) : null;
  }

  #highlight() {
    const { cells, steps, time, colors } = this;
    const pen = this.stage.pen(this.canvases[1]);
    if (this.showsSets) this.#colorSets(pen);
    if (!time || time === this.total) return;
    const now = this.#scanned === null ? time - 1 : time;
    if (this.stages[now] === "hunt")
      return this.#scan(pen, steps.cells[now], prefersStillness() ? 1 : (this.#scanned ?? 1));

    Object.assign(pen, { strokeStyle: colors.walk, lineWidth: 0.3 });
    pen.stroke(
      new Path2D(
        this.#walked(now)
          .map((path) => this.trail.line(path))
          .join(" "),
      ),
    );
    pen.beginPath();
    pen.arc(...cells.centre(steps.cells[now]), 0.32, 0, 2 * Math.PI);
    pen.fillStyle = [...WALKING, "start", "wander"].includes(steps.kinds[now])
      ? colors.walk
      : colors.hunt;
    pen.fill();
  }

  /**
   * A band sweeps over the lines, and comes to rest on the cell that the hunt finds.
   * @param {Pen} pen
   * @param {number} found
   * @param {number} share
   */
  #scan(pen, found, share) {
    const { cells, colors } = this;
    const reached = Math.min(1, share * 1.5);
    if (this.axis !== undefined) {
      const line = Math.round(cells.place(found)[this.axis] * reached);
      for (let behind = 0; behind < 4; behind++) {
        pen.globalAlpha = 0.45 / 2 ** behind;
        const band = this.lines[line - behind] ?? [];
        cells.fill(
          pen,
          reached === 1 && !behind ? band.filter((cell) => cell <= found) : band,
          colors.hunt,
        );
      }
      pen.globalAlpha = 1;
    }
    if (reached === 1) cells.fill(pen, [found], colors.hunt);
  }
}
