// Builds the page, and passes each thing that the user does to the state.
import { Book } from "./book.js";
import { isClassList } from "./class-list.js";
import { byId } from "../game/dom.js";
import { offerDownloads, refreshDownloads } from "./downloads.js";
import { offerKinds } from "./kinds.js";
import { notify } from "./notices.js";
import { Panel, all } from "./panel.js";
import { Photo } from "./photo.js";
import { Presenter } from "./presenter.js";
import { Printer } from "./printing.js";
import { ask, worded } from "./server.js";
import { Solver } from "./solve.js";
import { Stage } from "../game/stage.js";
import { offerContenders, showContenders } from "./contenders.js";
import { State, freshSeed, ownCells } from "./state.js";
import { inEachLanguage, offerLanguages, rememberLanguage, speak } from "../game/strings.js";
import { upload } from "./upload.js";

/** @import { Options, Table } from "./table.js" */

const LANGUAGES = ["en", "sw"];
const NO_OWN_ENDS = { start: "", finish: "", traced: "" };

/** @type {[Table, ...Record<string, string>[]]} */
const [table, ...strings] = await Promise.all([
  ask("page/options"),
  ...LANGUAGES.map((code) => ask(`static/strings/${code}.json`)),
]);
const languages = byId("language", HTMLSelectElement);
offerLanguages(
  Object.fromEntries(LANGUAGES.map((code, index) => [code, strings[index]])),
  languages,
);
const state = new State(table, window);
const stage = new Stage(byId("stage"), byId("zoom"));
const panel = new Panel(state, change);
const printer = new Printer(stage);
const book = new Book(state, settled);
const solver = new Solver(stage, change, table.photos);
const presenter = new Presenter({ state, stage, panel, printer, solver, change, showState });
const photo = new Photo(table.photo_limits, () => {
  forgetOldNews();
  presenter.refresh();
});
let uploading = new AbortController();

/**
 * @param {Options} changes
 * @param {boolean} [amends]
 */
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
  languages.value = state.language = speak(state.values.lang);
  panel.show();
  showContenders(state);
  refreshDownloads(state);
  byId("photo").hidden = !state.isPhoto;
  byId("book").hidden = state.isPhoto;
  if (!state.isPhoto) book.refresh();
}

/** Wait until the stage shows all that has been typed. */
function settled() {
  panel.flush();
  return presenter.settled();
}

/**
 * Move to other choices altogether.
 * @param {() => void} load
 */
function replaceState(load) {
  uploading.abort();
  panel.release();
  load();
  forgetOldNews();
  presenter.refresh();
}

/** @param {string} kind */
function chooseKind(kind) {
  let isNew = false;
  if (kind !== state.kind) replaceState(() => (isNew = state.chooseKind(kind)));
  // In a game the letter keys are moves, and must not land in a box.
  if (state.values.mode === "play") return stage.root.focus();
  const first = state.isPhoto ? byId("photo") : byId("own-fields").firstElementChild;
  first?.scrollIntoView({ block: "nearest" });
  if (isNew) panel.selectSample();
}

/** @param {File} file */
async function useAsShape(file) {
  uploading.abort();
  const { signal } = (uploading = new AbortController());
  const { grid } = state.query();
  byId("upload-button").ariaBusy = "true";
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
  byId("upload-button").ariaBusy = null;
}

/** The changes that put away a maze that was read from a file. */
const leaveFile = () => ({ maze: "", ...NO_OWN_ENDS });

/**
 * A dropped or pasted file is a maze in Solve, and elsewhere a photo, a class list or a shape.
 * @param {File} file
 * @param {EventTarget | null} [target]
 */
function takeFile(file, target) {
  if (state.values.mode === "solve") return solver.open(file);
  if (state.isPhoto) return photo.open(file);
  if (!isClassList(file, target)) return useAsShape(file);
  if (state.values.maze) change(leaveFile());
  return book.useClassList(file);
}

/** @type {(target: EventTarget | null, ...types: string[]) => boolean} */
const isOfType = (target, ...types) =>
  Boolean(target && "type" in target && types.includes(String(target.type)));

offerContenders(state, change);
offerKinds(Object.keys(table.kinds), chooseKind);
offerDownloads(state, stage, printer, settled);
languages.onchange = () => change({ lang: rememberLanguage(languages.value) ?? languages.value });
byId("new").onclick = () => {
  panel.controls.get("seed")?.release();
  change({ seed: freshSeed(), ...(state.values.maze && leaveFile()) });
};
byId("reset").onclick = () =>
  replaceState(() => {
    state.reset();
    book.reset();
  });
byId("forget-ends").onclick = () => change(NO_OWN_ENDS);
for (const input of ["upload", "maze-file", "first-photo", "photo-file"].map((id) =>
  byId(id, HTMLInputElement),
)) {
  input.onchange = () => {
    if (input.files?.length) takeFile(input.files[0]);
    input.value = "";
  };
}
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file || isOfType(event.target, "file")) return;
  event.preventDefault();
  takeFile(file, event.target);
});
addEventListener("paste", ({ target, clipboardData }) => {
  const file = clipboardData?.files[0];
  if (file && !isOfType(target, "text", "textarea")) takeFile(file);
});
for (const button of all("button[data-mode]")) {
  button.onclick = () => {
    const { mode = "" } = button.dataset;
    if (mode === "play" && solver.isUnplayable)
      return notify("solve-note", inEachLanguage("solve.unplayable"));
    change({ mode: mode === "paint" && state.values.mode === mode ? "" : mode });
    if (mode !== "paint") byId("panel").scrollTop = 0;
    if (["play", "paint"].includes(mode)) stage.root.focus();
  };
}
addEventListener("popstate", () => replaceState(() => state.read()));
matchMedia("(prefers-color-scheme: dark)").onchange = () => {
  stage.onView();
  presenter.rivalStage.onView();
};

// A reload loses a photo, but not the maze that was read from it.
if (state.values.mode === "solve" && state.values.maze) state.change({ mode: "" });
presenter.refresh();
