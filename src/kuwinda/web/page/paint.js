// Painting cells in and out of the mask, by dragging or with the keyboard.
import { byId, shape } from "../game/dom.js";
import { ARROWS } from "../game/game.js";
import { say } from "../game/strings.js";

/** @import { Point } from "../game/board.js" */
/** @import { Drag, Stage } from "../game/stage.js" */
/** @import { Cells } from "./cells.js" */
/** @typedef {{ grid: string, width: number, height: number }} Size */

/** @param {Size} size */
const heading = ({ grid, width, height }) => `${grid === "square" ? "" : grid}${width}x${height}`;

/**
 * A cell's index in the mask's rows, laid end to end.
 * @type {(cells: Cells, cell: number, size: Size) => number}
 */
function inMask(cells, cell, { width }) {
  const [row, column] = cells.place(cell);
  return row * width + column;
}

/**
 * The mask as the server's `cells` option: its grid and size, then runs out and in, in base 36.
 * @param {Cells} cells
 * @param {number[]} exists
 * @param {Size} view
 */
function encode(cells, exists, view) {
  const { width, height } = view;
  const flat = new Uint8Array(width * height);
  exists.forEach((here, cell) => (flat[inMask(cells, cell, view)] = here));
  const runs = [0];
  for (const here of flat) {
    if (here === runs.length % 2) runs.push(0);
    runs[runs.length - 1]++;
  }
  return [heading(view), ...runs.map((run) => run.toString(36))].join(".");
}

/**
 * What `encode` was given, without the bridges that the maze then added.
 * @param {Cells} cells
 * @param {string | null | undefined} text
 * @param {Size} view
 * @returns {number[] | null}
 */
function decode(cells, text, view) {
  const [size, ...runs] = text?.split(".") ?? [];
  if (size !== heading(view)) return null;
  const flat = runs.flatMap((run, index) => Array(parseInt(run, 36)).fill(index % 2));
  return cells.exists.map((_, cell) => flat[inMask(cells, cell, view)]);
}

export class Paint {
  #listening = new AbortController();
  takesArrows = true;
  dragging = false;
  static cursor = Infinity; // the cell that the keyboard is at, if there is such a cell

  /**
   * `painted` is the `cells` option so far; `done` gets its next value after each stroke.
   * @param {Stage} stage
   * @param {Cells} cells
   * @param {Size} view
   * @param {string | null | undefined} painted
   * @param {(cells: string) => void} done
   */
  constructor(stage, cells, view, painted, done) {
    this.stage = stage;
    this.cells = cells;
    this.canvas = stage.canvas();
    this.pen = stage.pen(this.canvas);
    this.exists = decode(cells, painted, view) ?? [...cells.exists];
    this.commit = () => done(encode(cells, this.exists, view));
    stage.use(this);
    stage.onView = () => this.draw();
    stage.root.addEventListener("keydown", (event) => this.#key(event), {
      signal: this.#listening.signal,
    });
    this.draw();
    if (Paint.cursor < cells.count) this.#point(Paint.cursor);
  }

  stop() {
    this.#listening.abort();
    this.canvas.remove();
    this.stage.marks.replaceChildren();
  }

  draw() {
    this.pen = this.stage.pen(this.canvas);
    this.cells.fill(
      this.pen,
      this.cells.where((cell) => !this.exists[cell]),
      this.stage.color("ink", 0.2),
    );
    byId("status").textContent = say("paint.help");
  }

  /**
   * @param {number} cell
   * @param {number} here
   */
  #set(cell, here) {
    if (cell < 0 || this.exists[cell] === here) return;
    this.exists[cell] = here;
    this.cells.fill(this.pen, [cell], this.stage.color(here ? "walk" : "ink", 0.2));
  }

  /**
   * The first cell decides whether the stroke adds or removes.
   * @param {Point} from
   * @returns {Drag}
   */
  grab(from) {
    const before = [...this.exists];
    const first = this.cells.at(from);
    const here = first < 0 || !this.exists[first] ? 1 : 0;
    this.#set(first, here);
    this.dragging = true;
    return {
      move: (to) => {
        const samples = Math.ceil(3 * Math.hypot(to[0] - from[0], to[1] - from[1]));
        for (let n = 1; n <= samples; n++) {
          this.#set(
            this.cells.at(from.map((start, axis) => start + ((to[axis] - start) * n) / samples)),
            here,
          );
        }
        from = to;
      },
      release: () => {
        this.dragging = false;
        this.commit();
      },
      cancel: () => {
        Object.assign(this, { dragging: false, exists: before });
        this.draw();
      },
    };
  }

  /** @param {number} cell */
  #point(cell) {
    Paint.cursor = cell; // it outlasts the redrawing after each change
    const [cx, cy] = this.cells.centre(cell);
    this.stage.marks.replaceChildren(shape("circle", { class: "player", r: 0.3, cx, cy }));
    this.stage.follow([cx, cy]);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { cells } = this;
    const move = ARROWS[event.key];
    if (event.shiftKey || !(move || event.key === " ")) return;
    event.preventDefault();
    if (!(Paint.cursor < cells.count)) return this.#point(0);
    if (move) {
      const [x, y] = cells.centre(Paint.cursor);
      /** @param {number} cell */
      const along = (cell) =>
        (cells.centre(cell)[0] - x) * move[0] + (cells.centre(cell)[1] - y) * move[1];
      const around = cells
        .sidesOf(Paint.cursor)
        .map((side) => cells.across[side])
        .filter((cell) => cell >= 0);
      return this.#point(
        [Paint.cursor, ...around].reduce((a, b) => (along(b) > along(a) + 0.01 ? b : a)),
      );
    }
    this.#set(Paint.cursor, 1 - this.exists[Paint.cursor]);
    this.commit();
  }
}
