// The controls that are one box, menu, switch or slider, and what all controls have in common.
import { element } from "../game/dom.js";
import { notice, notify } from "./notices.js";
import { isOn } from "./options.js";
import { knows, say } from "../game/strings.js";

/** @import { Worded } from "../game/strings.js" */
/** @import { ControlRow } from "./table.js" */
/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Input */
/**
 * @callback Changed
 * @param {string} text the new value, or "" for the default
 * @param {boolean} [amends] whether it goes on from the change before, as typing does
 * @returns {void}
 */

/** @type {Record<string, string>} The unit of a bare number. Only millimetres are sent with it. */
const UNITS = {
  width: "cells",
  height: "cells",
  cell_size: "px",
  wall_width: "px",
  margin: "px",
  max_walk: "steps",
  corridor: "tiles",
  page_margin: "mm",
  wall_height: "mm",
  marble: "mm",
};
const LONG = ["blurb", "pupils"]; // texts of several lines
const TYPING_PAUSE = 300; // milliseconds
const SLIDING_PAUSE = 120;

/** @param {string} text */
const isBare = (text) => /^\s*[\d.]+\s*$/.test(text);

/** @type {(name: string, value: string) => Record<string, string>} Attributes that name a choice. */
export const choiceName = (name, value) => ({
  "data-text": [`choice.${name}.${value}`, `choice.${value || name}`].find(knows) ?? "",
  "data-otherwise": value,
});

/** @param {ControlRow} row */
function menu({ name, choices, default: usual }) {
  const entries = [...(usual === null ? [""] : []), ...(choices ?? [])].map((value) =>
    element("option", { value, ...choiceName(name, value) }),
  );
  return element("select", {}, ...entries);
}

/** @type {Record<string, (row: ControlRow) => Input>} By the kind of value. Others get a text box. */
const INPUTS = {
  switch: () => element("input", { type: "checkbox", role: "switch" }),
  share: () => element("input", { type: "range", min: 0, max: 1, step: 0.01 }),
  color: () => element("input", { type: "color" }),
  number: () => element("input", { inputmode: "numeric" }),
  lines: () => element("textarea", { rows: 5 }),
  text: () => element("input", { autocomplete: "off" }),
  choice: menu,
  levels: menu,
};

/** @param {ControlRow} row Words need the panel's whole width, and numbers only half. */
const isWide = ({ kind, choices, default: usual }) =>
  choices?.length ? usual === null || !choices.every(isBare) : ["text", "lines"].includes(kind);

/**
 * What every control has: its option, its `node`, its `input`, a `value` and a complaint.
 * @template {Input | HTMLFieldSetElement} [T=Input | HTMLFieldSetElement]
 */
export class Control {
  node = element("div", { class: "field" });
  #byArrow = false;
  #browsing = false;

