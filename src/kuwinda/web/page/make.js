// The plain view: a caption, and clicking two cells to set the ends.
import { byId, shape } from "../game/dom.js";
import { say } from "../game/strings.js";

export class Make {
  /** `loadCells` fetches the outlines, which only a click needs. `chosen` gets both ends. */
  constructor(stage, view, state, loadCells, chosen) {
    Object.assign(this, { stage, view, state, loadCells, chosen });
    stage.use(state.isDesigned ? {} : this); // other ends would undo a design
    this.draw();
  }

  stop() {
    this.stopped = true;
    this.stage.marks.replaceChildren();
  }

  draw() {
    const share = Math.round((100 * this.view.dead_ends) / this.view.cells);
    const { isDesigned, values, table } = this.state;
    const isHidden = table.figures.some((name) => values[name]) && !values.solution;
    const invitesClicks = !isDesigned && !values.start;
    const key = this.start ? "finish" : isHidden ? "hidden" : invitesClicks ? "caption" : "counts";
    byId("status").textContent = say(`make.${key}`, { cells: this.view.cells, share });
  }

  async tap(point) {
    // Taps share one request, so that they take effect in their own order.
    const cells = await (this.loading ??= this.loadCells());
    if (!cells) this.loading = null;
    const cell = cells?.at(point);
    if (this.stopped || !cells?.exists[cell]) return;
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
