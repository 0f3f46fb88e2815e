// Fetches what the state asks for and puts it on the stage, with the mode's controller.
import { Cells } from "./cells.js";
import { contenderOf, optionsFor } from "./contenders.js";
import { byId, element } from "../game/dom.js";
import { markEnds } from "./ends.js";
import { Game } from "../game/game.js";
import { heldPhoto } from "./held-photo.js";
import { Make } from "./make.js";
import { ANSWER, notify } from "./notices.js";
import { needsQuery, nonEmpty, only, without } from "./options.js";
import { Paint } from "./paint.js";
import { Play } from "../game/play.js";
import { Refusal, allFailures, ask, parseSvg } from "./server.js";
import { keptAcrossReloads } from "./session.js";
import { OWN_ENDS, ownCells } from "./state.js";
import { Stage } from "../game/stage.js";
import { inEachLanguage, speak } from "../game/strings.js";
import { layAgain } from "./upload.js";
import { Watch } from "./watch.js";

/** @import { Panel } from "./panel.js" */
/** @import { Printer } from "./printing.js" */
/** @import { RequestFailure } from "./server.js" */
/** @import { Solver } from "./solve.js" */
/** @import { State } from "./state.js" */
/** @import { Options, View } from "./table.js" */
/** @typedef {{ draw(): void, stop(): void, dragging?: boolean }} Controller */
/** @typedef {import("./watch.js").Side["steps"]} Steps */
/** @typedef {{ view: View, cells: Cells, steps: Steps, options: Options }} Rival */

const SLOW = 500; // milliseconds
const USUAL_CELLS = 400; // for a shape, where no size has been suggested

/**
 * Make a loader that remembers its last answer, since most changes leave the cells alone.
 * @template T
 * @param {(query: Options, signal?: AbortSignal) => Promise<T>} load
 * @returns {(query: Options, signal?: AbortSignal) => Promise<T>}
 */
function remembering(load) {
  /** @type {{ key: string, answer: T } | undefined} */
  let last;
  return async (query, signal) => {
    const key = JSON.stringify(query);
    if (last?.key !== key) last = { key, answer: await load(query, signal) };
    return last.answer;
  };
}

