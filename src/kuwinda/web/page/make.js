// The plain view: a caption, and clicking two cells to set the ends.
import { byId, shape } from "../game/dom.js";
import { say } from "../game/strings.js";

/** @import { Point } from "../game/board.js" */
/** @import { Stage } from "../game/stage.js" */
/** @import { Cells } from "./cells.js" */

export class Make {
  /** @type {string | null} The name of the cell that a first click chose. */
  start = null;
  /** @type {Promise<Cells | void> | null} */
  loading = null;
  stopped = false;

  /**
   * @param {Stage} stage
   * @param {{ cells: number, dead_ends: number }} view
   * @param {{ isDesigned: unknown, illustrated?: string, values: Record<string, unknown>, table: { figures: string[] } }} state
   * @param {() => Promise<Cells | void>} loadCells fetches the outlines, which only a click needs
   * @param {(options: Record<string, string>) => void} chosen gets both ends
   */
  constructor(stage, view, state, loadCells, chosen) {
    this.stage = stage;
    this.view = view;
    this.state = state;
    this.loadCells = loadCells;
    this.chosen = chosen;
    stage.use(state.isDesigned ? {} : this); // other ends would undo a design
    this.draw();
  }

  stop() {
    this.stopped = true;
    this.stage.marks.replaceChildren();
  }

  draw() {
    const { illustrated } = this.state;
    if (illustrated) return void (byId("status").textContent = say(`make.${illustrated}`));
    const share = Math.round((100 * this.view.dead_ends) / this.view.cells);
    const { isDesigned, values, table } = this.state;
    const isHidden = table.figures.some((name) => values[name]) && !values.solution;
    const invitesClicks = !isDesigned && !values.start;
    const key = this.start ? "finish" : isHidden ? "hidden" : invitesClicks ? "caption" : "counts";
    byId("status").textContent = say(`make.${key}`, { cells: this.view.cells, share });
  }

  /** @param {Point} point */
  async tap(point) {
    // Taps share one request, so that they take effect in their own order.
    const cells = await (this.loading ??= this.loadCells());
    if (!cells) {
      this.loading = null;
      return;
    }
    const cell = cells.at(point);
    if (this.stopped || !cells.exists[cell]) return;
    const place = cells.name(cell);
    const { start } = this;
    this.start = start ? null : place; // a second click on the same cell takes it back
    if (start && start !== place) this.chosen({ start, finish: place, traced: "true" });
    const [cx, cy] = cells.centre(cell);
    this.stage.marks.replaceChildren(
      ...(this.start ? [shape("circle", { class: "player", r: 0.3, cx, cy })] : []),
    );
    this.draw();
  }
}
