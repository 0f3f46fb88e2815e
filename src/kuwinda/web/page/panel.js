// The controls beside the maze: which are shown, what they say, and which are at fault.
import { choiceName, Field } from "./controls.js";
import { byId } from "../game/dom.js";
import { printableDpi } from "./downloads.js";
import { notify } from "./notices.js";
import { PICTURES, Picker } from "./pickers.js";
import { addSearch } from "./search.js";
import { worded } from "./server.js";
import { COLORS } from "./state.js";
import { inEachLanguage, say } from "../game/strings.js";
import { isUploaded } from "./upload.js";

const OWN_MASKS = ["cells", "mask_text"]; // what the tile "Your own" stands for

const brightness = (color) =>
  [0.3, 0.59, 0.11].reduce(
    (sum, share, n) => sum + share * parseInt(color.substr(1 + 2 * n, 2), 16),
    0,
  );
const cleared = (names) => Object.fromEntries(names.map((name) => [name, ""]));

/** Put each control in the element whose attribute names it, or else in the one that says "*". */
export function placeControls(controls, attribute, groups = {}) {
  const homes = [...document.querySelectorAll(`[${attribute}]`)];
  const namesIn = (home) =>
    home
      .getAttribute(attribute)
      .split(" ")
      .flatMap((name) => groups[name] ?? name);
  const rest = [...controls.keys()].filter((name) => !homes.flatMap(namesIn).includes(name));
  for (const home of homes) {
    const names = namesIn(home).flatMap((name) => (name === "*" ? rest : name));
    home.append(...names.map((name) => controls.get(name).node));
  }
}

/** Mark the controls that failures name, and no others. Returns the failures that name none. */
export function markFailures(controls, failures) {
  for (const [name, control] of controls) {
    const failure = failures.find(({ option }) => option === name);
    control.complain(failure && worded(failure));
  }
  return failures.filter(({ option }) => !controls.has(option));
}

export class Panel {
  controls = new Map();

  /** `change` gets changes to the state, and whether they amend the last. */
  constructor(state, stage, change) {
    Object.assign(this, { state, stage });
    for (const option of state.table.maze) {
      const { name, kind } = option;
      if (kind === "hidden" || name === "language") continue;
      const changed = (text, amends) => change(this.#changesFor(name, text), amends);
      this.controls.set(name, new (name in PICTURES ? Picker : Field)(option, changed));
    }
    addSearch(this.controls.get("picture"), state.table.subjects);
    placeControls(this.controls, "data-options", { activities: state.table.activities });
  }

  /** A picker's "None" also clears what its "Your own" tile stands for. */
  #changesFor(name, text) {
    const { values, table, rows } = this.state;
    const shapes = table.masks.filter((one) => one !== "picture");
    if (name === "mask" && !text)
      return cleared([...shapes, ...(values.reveal === "own" ? ["reveal"] : [])]);
    if (name === "mask" && text === "own") return this.state.choices.latestOf(OWN_MASKS);
    if (name === "theme" && !text) return cleared([name, ...COLORS.filter((one) => values[one])]);
    const isUsual = COLORS.includes(name) && !values.theme && text === rows.get(name).default;
    return { [name]: isUsual ? "" : text };
  }

  show() {
    const { state } = this;
    const { values, unused, shown } = state;
    const mode = values.mode ?? "";
    this.controls.get("mask").keepsOwn = Boolean(state.choices.latestOf(OWN_MASKS));
    for (const [name, control] of this.controls) {
      if (!COLORS.includes(name)) control.value = shown[name];
      const needsFile = name === "mask_pixels" && !isUploaded(shown.cells);
      control.node.hidden = unused.includes(name) || needsFile;
    }
    const { label, unit } = this.controls.get("width");
    label.textContent = say((label.dataset.text = state.isRound ? "option.rings" : "option.width"));
    unit.textContent = say((unit.dataset.text = state.isRound ? "unit.rings" : "unit.cells"));
    for (const button of document.querySelectorAll("button[data-mode]")) {
      button.ariaPressed = button.dataset.mode === mode;
      button.hidden = Boolean(values.maze) && ["watch", "paint"].includes(button.dataset.mode);
    }
    for (const node of document.querySelectorAll("[data-in]"))
      node.hidden = node.dataset.in !== mode;
    for (const node of document.querySelectorAll("[data-not-in]"))
      node.hidden = node.dataset.notIn === mode;
    byId("run").textContent ||= say("watch.play");
    byId("designed").hidden = !state.isDesigned;
    byId("forget-ends").hidden = Boolean(mode || values.maze) || !(shown.start || shown.finish);
    for (const section of document.querySelectorAll("#making > details"))
      section.hidden = !section.querySelector(".field:not([hidden]), #designed:not([hidden])");
    byId("upload").parentNode.hidden = Boolean(values.maze);
  }

  /** Show what the empty boxes stand for, and the colours that the maze is printed in. */
  describe(view) {
    const { state } = this;
    const placeholders = {
      width: state.isRound ? view.height : view.width,
      height: view.height,
      seed: state.values.seed,
      wall_width: Number(view.wall_width.toFixed(2)),
      margin: Number(view.margin.toFixed(2)),
      max_walk: say("option.no_limit"),
      start: view.ends?.[0] ?? "",
      finish: view.ends?.[1] ?? "",
      dpi: printableDpi(view.frame),
    };
    for (const [name, text] of Object.entries(placeholders))
      this.controls.get(name).placeholder = String(text);
    for (const entry of this.controls.get("level").input.options) {
      const isMoved = view.has_moved_ends && entry.value && entry.value === state.values.level;
      const key = isMoved ? "level.moved" : choiceName("level", entry.value)["data-text"];
      entry.textContent = say((entry.dataset.text = key), {}, entry.value);
    }
    const colorOf = (name) => view.frame.colors?.[name] ?? state.rows.get(name).default;
    for (const name of COLORS) this.controls.get(name).value = colorOf(name);
    const contrast = Math.abs(
      brightness(colorOf("wall_color")) - brightness(colorOf("background")),
    );
    notify("color-note", contrast < 40 && inEachLanguage("colors.alike"));
  }

  /** Show all these failures, each with its control if it has one, and no others. */
  complain(failures) {
    notify("problem", ...markFailures(this.controls, failures).map(worded));
  }

  /** Send what has been typed, without waiting for a pause. */
  flush() {
    for (const control of this.controls.values()) control.flush();
  }

  release() {
    for (const control of this.controls.values()) control.release();
  }
}