export class Presenter {
  /** @type {{ mode?: string | null, key?: string, view?: View, controller?: Controller }} */
  shown = {}; // what is on the stage
  /** @type {{ key?: string, game?: Game }} The last game, and the key of its maze. */
  #played;
  #pending = new AbortController();
  /** @type {Promise<unknown>} Of the latest refresh: its failure, if any. */
  #outcome = Promise.resolve();
  /** @type {(query: Options, signal: AbortSignal) => Promise<View>} */
  #loadView = remembering((query, signal) => ask("page/view", query, { signal }));
  #loadCells = remembering(
    async (query, signal) => new Cells(await ask("page/board", query, { signal })),
  );
  /** @type {(query: Options, signal: AbortSignal) => Promise<Steps>} */
  #loadSteps = remembering((query, signal) =>
    ask(query.solver ? "page/search" : "page/steps", query, { signal }),
  );

  /**
   * @param {object} parts
   * @param {State} parts.state
   * @param {Stage} parts.stage
   * @param {Panel} parts.panel
   * @param {Printer} parts.printer
   * @param {Solver} parts.solver
   * @param {(changes: Options) => void} parts.change takes changes that are made on the stage
   * @param {() => void} parts.showState updates the controls
   */
  constructor({ state, stage, panel, printer, solver, change, showState }) {
    this.state = state;
    this.stage = stage;
    this.panel = panel;
    this.printer = printer;
    this.solver = solver;
    this.change = change;
    this.showState = showState;
    const rivalZoom = element("div");
    this.rivalStage = new Stage(byId("rival"), rivalZoom);
    rivalZoom
      .querySelectorAll("button")
      .forEach((button, index) =>
        byId("zoom").children[index].addEventListener("click", () => button.click()),
      );
    this.#showRival(null);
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

  /** @param {AbortSignal} signal */
  async #refresh(signal) {
    const { state, stage, panel } = this;
    this.showState();
    notify(ANSWER);
    const isSolving = state.values.mode === "solve";
    const awaitsPhoto = state.isPhoto && !heldPhoto.png && !isSolving;
    stage.root.classList.toggle("awaiting", awaitsPhoto);
    if (isSolving) return this.#presentSolver();
    if (awaitsPhoto) return this.#invitePhoto(signal);
    stage.root.ariaBusy = "true";
    // If the answer is slow, what is said of the state before must not stand beside it.
    const slow = setTimeout(() => {
      panel.complain([]);
      if (this.shown.mode !== state.values.mode) byId("status").textContent = "";
    }, SLOW);
    signal.addEventListener("abort", () => clearTimeout(slow));
    let failure;
    try {
      await this.#judge(signal);
      await this.#fit(signal);
      await this.#judge(signal); // a fit may add options, such as how letters are joined
      const complaints = await this.#fetchAndPresent(signal).catch(async (error) => {
        if (error.option !== "keys") throw error;
        state.keepKeysForTiles();
        return [error, ...(await this.#fetchAndPresent(signal))];
      });
      clearTimeout(slow);
      panel.complain(complaints);
    } catch (thrown) {
      const error = /** @type {RequestFailure} */ (thrown);
      const failures = await allFailures(error, state.table, "page/view", state.stageQuery, {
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

  /**
   * Ask which options go together, unless that is known already.
   * @param {AbortSignal} signal
   */
  async #judge(signal) {
    const query = this.state.unjudged;
    if (!query) return;
    const verdict = await ask("page/needs", query, { signal });
    signal.throwIfAborted();
    this.state.useVerdict(query, verdict);
    this.showState();
  }

  /**
   * Have the server size the outline, unless that is known already.
   * @param {AbortSignal} signal
   */
  async #fit(signal) {
    const { state } = this;
    const { unfitted, fitQuery, baseSize } = state.draft;
    if (!unfitted) return;
    const count = String(baseSize ? baseSize.width * baseSize.height : USUAL_CELLS);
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
    const { stageQuery, table, isScene } = this.state;
    if (isScene) return without(stageQuery, ["solution"]); // its paths bend round its characters
    const bearing = [...table.activities, stageQuery.style === "organic" && "style"];
    return { ...this.state.query(), ...only(stageQuery, bearing) };
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<RequestFailure[]>} the faults that did not stop the maze from being shown
   */
  async #fetchAndPresent(signal) {
    const { state } = this;
    const { mode } = state.values;
    const [view, cells, steps, rival] = await Promise.all([
      this.#loadView(state.stageQuery, signal),
      mode ? this.#loadCells(this.#boardQuery, signal) : null,
      mode === "watch"
        ? this.#loadSteps(this.#stepsQuery(state.query(), state.solver), signal)
        : null,
      state.versus ? this.#loadRival(state.versus, signal) : null,
    ]);
    signal.throwIfAborted();
    if (view.lost_end) {
      // Ends that a new shape has no cells for wait quietly. A typed number may be a mistake.
      const wasTyped = [null, "width", "height", ...OWN_ENDS].includes(state.lastChanged);
      state.loseEnds();
      await this.#judge(signal);
      await this.#fetchAndPresent(signal);
      this.showState();
      return wasTyped ? [new Refusal(view.lost_end)] : [];
    }
    // A stroke under way will ask for its own picture when it ends.
    if (!this.shown.controller?.dragging) this.#present(view, cells, steps, rival);
    notify("warning", view.warning);
    return [];
  }

  /**
   * @param {Options} query
   * @param {string} [solver]
   */
  #stepsQuery(query, solver) {
    return solver ? { ...query, solver } : without(query, this.state.needingEnds);
  }

  /**
   * Fetch the second of two that run side by side. It does without the options that it cannot take.
   * @param {string} name
   * @param {AbortSignal} signal
   * @returns {Promise<Rival>}
   */
  async #loadRival(name, signal) {
    const { state } = this;
    const { solver, ...changes } = optionsFor(name);
    const asked = needsQuery(state.table, nonEmpty({ ...state.query(), ...changes }));
    const { unmet } = await ask("page/needs", asked, { signal });
    /** @param {Options} query */
    const own = (query) => nonEmpty({ ...without(query, Object.keys(unmet)), ...changes });
    const query = own(state.query());
    const [view, board, steps] = await Promise.all([
      ask("page/view", own(state.stageQuery), { signal }),
      ask("page/board", own(this.#boardQuery), { signal }),
      ask(solver ? "page/search" : "page/steps", this.#stepsQuery(query, solver), { signal }),
    ]);
    return { view, cells: new Cells(board), steps, options: nonEmpty({ ...query, solver }) };
  }

  /**
   * Put a picture on the second stage, or take that out of the page.
   * @param {Rival | null} rival
   */
  #showRival(rival) {
    const { root, layers } = this.rivalStage;
    byId("rival-side").hidden = !rival;
    root.replaceChildren(...(rival ? [layers] : []));
    if (rival) this.rivalStage.show(parseSvg(rival.view.svg), rival.view.frame);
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
    this.#showRival(null);
    this.stage.use({});
    this.stage.onView = () => {};
    this.shown = { view: this.shown.view, mode: null };
  }

  /**
   * Clear the stage, and return what to tell someone who asks for a file now.
   * @param {AbortSignal} signal
   */
  async #invitePhoto(signal) {
    this.#stop();
    this.printer.follow(null);
    this.panel.complain([]);
    notify("warning");
    byId("status").textContent = "";
    this.stage.root.classList.add("stale");
    this.stage.root.ariaBusy = null;
    // If this fails, it is asked again with the photo, and the failure is shown then.
    await this.#judge(signal).catch(() => {});
    return new Refusal({ error: "there is no photo", page: inEachLanguage("photo.none") });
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

  /**
   * @param {View} view
   * @param {Cells | null} cells
   * @param {Steps | null} steps
   * @param {Rival | null} rival
   */
  #present(view, cells, steps, rival) {
    const { state, stage, shown } = this;
    const { mode } = state.values;
    const key = JSON.stringify([
      mode,
      state.solver,
      rival && contenderOf(rival.options),
      without(this.#boardQuery, ["ends"]),
      view.ends,
    ]);
    const carriesOn = key === shown.key; // a game or an animation survives a change of look
    if (!carriesOn) {
      this.#stop();
      if (mode !== shown.mode && mode !== "paint") stage.fit();
    }
    this.#showRival(rival);
    if (view !== shown.view) {
      stage.show(parseSvg(view.svg), view.frame);
      stage.root.dataset.id = view.id ?? "";
      markEnds(stage, view, Boolean(state.values.mask_text));
      speak(state.values.lang);
    }
    this.panel.describe(view);
    if (carriesOn) shown.controller?.draw();
    const controller = carriesOn ? shown.controller : this.#startMode(view, cells, steps, rival);
    this.shown = { mode, key, view, controller };
  }

  /**
   * @param {View} view
   * @param {Cells | null} cells
   * @param {Steps | null} steps
   * @param {Rival | null} rival
   * @returns {Controller}
   */
  #startMode(view, cells, steps, rival) {
    const { state, stage, change } = this;
    const { mode, cells: painted, invert_mask } = state.values;
    const query = state.query();
    if (mode === "watch" && cells && steps) {
      // A labyrinth and a symmetry are explained in the algorithm's place.
      const pattern = query.labyrinth ? "labyrinth" : query.symmetry;
      const options = nonEmpty({ ...query, solver: state.solver, pattern });
      const sides = [{ stage, cells, steps, options }];
      if (rival) sides.push({ ...rival, stage: this.rivalStage });
      return new Watch(sides);
    }
    if (mode === "play" && cells) {
      const key = JSON.stringify([
        without(query, state.needingEnds),
        view.ends,
        cells.board.items,
        cells.board.rule,
      ]);
      const game = new Game(cells.board, key === this.#played.key ? this.#played.game : undefined);
      this.#played = { key, game };
      return new Play(stage, game);
    }
    if (mode === "paint" && cells) {
      /** @param {string} cells */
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