  /**
   * @param {ControlRow} option
   * @param {string} id
   * @param {T} input
   */
  constructor(option, id, input) {
    this.option = option;
    this.input = input;
    this.usual = String(option.default ?? "");
    this.notice = notice(`error-${id}`).id;
    Object.assign(input, { id: `option-${id}`, name: option.name });
    input.setAttribute("aria-describedby", this.notice);
    this.node.addEventListener("keydown", ({ key }) => (this.#byArrow = /^Arrow/.test(key)));
    this.node.addEventListener("pointerdown", () => (this.#byArrow = this.#browsing = false));
    this.node.addEventListener("focusout", ({ relatedTarget }) => {
      this.#browsing &&= relatedTarget instanceof Node && input.contains(relatedTarget);
    });
  }

  /** Note a change, and tell whether it goes on from the last. Arrow keys pass over many choices. */
  continuesBrowsing() {
    const continues = this.#browsing && this.#byArrow;
    this.#browsing = this.#byArrow;
    return continues;
  }

  /** Send what has been typed, without waiting for a pause. */
  flush() {}

  /** Stop treating it as being edited, so that it shows the next value that it is given. */
  release() {}

  /**
   * Mark it and show a message, or neither.
   * @param {Worded} [message]
   */
  complain(message) {
    const wasSound = !this.input.ariaInvalid;
    notify(this.notice, message);
    this.input.ariaInvalid = message ? "true" : null;
    if (message && wasSound && !document.activeElement?.matches("input"))
      for (const section of document.querySelectorAll("details"))
        section.open ||= section.contains(this.node);
  }
}

/** @extends {Control<Input>} */
export class Field extends Control {
  #changed;
  /** @type {{ text?: string } | null} What the page last asked it to show. */
  #held = null;
  #editing = false;
  #sent = false; // since it took the focus
  #waiting = 0; // the timer of a pause in typing

  /**
   * @param {ControlRow} option
   * @param {Changed} changed
   */
  constructor(option, changed, id = option.name) {
    const kind = LONG.includes(option.name) ? "lines" : option.kind;
    super(option, id, (INPUTS[kind] ?? INPUTS.text)(option));
    const { input, node } = this;
    this.#changed = changed;
    this.typed = ["text", "textarea"].includes(input.type);
    this.isGradual = this.typed || ["range", "color"].includes(input.type);
    this.label = element("span", { "data-text": option.label ?? `option.${option.name}` });
    this.readout = kind === "share" ? element("output", { "aria-hidden": "true" }) : null;
    const unit = UNITS[option.name];
    this.unit = unit ? element("span", { class: "unit", "data-text": `unit.${unit}` }) : null;
    // A slider has no place for "none", so a button takes it back there.
    const canClear = kind === "share" && option.default === null;
    this.clear = canClear
      ? element("button", { class: "quiet", "data-text": "option.unset" })
      : null;
    this.clear?.addEventListener("click", () => (this.release(), changed("")));
    node.classList.add(kind);
    node.classList.toggle("wide", isWide(option));
    const label = element("label", { for: input.id }, this.label, this.readout ?? "");
    node.append(label, input, this.unit ?? "", this.clear ?? "");

    input.oninput = () => {
      if (!this.isGradual) return;
      this.#editing = this.typed;
      if (this.clear) this.clear.hidden = false;
      this.#annotate();
      clearTimeout(this.#waiting);
      this.#waiting = setTimeout(() => this.#send(), this.typed ? TYPING_PAUSE : SLIDING_PAUSE);
    };
    input.onchange = () => (!this.isGradual || (this.typed && this.#waiting)) && this.#send();
    input.onblur = () => {
      this.flush();
      const wasEditing = this.#editing;
      this.release();
      if (wasEditing && this.#held) this.value = this.#held.text;
    };
    const isInInches = unit === "mm" && this.usual.endsWith("in");
    this.placeholder = isInInches ? String(25.4 * parseFloat(this.usual)) : this.usual;
    this.#show(undefined);
  }

  #send() {
    clearTimeout(this.#waiting);
    this.#waiting = 0;
    this.#changed(this.value, this.isGradual ? this.#sent : this.continuesBrowsing());
    this.#sent = document.activeElement === this.input;
  }

  flush() {
    if (this.#waiting) this.#send();
  }

  release() {
    clearTimeout(this.#waiting);
    this.#waiting = 0;
    this.#editing = this.#sent = false;
  }

  /** @returns {string} */
  get value() {
    const { input } = this;
    const text = isSwitch(input) ? String(input.checked) : input.value;
    if (!this.typed) return text === this.usual && input.type !== "color" ? "" : text;
    return UNITS[this.option.name] === "mm" && isBare(text) ? `${text.trim()}mm` : text;
  }

  /** @param {string | undefined} text */
  set value(text) {
    this.#held = { text };
    if (!this.#editing && !this.#waiting) this.#show(text);
  }

  /** @param {string | undefined} text */
  #show(text) {
    const { input } = this;
    if (this.clear) this.clear.hidden = !text;
    // A word's line breaks show as the spaces that they were typed as.
    const line = input.type === "textarea" ? text : text?.replaceAll("\n", " ");
    const shown = line ?? (this.typed ? "" : this.usual);
    if (input instanceof HTMLSelectElement) offerToo(input, shown);
    if (isSwitch(input)) /** @type {HTMLInputElement} */ (input).checked = isOn(shown);
    else if (input.value !== shown) write(input, shown);
    this.#annotate();
  }

  /** @param {string} text What it stands for when it is empty. */
  set placeholder(text) {
    if (this.typed) this.input.setAttribute("placeholder", text);
    this.#annotate();
  }

  get placeholder() {
    return this.input.getAttribute("placeholder") ?? "";
  }

  /**
   * Give it another label and unit.
   * @param {string} label
   * @param {string} [unit]
   */
  rename(label, unit) {
    this.label.textContent = say((this.label.dataset.text = label));
    if (this.unit && unit) this.unit.textContent = say((this.unit.dataset.text = unit));
  }

  #annotate() {
    const { value } = this.input;
    if (this.unit) this.unit.hidden = !isBare(value || this.placeholder) || value.length > 3;
    if (this.readout)
      this.readout.value = this.clear?.hidden ? "–" : `${Math.round(+value * 100)}%`;
  }
}

/**
 * Set an input's value. If the user's next key would have replaced all of the old one, it still does.
 * @param {Input} input
 * @param {string} text
 */
function write(input, text) {
  const box = input === document.activeElement && "select" in input ? input : null;
  const wasSelected = box?.selectionStart === 0 && box.selectionEnd === box.value.length;
  input.value = text;
  if (wasSelected) box.select();
}

/** @type {(input: Input) => input is HTMLInputElement & { type: "checkbox" }} */
const isSwitch = (input) => input.type === "checkbox";

/**
 * Give a menu an entry for a value that a link has and it lacks, in place of any such before.
 * @param {HTMLSelectElement} select
 * @param {string} value
 */
export function offerToo(select, value) {
  if ([...select.options].some((entry) => entry.value === value)) return;
  select.querySelector(".extra")?.remove();
  if (value) select.append(element("option", { value, class: "extra" }, value));
}
