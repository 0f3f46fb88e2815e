// Replays a solver's steps over the finished picture, and at last draws the way that it found.
import { Trail } from "../game/trail.js";

/** @import { Stage } from "../game/stage.js" */
/** @import { Cells } from "./cells.js" */

/**
 * @typedef {object} Search
 * @property {string[]} kinds Each step's: "start", "visit", "back" or "fill".
 * @property {number[]} cells The cell that each step goes to, or fills.
 * @property {number[]} path The way from the start to the finish. It is empty if none was found.
 * @property {number[]} dead_ends
 */

export class Searching {
  time = 0; // the steps shown
  kind = "";
  /** @type {string[]} */
  stages = [];
  /** @type {Set<number>} */
  #visited = new Set();
  /** @type {Record<string, string>} */
  #tints = {};

  /**
   * @param {Stage} stage
   * @param {Cells} cells
   * @param {Search} search
   * @param {import("../game/board.js").Frame["rounding"]} rounding
   */
  constructor(stage, cells, search, rounding) {
    this.stage = stage;
    this.cells = cells;
    this.search = search;
    this.total = search.kinds.length;
    this.trail = new Trail(cells.board, rounding);
    this.canvas = stage.canvas();
    this.floor = stage.pen(this.canvas);
    this.top = stage.canvas();
    this.canvas.className = "tint";
    stage.root.classList.add("searching");
  }

  stop() {
    this.canvas.remove();
    this.top.remove();
    this.stage.root.classList.remove("searching");
  }

  length() {
    return 1;
  }

  /** @param {number} time */
  seek(time) {
    const before = this.time;
    this.time = Math.min(time, this.total);
    if (this.time < before) this.draw();
    else this.#paint(before);
  }

  draw() {
    const { stage } = this;
    const [seen, given] = [stage.color("walk"), stage.color("hunt")];
    this.#tints = { start: seen, visit: seen, back: given, fill: given };
    this.floor = stage.pen(this.canvas);
    stage.overlay.before(this.canvas, this.top); // some styles have a floor that would hide them
    this.#visited.clear();
    this.#paint(0);
  }

  /**
   * Add the steps from `first` up to now.
   * @param {number} first
   */
  #paint(first) {
    const { stage, cells, search, time } = this;
    for (let step = first; step < time; step++) {
      const kind = search.kinds[step];
      // A step back gives up the cell that it leaves.
      const cell = search.cells[kind === "back" ? step - 1 : step];
      cells.fill(this.floor, [cell], this.#tints[kind]);
      this.#visited.add(search.cells[step]);
    }
    const pen = stage.pen(this.top);
    pen.fillStyle = pen.strokeStyle = stage.color("walk");
    pen.lineWidth = 0.3;
    if (time === this.total && search.path.length)
      pen.stroke(new Path2D(this.trail.line(search.path)));
    else if (time) {
      pen.beginPath();
      pen.arc(...cells.centre(search.cells[time - 1]), 0.32, 0, 2 * Math.PI);
      pen.fill();
    }
  }

  get isStuck() {
    return this.time === this.total && !this.search.path.length;
  }

  get counts() {
    const dead_ends = this.search.dead_ends.filter((cell) => this.#visited.has(cell)).length;
    return { steps: this.time, dead_ends, visited: this.#visited.size };
  }
}
