// Fetches what the state asks for and puts it on the stage, with the mode's controller.
import { Cells } from "./cells.js";
import { byId } from "../game/dom.js";
import { markEnds } from "./ends.js";
import { Game } from "../game/game.js";
import { Make } from "./make.js";
import { ANSWER, notify } from "./notices.js";
import { only, without } from "./options.js";
import { Paint } from "./paint.js";
import { Play } from "../game/play.js";
import { Refusal, allFailures, ask, parseSvg } from "./server.js";
import { keptAcrossReloads } from "./session.js";
import { OWN_ENDS, ownCells } from "./state.js";
import { speak } from "../game/strings.js";
import { layAgain } from "./upload.js";
import { Watch } from "./watch.js";

const SLOW = 500; // milliseconds
const USUAL_CELLS = 400; // for a shape, where no size has been suggested

/** Make a loader that remembers its last answer, since most changes leave the cells alone. */
function remembering(path, wrap = (answer) => answer) {
  let last = {};
  return async (query, signal) => {
    const key = JSON.stringify(query);
    if (last.key !== key) last = { key, answer: wrap(await ask(path, query, { signal })) };
    return last.answer;
  };
}

export class Presenter {
  shown = {}; // what is on the stage: its `mode`, `key`, `view` and `controller`
  #played; // the last `game`, and the `key` of its maze
  #pending = new AbortController();
  #outcome = Promise.resolve(); // of the latest refresh: its failure, if any
  #loadView = remembering("page/view");
  #loadCells = remembering("page/board", (board) => new Cells(board));
  #loadSteps = remembering("page/steps");

  /** `change` takes changes that are made on the stage. `showState` updates the controls. */
  constructor({ state, stage, panel, printer, solver, change, showState }) {
    Object.assign(this, { state, stage, panel, printer, solver, change, showState });
    this.#played = keptAcrossReloads("game", () => this.#played) ?? {};
  }

  refresh() {
    this.#pending.abort(); // so that no older answer can arrive after a newer one
    this.#pending = new AbortController();
    this.#outcome = this.#refresh(this.#pending.signal);
  }

  /** Wait until the stage shows the state, and throw what stops it from doing so. */
  async settled() {
    let awaited, failure;
    while (awaited !== this.#outcome) failure = await (awaited = this.#outcome);
    if (failure) throw failure;
  }

  async #refresh(signal) {
    const { state, stage, panel } = this;
    this.showState();
    notify(ANSWER);
    if (state.values.mode === "solve") return this.#presentSolver();
    stage.root.ariaBusy = "true";
    // If the answer is slow, what is said of the state before must not stand beside it.
    const slow = setTimeout(() => {
      panel.complain([]);
      if (this.shown.mode !== state.values.mode) byId("status").textContent = "";
    }, SLOW);
    signal.addEventListener("abort", () => clearTimeout(slow));
    let failure;
    try {
      await this.#fit(signal);
      const complaints = await this.#fetchAndPresent(signal).catch(async (error) => {
        if (error.option !== "keys") throw error;
        state.keepKeysForTiles();
        return [error, ...(await this.#fetchAndPresent(signal))];
      });
      clearTimeout(slow);
      panel.complain(complaints);
    } catch (error) {
      const failures = await allFailures(error, state.table.maze, "page/view", state.stageQuery, {
        signal,
      });
      if (signal.aborted) return;
      clearTimeout(slow);
      panel.complain(failures);
      this.#showFailure();
      failure = error;
    }
    stage.root.classList.toggle("stale", Boolean(failure));
    this.printer.follow(failure ? null : state.query("pdf"));
    stage.root.ariaBusy = null;
    return failure;
  }

