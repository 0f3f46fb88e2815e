// The controls beside the maze: where each is, which are shown, what they say, and which are at fault.
import { controlFor } from "./composite.js";
import { choiceName } from "./controls.js";
import { byId, element } from "../game/dom.js";
import { printableDpi } from "./downloads.js";
import { markKind } from "./kinds.js";
import { notify } from "./notices.js";
import { Picker } from "./pickers.js";
import { addSearch } from "./search.js";
import { worded } from "./server.js";
import { COLORS } from "./state.js";
import { inEachLanguage, say } from "../game/strings.js";
import { isUploaded } from "./upload.js";

/** @import { Worded } from "../game/strings.js" */
/** @import { Composite } from "./composite.js" */
/** @import { Changed, Control, Field } from "./controls.js" */
/** @import { RequestFailure } from "./server.js" */
/** @import { SetAside, State } from "./state.js" */
/** @import { Options, View } from "./table.js" */

const OWN_MASKS = ["cells", "mask_text"]; // what the tile "Your own" stands for
const SCENE_THEMES = {
  "": { picture: "kind-scene", words: "scene.in_color" },
  ink: { picture: "to-color", words: "scene.to_color" },
};

/** @param {string} color */
const brightness = (color) =>
  [0.3, 0.59, 0.11].reduce(
    (sum, share, n) => sum + share * parseInt(color.slice(1 + 2 * n, 3 + 2 * n), 16),
    0,
  );

/** @param {string[]} names */
const cleared = (names) => Object.fromEntries(names.map((name) => [name, ""]));

/** @param {string} selector */
export const all = (selector) =>
  /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/**
 * Put each control in the first element whose attribute names it, or else in the one that names
 * its row's group as "@group", or else in the one that says "*".
 * @param {Map<string, Control>} controls
 * @param {string} attribute
 */
export function placeControls(controls, attribute) {
  const places = all(`[${attribute}]`).flatMap((home) =>
    (home.getAttribute(attribute) ?? "").split(" ").map((key) => ({ home, key })),
  );
  /** @param {Control} control */
  const placeOf = ({ option }) =>
    [option.name, `@${option.group}`, "*"]
      .map((wanted) => places.find(({ key }) => key === wanted))
      .find(Boolean);
  const placed = [...controls.values()].map((control) => ({ control, at: placeOf(control) }));
  for (const place of places)
    place.home.append(
      ...placed.filter(({ at }) => at === place).map(({ control }) => control.node),
    );
}

/**
 * Mark the controls that failures name, and no others. Returns the failures that name none.
 * @param {Map<string, Control>} controls
 * @param {RequestFailure[]} failures
 */
export function markFailures(controls, failures) {
  for (const [name, control] of controls) {
    const failure = failures.find(({ option }) => option === name);
    control.complain(failure && worded(failure));
  }
  return failures.filter(({ option }) => !controls.has(option ?? ""));
}

/**
 * Say in each language which choices are not in force, and why.
 * @param {SetAside[]} choices
 * @returns {Worded}
 */
function asideNote(choices) {
  /** @type {(choice: SetAside, code: string) => string} */
  const why = (choice, code) => {
    if ("reason" in choice) return choice.reason[code];
    const [name, other] = [choice.name, choice.other].map((one) =>
      say(`option.${one}`, {}, one, code),
    );
    return say(
      choice.other === "ends" ? "aside.no_ends" : "aside.replaced",
      { name, other },
      "",
      code,
    );
  };
  const notes = Object.keys(inEachLanguage("more")).map((code) => {
    const what = choices.map((choice) => why(choice, code)).join(". ");
    return [code, say("aside", { what }, "", code)];
  });
  return Object.fromEntries(notes);
}

export class Panel {
  /** @type {Map<string, Field | Composite | Picker>} */
  controls = new Map();
  #kind = ""; // whose controls are in place
  #searchClearers;

  /**
   * @param {State} state
   * @param {(changes: Options, amends?: boolean) => void} change
   */
  constructor(state, change) {
    this.state = state;
    const { maze, pickers, subjects } = state.table;
    for (const row of maze) {
      const { name, kind } = row;
      if (kind === "hidden" || name === "language") continue;
      /** @type {Changed} */
      const changed = (text, amends) => change(this.#changesFor(name, text), amends);
      const control = pickers[name]
        ? new Picker(row, changed, pickers[name])
        : controlFor(row, changed);
      this.controls.set(name, control);
    }
    this.#searchClearers = [
      addSearch(this.#picker("picture"), subjects),
      addSearch(this.#picker("reveal"), subjects, "reveal-"),
    ];
    this.#showKind();
    for (const section of all("#own, #more > details"))
      section.append(element("p", { class: "hint unused" }));
    // A list that is out of sight cannot be scrolled.
    for (const section of all("#more > details"))
      section.addEventListener("toggle", () => this.#showChoices(section));
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {Field} */ (this.controls.get(name));
  }

  /** @param {string} name */
  #picker(name) {
    return /** @type {Picker} */ (this.controls.get(name));
  }

  /** @param {HTMLElement} section */
  #showChoices(section) {
    for (const control of this.controls.values())
      if (control instanceof Picker && section.contains(control.node)) control.showChoice();
  }

  /**
   * A picker's "None" also clears what its "Your own" tile stands for.
   * @param {string} name
   * @param {string} text
   * @returns {Options}
   */
  #changesFor(name, text) {
    const { values, table, rows } = this.state;
    const shapes = table.masks.filter((one) => one !== "picture");
    if (name === "mask" && !text)
      return cleared([...shapes, ...(values.reveal === "own" ? ["reveal"] : [])]);
    if (name === "mask" && text === "own") return this.state.choices.latestOf(OWN_MASKS);
    if (name === "theme" && !text) return cleared([name, ...COLORS.filter((one) => values[one])]);
    const isUsual = COLORS.includes(name) && !values.theme && text === rows.get(name)?.default;
    return { [name]: isUsual ? "" : text };
  }

