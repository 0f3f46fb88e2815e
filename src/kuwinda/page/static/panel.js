// The controls beside the maze: which are shown, what they say, and which are at fault.
import { Field } from "./controls.js";
import { byId } from "./dom.js";
import { notify } from "./notices.js";
import { PICTURES, Picker } from "./pickers.js";
import { worded } from "./server.js";
import { COLORS } from "./state.js";
import { inEachLanguage, say } from "./strings.js";

const STAGE_COLORS = { wall_color: "ink", solution_color: "solution", background: "sheet" };

const brightness = (color) =>
  [0.3, 0.59, 0.11].reduce(
    (sum, share, n) => sum + share * parseInt(color.substr(1 + 2 * n, 2), 16),
    0,
  );

/** Put each control in the home that names it, or else in the one that says "*". */
export function house(controls, attribute) {
  const homes = [...document.querySelectorAll(`[${attribute}]`)];
  const namesIn = (home) => home.getAttribute(attribute).split(" ");
  const rest = [...controls.keys()].filter((name) => !homes.flatMap(namesIn).includes(name));
  for (const home of homes) {
    const names = namesIn(home).flatMap((name) => (name === "*" ? rest : name));
    home.append(...names.map((name) => controls.get(name).node));
  }
}

export class Panel {
  controls = new Map();

  /** `change` gets changes to the state, and whether they amend the last. */
  constructor(state, stage, change) {
    Object.assign(this, { state, stage });
    for (const option of state.table.maze) {
      const { name, kind } = option;
      if (kind === "hidden" || name === "language") continue;
      const changed = (text, amends) =>
        change({ ...this.#alongWith(name, text), [name]: text }, amends);
      this.controls.set(name, new (name in PICTURES ? Picker : Field)(option, changed));
    }
    house(this.controls, "data-options");
  }

  #alongWith(name, text) {
    if (name === "mask" && !text) return { mask_text: "", cells: "" };
    // In the dark the usual colours are not black on white, and the others must stay as they look.
    if (COLORS.includes(name) && !this.stage.frame?.colors && this.stage.color("ink") !== "#000000")
      return this.#colorsOnStage();
  }

  #colorsOnStage() {
    return Object.fromEntries(COLORS.map((name) => [name, this.stage.color(STAGE_COLORS[name])]));
  }

  /** `upload` is the picture that the shape came from, if any. */
  show(upload) {
    const { state } = this;
    const { values, unused } = state;
    const mode = values.mode ?? "";
    const shown = {
      ...values,
      ...(state.hasEnds && { ends: "true" }),
      ...((values.cells || values.mask_text) && { mask: "own" }),
      ...upload?.implied,
    };
    for (const [name, control] of this.controls) {
      if (!COLORS.includes(name)) control.value = shown[name];
      control.node.hidden = unused.includes(name) || (name === "mask_pixels" && !upload);
    }
    const { label, unit } = this.controls.get("width");
    label.dataset.text = state.isRound ? "option.rings" : "option.width";
    unit.dataset.text = state.isRound ? "unit.rings" : "unit.cells";
    for (const button of document.querySelectorAll("button[data-mode]")) {
      button.ariaPressed = button.dataset.mode === mode;
      button.hidden = Boolean(values.maze) && ["watch", "paint"].includes(button.dataset.mode);
    }
    for (const node of document.querySelectorAll("[data-in]"))
      node.hidden = node.dataset.in !== mode;
    for (const node of document.querySelectorAll("[data-not-in]"))
      node.hidden = node.dataset.notIn === mode;
    for (const section of document.querySelectorAll("#making > details"))
      section.hidden = !section.querySelector(".field:not([hidden])");
    byId("upload").parentNode.hidden = Boolean(values.maze);
  }

  /** Show what the empty boxes stand for, and the colours, in the picture that is on the stage. */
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
    };
    for (const [name, text] of Object.entries(placeholders))
      this.controls.get(name).placeholder = String(text);
    for (const [name, color] of Object.entries(this.#colorsOnStage()))
      this.controls.get(name).value = color;
    const contrast = Math.abs(
      brightness(this.stage.color("ink")) - brightness(this.stage.color("sheet")),
    );
    notify("color-note", contrast < 40 && inEachLanguage("colors.alike"));
  }

  /** Show all these failures, each with its control if it has one, and no others. */
  complain(failures) {
    for (const [name, control] of this.controls) {
      const failure = failures.find(({ option }) => option === name);
      control.complain(failure && worded(failure));
    }
    notify("problem", ...failures.filter(({ option }) => !this.controls.has(option)).map(worded));
  }

  release() {
    for (const control of this.controls.values()) control.release();
  }
}
