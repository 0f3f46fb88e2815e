// Keeps the controls, the URL and the picture in step.
import { Book } from "./book.js";
import { Cells } from "./cells.js";
import { byId } from "./dom.js";
import { offerDownloads, refreshDownloads } from "./downloads.js";
import { Game } from "./game.js";
import { Make } from "./make.js";
import { notify } from "./notices.js";
import { Paint } from "./paint.js";
import { Panel } from "./panel.js";
import { Play } from "./play.js";
import { Refusal, allFailures, ask, worded } from "./server.js";
import { Solver } from "./solve.js";
import { Stage } from "./stage.js";
import { offerStarts } from "./starts.js";
import { State, freshSeed, replacesShape, without } from "./state.js";
import { offerLanguages, rememberLanguage, speak } from "./strings.js";
import { Upload } from "./upload.js";
import { Watch } from "./watch.js";

const LANGUAGES = ["en", "sw"];

const [table, ...strings] = await Promise.all([
  ask("page/options"),
  ...LANGUAGES.map((code) => ask(`static/strings/${code}.json`)),
]);
offerLanguages(
  Object.fromEntries(LANGUAGES.map((code, index) => [code, strings[index]])),
  byId("language"),
);
const state = new State(table);
const stage = new Stage(byId("stage"), byId("zoom"));
const panel = new Panel(state, stage, change);
const book = new Book(state);
const solver = new Solver(
  stage,
  () => change({ mode: "solve" }),
  (options) => change({ ...options, mode: "" }),
);

let shown = {}; // what is on the stage: its `mode`, `key`, `view` and `activity`
let played = {}; // the last `game`, and the `key` of its maze
let pending = new AbortController();
let fitting = new AbortController();
let upload = null;

function change(changes, amends) {
  const painted = "cells" in changes;
  if (replacesShape(changes)) useUpload(null);
  if (changes.mask_text || changes.reveal_text) return fitWord(changes, amends);
  if (replacesShape(changes) || "mask_text" in changes) fitting.abort();
  if (upload && Upload.isMovedBy(changes)) layUpload(changes);
  else if (state.change(changes, amends) || painted)
    refresh(); // a stroke may have held a picture back
  else showState();
}

function startAfresh(options) {
  useUpload(null);
  fitting.abort();
  panel.release();
  state.startAfresh(options);
  if (!options.mask_text) return refresh();
  fitWord({ mask_text: options.mask_text }, true);
  showState();
  byId("shape").open = true;
  byId("option-mask_text").focus();
  byId("option-mask_text").select();
}

/** The server picks a word's line breaks and size, and the way of the paper, to suit a pencil. */
async function fitWord(changes, amends) {
  const { values } = state;
  const [[name, text]] = Object.entries(changes);
  fitting.abort();
  if (values.width && text === values[name]?.replaceAll("\n", " ")) return refresh();
  const { signal } = (fitting = new AbortController());
  const { grid = "", page = "", page_margin = "" } = values;
  const sent = { ...changes, grid: changes.reveal_text ? "" : grid, page, page_margin };
  stage.root.ariaBusy = "true";
  const fit = await ask("page/word", sent, { signal }).catch(() => changes); // `refresh` says why
  if (signal.aborted) return;
  const joined = changes.mask_text && !values.mask_text && !values.islands;
  state.change({ ...fit, height: "", ...(joined && { islands: "baseline" }) }, amends);
  refresh();
}

function useUpload(next) {
  upload?.cancel();
  upload = next;
  notify("upload-note");
}

async function layUpload(changes) {
  stage.root.ariaBusy = "true";
  try {
    await upload.lay(changes);
    refresh();
  } catch (error) {
    if (error.name === "AbortError") return;
    // One that was never laid is dropped, or else every change of size would fail on it again.
    if (!upload.laid) useUpload(Upload.behind(state.values.cells));
    stage.root.ariaBusy = null;
    if (["width", "height"].includes(error.option)) return panel.complain([error]);
    showState();
    notify("upload-note", worded(error));
  }
}

function showState() {
  stage.root.dataset.mode = state.values.mode ?? "";
  panel.show(upload);
  byId("language").value = state.language = speak(state.values.lang);
  refreshDownloads(state);
  book.refresh();
  if (state.values.mode !== "solve" && !state.values.maze) notify("solve-note");
}

/** Remembers its last answer, since most changes leave the cells as they were. */
function remembered(path, wrap = (answer) => answer) {
  let last = {};
  return async (query, signal) => {
    const key = JSON.stringify(query);
    if (last.key !== key) last = { key, answer: wrap(await ask(path, query, { signal })) };
    return last.answer;
  };
}
const loadView = remembered("page/view");
const loadCells = remembered("page/board", (board) => new Cells(board));
const loadSteps = remembered("page/steps");