  show() {
    this.#showValues();
    this.#showKind();
    this.#showUnused();
    this.#showMode();
    const { newlySetAside } = this.state;
    notify("aside-note", newlySetAside.length > 0 && asideNote(newlySetAside));
  }

  #showValues() {
    const { shown, choices, isRound, mustHaveEnds, verdict } = this.state;
    this.#picker("mask").keepsOwn = Object.keys(choices.latestOf(OWN_MASKS)).length > 0;
    this.#picker("theme").narrowTo(this.state.isScene ? SCENE_THEMES : undefined);
    if (mustHaveEnds) shown.ends = "true";
    for (const [name, control] of this.controls)
      if (!COLORS.includes(name)) control.value = shown[name];
    this.#field("ends").input.disabled = mustHaveEnds;
    byId("ends-note").style.visibility = mustHaveEnds ? "" : "hidden"; // so that nothing moves
    if (isRound) this.#field("width").rename("option.rings", "unit.rings");
    else
      this.#field("width").rename(
        this.state.isFolded ? "option.edge" : "option.width",
        "unit.cells",
      );
    for (const [name, barred] of Object.entries(verdict.barred_choices))
      for (const entry of this.controls.get(name)?.node.querySelectorAll("option") ?? [])
        entry.disabled = barred.includes(entry.value);
  }

  /** Bring the kind's own controls out from under "More", and put the last kind's back. */
  #showKind() {
    const { kind, table } = this.state;
    markKind(kind);
    if (kind === this.#kind) return;
    this.#kind = kind;
    byId("own-fields").dataset.options = table.kinds[kind].controls.join(" ");
    placeControls(this.controls, "data-options");
    this.#showChoices(byId("making"));
  }

  /** Hide the controls that would do nothing, and name them at the foot of their section. */
  #showUnused() {
    const { unused, shown } = this.state;
    for (const [name, { node }] of this.controls)
      node.hidden = unused.includes(name) || (name === "mask_pixels" && !isUploaded(shown.cells));
    for (const hint of all(".unused")) {
      const labels = [...this.controls]
        .filter(([, { node }]) => node.hidden && hint.parentElement?.contains(node))
        .map(([name]) => say(`option.${name}`));
      hint.hidden = !labels.length;
      hint.textContent = say("unused", { labels: labels.join(", ") });
    }
    for (const section of all("#more > details")) section.hidden = !section.querySelector(".field");
  }

  #showMode() {
    const { state } = this;
    const { values, shown } = state;
    const mode = values.mode ?? "";
    for (const button of all("button[data-mode]")) {
      const own = button.dataset.mode;
      const isOffered = !own || state.offersMode(own);
      button.ariaPressed = String(own === mode);
      button.hidden = !isOffered && Boolean(values.maze);
      button.toggleAttribute("disabled", !isOffered);
    }
    const isIllustrated = Boolean(state.illustrated);
    byId("paint-note").hidden = state.offersMode("paint") || !!values.maze || isIllustrated;
    byId("ends-note").hidden = isIllustrated;
    for (const note of all("[data-about]")) note.hidden = note.dataset.about !== state.illustrated;
    for (const node of all("[data-in]")) node.hidden = node.dataset.in !== mode;
    for (const node of all("[data-not-in]")) node.hidden = node.dataset.notIn === mode;
    byId("run").textContent ||= say("watch.play");
    byId("forget-ends").hidden = Boolean(mode || values.maze) || !(shown.start || shown.finish);
    byId("upload-button").hidden = Boolean(values.maze) || isIllustrated;
  }

  /** If the kind's main control has sample words, make them ready to be typed over. */
  selectSample() {
    const main = byId("own-fields").firstElementChild ?? element("div");
    const box = [...main.querySelectorAll("input"), ...main.querySelectorAll("textarea")].find(
      (one) => one.type.startsWith("text") && !one.inputMode && one.offsetParent,
    );
    box?.focus();
    box?.select();
  }

  /**
   * Show what the empty boxes stand for, and the colours that the maze is printed in.
   * @param {View} view
   */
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
      between: view.ends?.join(":") ?? "",
      dpi: printableDpi(view.frame),
    };
    for (const [name, text] of Object.entries(placeholders))
      this.#field(name).placeholder = String(text);
    for (const entry of this.#field("level").node.querySelectorAll("option")) {
      const isMoved = view.has_moved_ends && entry.value && entry.value === state.values.level;
      const key = isMoved ? "level.moved" : choiceName("level", entry.value)["data-text"];
      entry.textContent = say((entry.dataset.text = key), {}, entry.value);
    }
    /** @type {Options} */
    const colors = { ...view.frame.colors };
    for (const name of COLORS)
      this.#field(name).value = colors[name] ??= String(state.rows.get(name)?.default);
    const contrast = Math.abs(brightness(colors.wall_color) - brightness(colors.background));
    notify("color-note", contrast < 40 && inEachLanguage("colors.alike"));
  }

  /**
   * Show all these failures, each with its control if it has one, and no others.
   * @param {RequestFailure[]} failures
   */
  complain(failures) {
    notify("problem", ...markFailures(this.controls, failures).map(worded));
  }

  /** Send what has been typed, without waiting for a pause. */
  flush() {
    for (const control of this.controls.values()) control.flush();
  }

  /** Drop all that is being typed or searched for, as other choices are about to be shown. */
  release() {
    for (const control of this.controls.values()) control.release();
    for (const clear of this.#searchClearers) clear();
  }
}