  /** Have the server size the outline, unless that is known already. */
  async #fit(signal) {
    const { state } = this;
    const { unfitted, fitQuery, baseSize } = state;
    if (!unfitted) return;
    const count = baseSize ? baseSize.width * baseSize.height : USUAL_CELLS;
    const { fit, warning } = await (unfitted === "cells"
      ? layAgain(fitQuery, state.isRound, signal)
      : ask("page/fit", { ...fitQuery, count }, { signal }));
    signal.throwIfAborted();
    state.useFit(fit);
    notify("upload-note", warning);
    this.showState();
  }

  /** What to send for the cells. Of the whole look, an activity and the organic style bear on them. */
  get #boardQuery() {
    const { stageQuery, table } = this.state;
    const bearing = [...table.activities, stageQuery.style === "organic" && "style"];
    return { ...this.state.query(), ...only(stageQuery, bearing) };
  }

  /** Returns the faults that did not stop the maze from being shown. */
  async #fetchAndPresent(signal) {
    const { state } = this;
    const { mode } = state.values;
    const [view, cells, steps] = await Promise.all([
      this.#loadView(state.stageQuery, signal),
      mode && this.#loadCells(this.#boardQuery, signal),
      mode === "watch" && this.#loadSteps(without(state.query(), state.needingEnds), signal),
    ]);
    signal.throwIfAborted();
    if (view.lost_end) {
      // Ends that a new shape has no cells for wait quietly. A typed number may be a mistake.
      const wasTyped = [null, "width", "height", ...OWN_ENDS].includes(state.lastChanged);
      state.loseEnds();
      await this.#fetchAndPresent(signal);
      this.showState();
      return wasTyped ? [new Refusal(view.lost_end)] : [];
    }
    // A stroke under way will ask for its own picture when it ends.
    if (!this.shown.controller?.dragging) this.#present(view, cells, steps);
    notify("warning", view.warning);
    return [];
  }

  #showFailure() {
    notify("warning");
    if (this.shown.mode === this.state.values.mode) return this.shown.controller?.draw();
    this.#stop();
    byId("status").textContent = "";
    if (this.state.values.mode === "watch") Watch.offerRetry(() => this.refresh());
  }

  #stop() {
    this.shown.controller?.stop();
    this.stage.use({});
    this.stage.onView = () => {};
    this.shown = { view: this.shown.view, mode: null };
  }

  #presentSolver() {
    this.#stop();
    this.shown = { mode: "solve", controller: this.solver.start() };
    markEnds(this.stage, null);
    this.printer.follow(null);
    this.panel.complain([]);
    notify("warning");
    this.stage.root.classList.remove("stale");
  }

  #present(view, cells, steps) {
    const { state, stage, shown } = this;
    const { mode } = state.values;
    const key = JSON.stringify([mode, without(this.#boardQuery, ["ends"]), view.ends]);
    const carriesOn = key === shown.key; // a game or an animation survives a change of look
    if (!carriesOn) {
      this.#stop();
      if (mode !== shown.mode && mode !== "paint") stage.fit();
    }
    if (view !== shown.view) {
      stage.show(parseSvg(view.svg), view.frame);
      stage.root.dataset.id = view.id ?? "";
      markEnds(stage, view);
      speak(state.values.lang);
    }
    this.panel.describe(view);
    if (carriesOn) shown.controller.draw();
    const controller = carriesOn ? shown.controller : this.#startMode(view, cells, steps);
    this.shown = { mode, key, view, controller };
  }

  #startMode(view, cells, steps) {
    const { state, stage, change } = this;
    const { mode, cells: painted, invert_mask } = state.values;
    const query = state.query();
    if (mode === "watch") return new Watch(stage, cells, steps, query);
    if (mode === "play") {
      const key = JSON.stringify([
        without(query, state.needingEnds),
        view.ends,
        cells.items,
        cells.rule,
      ]);
      this.#played = { key, game: new Game(cells, key === this.#played.key && this.#played.game) };
      return new Play(stage, this.#played.game);
    }
    if (mode === "paint") {
      const done = (cells) => {
        if (cells === state.values.cells && !invert_mask)
          this.refresh(); // the stroke may have held one back
        else change(ownCells(cells));
      };
      return new Paint(stage, cells, view, invert_mask ? null : painted, done);
    }
    const cellsToClick = () =>
      this.#loadCells(this.#boardQuery).catch((error) => this.panel.complain([error]));
    return new Make(stage, view, state, cellsToClick, change);
  }
}