async function refresh() {
  showState();
  notify("download-note");
  pending.abort(); // so that no older answer can arrive after a newer one
  const { signal } = (pending = new AbortController());
  const { mode } = state.values;
  if (mode === "solve") return presentSolver();
  stage.root.ariaBusy = "true";
  const [query, viewQuery] = [state.stageQuery(), state.stageQuery("svg")];
  try {
    const [view, cells, steps] = await Promise.all([
      loadView(viewQuery, signal),
      mode && loadCells(query, signal),
      mode === "watch" && loadSteps(query, signal),
    ]);
    if (signal.aborted) return;
    // A stroke under way will ask for its own picture when it ends.
    if (!shown.activity?.dragging) present(view, cells, steps);
    if (mode !== "watch") state.endsAreLost = Boolean(view.lost_end);
    if (view.lost_end && state.forgetLostEnds()) return refresh();
    panel.complain(view.lost_end ? [new Refusal(view.lost_end)] : []);
    notify("warning", view.warning ?? upload?.warning);
    stage.root.classList.remove("stale");
  } catch (error) {
    const failures = await allFailures(error, table.maze, "page/view", viewQuery, { signal });
    if (signal.aborted) return;
    panel.complain(failures);
    notify("warning");
    stage.root.classList.add("stale");
    if (shown.mode === mode) shown.activity?.draw();
    else byId("status").textContent = "";
  }
  if (!upload?.busy) stage.root.ariaBusy = null;
}

function presentSolver() {
  shown.activity?.stop();
  stage.onView = () => {};
  shown = { mode: "solve", activity: solver.start() };
  panel.complain([]);
  notify("warning");
  stage.root.classList.remove("stale");
}

function present(view, cells, steps) {
  const { mode } = state.values;
  const key = JSON.stringify([mode, state.stageQuery()]);
  const carriesOn = key === shown.key; // a game or an animation survives a change of look
  if (!carriesOn) {
    shown.activity?.stop();
    stage.onView = () => {};
    if (mode !== shown.mode && mode !== "paint") stage.fit();
  }
  if (view !== shown.view) {
    const picture = new DOMParser().parseFromString(view.svg, "image/svg+xml").documentElement;
    stage.show(picture, view.frame);
    stage.root.dataset.id = view.id ?? "";
  }
  panel.describe(view);
  if (carriesOn) shown.activity.draw();
  const activity = carriesOn ? shown.activity : startActivity(view, cells, steps);
  shown = { mode, key, view, activity };
}

function startActivity(view, cells, steps) {
  const { mode, cells: painted, invert_mask } = state.values;
  const query = state.stageQuery();
  if (mode === "watch") return new Watch(stage, cells, steps, query);
  if (mode === "play") {
    const key = JSON.stringify([without(query, ["ends", "start", "finish"]), view.ends]);
    if (key !== played.key) played = { key, game: new Game(cells) };
    return new Play(stage, played.game);
  }
  if (mode === "paint") {
    const { width, height } = view;
    const size = state.isRound
      ? { width: `${height}` }
      : { width: `${width}`, height: `${height}` };
    const done = (cells) => change({ cells, ...size });
    return new Paint(stage, cells, view, invert_mask ? null : painted, done);
  }
  const cellsToClick = () => loadCells(query).catch((error) => panel.complain([error]));
  return new Make(stage, view, cellsToClick, change);
}

offerStarts(table.starts, (options) => startAfresh({ ...state.paper, ...options }));
offerDownloads(state, stage);
byId("language").onchange = (event) =>
  change({ lang: rememberLanguage(event.target.value) ?? event.target.value });
byId("new").onclick = () => {
  panel.controls.get("seed").release();
  change({ seed: freshSeed(), maze: "" });
};
byId("reset").onclick = () => startAfresh({});
byId("upload").onchange = ({ target }) => {
  const [file] = target.files;
  if (!file) return;
  useUpload(new Upload(file, state));
  layUpload({ width: "" });
  target.value = "";
};
for (const button of document.querySelectorAll("button[data-mode]")) {
  button.onclick = () => {
    const { mode } = button.dataset;
    change({ mode: mode === "paint" && state.values.mode === mode ? "" : mode });
    if (mode !== "paint") byId("panel").scrollTop = 0;
    if (["play", "paint"].includes(mode)) stage.root.focus();
  };
}
addEventListener("popstate", () => {
  fitting.abort();
  panel.release();
  state.read();
  useUpload(Upload.behind(state.values.cells));
  refresh();
});
matchMedia("(prefers-color-scheme: dark)").onchange = () => {
  stage.onView();
  if (shown.view) panel.describe(shown.view);
};
refresh();
