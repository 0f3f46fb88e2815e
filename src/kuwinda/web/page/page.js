// Builds the page, and passes each thing that the user does to the state.
import { Book } from "./book.js";
import { isClassList } from "./class-list.js";
import { byId } from "../game/dom.js";
import { offerDownloads, refreshDownloads } from "./downloads.js";
import { notify } from "./notices.js";
import { Panel } from "./panel.js";
import { Presenter } from "./presenter.js";
import { Printer } from "./printing.js";
import { ask, worded } from "./server.js";
import { Solver } from "./solve.js";
import { Stage } from "../game/stage.js";
import { offerStarts } from "./starts.js";
import { State, freshSeed, ownCells } from "./state.js";
import { inEachLanguage, offerLanguages, rememberLanguage, speak } from "../game/strings.js";
import { upload } from "./upload.js";

const LANGUAGES = ["en", "sw"];
const NO_OWN_ENDS = { start: "", finish: "", traced: "" };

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
const printer = new Printer(stage);
const book = new Book(state, settled);
const solver = new Solver(stage, change, table.photos);
const presenter = new Presenter({ state, stage, panel, printer, solver, change, showState });
let uploading = new AbortController();

function change(changes, amends) {
  if ([...table.masks, ...table.figures].some((name) => name in changes)) uploading.abort();
  if (!state.change(changes, amends)) return showState();
  if (!("lang" in changes)) forgetOldNews();
  presenter.refresh();
}

/** Clear the messages about what was done before. */
function forgetOldNews() {
  notify("upload-note");
  notify("solve-note");
}

function showState() {
  stage.root.dataset.mode = state.values.mode ?? "";
  byId("language").value = state.language = speak(state.values.lang);
  panel.show();
  refreshDownloads(state);
  book.refresh();
}

/** Wait until the stage shows all that has been typed. */
function settled() {
  panel.flush();
  return presenter.settled();
}

/** Move to other choices altogether, by `load`. */
function replaceState(load) {
  uploading.abort();
  panel.release();
  load();
  forgetOldNews();
  presenter.refresh();
}

function startAfresh(options) {
  replaceState(() => state.startAfresh(options));
  // Its words are only a sample, so they are ready to be typed over.
  const name = ["mask_text", "trail", "quiz"].find((each) => options[each]);
  if (!name) return;
  const box = byId(`option-${name}`);
  box.closest("details").open = true;
  box.focus();
  box.select();
}

async function useAsShape(file) {
  uploading.abort();
  const { signal } = (uploading = new AbortController());
  const { grid } = state.query();
  byId("upload").parentNode.ariaBusy = "true";
  try {
    const { fit, warning } = await upload(file, grid, signal);
    panel.release();
    state.change({ ...ownCells(fit.cells), ...(state.values.maze && leaveFile()) });
    if (state.query().grid === grid) state.useFit(fit);
    forgetOldNews();
    notify("upload-note", warning);
    presenter.refresh();
  } catch (error) {
    if (!signal.aborted) notify("upload-note", worded(error));
  }
  byId("upload").parentNode.ariaBusy = null;
}

/** The changes that put away a maze that was read from a file. */
const leaveFile = () => ({ maze: "", ...NO_OWN_ENDS });

/** A dropped or pasted file is a maze in Solve, and elsewhere a class list or a shape. */
function takeFile(file, target) {
  if (state.values.mode === "solve") return solver.open(file);
  if (!isClassList(file, target)) return useAsShape(file);
  if (state.values.maze) change(leaveFile());
  return book.useClassList(file);
}

offerStarts(table.starts, (options) => startAfresh({ ...state.paper, ...options }));
offerDownloads(state, stage, printer, settled);
byId("language").onchange = (event) =>
  change({ lang: rememberLanguage(event.target.value) ?? event.target.value });
byId("new").onclick = () => {
  panel.controls.get("seed").release();
  change({ seed: freshSeed(), ...(state.values.maze && leaveFile()) });
};
byId("reset").onclick = () => startAfresh({});
byId("forget-ends").onclick = () => change(NO_OWN_ENDS);
for (const input of [byId("upload"), byId("maze-file")]) {
  input.onchange = () => {
    if (input.files.length) takeFile(input.files[0]);
    input.value = "";
  };
}
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (event.target.type === "file" || !event.dataTransfer.files.length) return;
  event.preventDefault();
  takeFile(event.dataTransfer.files[0], event.target);
});
addEventListener("paste", ({ target, clipboardData: { files } }) => {
  const isTyping = target.type === "text" || target.type === "textarea";
  if (files.length && !isTyping) takeFile(files[0]);
});
for (const button of document.querySelectorAll("button[data-mode]")) {
  button.onclick = () => {
    const { mode } = button.dataset;
    if (mode === "play" && solver.isUnplayable)
      return notify("solve-note", inEachLanguage("solve.unplayable"));
    change({ mode: mode === "paint" && state.values.mode === mode ? "" : mode });
    if (mode !== "paint") byId("panel").scrollTop = 0;
    if (["play", "paint"].includes(mode)) stage.root.focus();
  };
}
addEventListener("popstate", () => replaceState(() => state.read()));
matchMedia("(prefers-color-scheme: dark)").onchange = () => stage.onView();

// A reload loses a photo, but not the maze that was read from it.
if (state.values.mode === "solve" && state.values.maze) state.change({ mode: "" });
presenter.refresh();
