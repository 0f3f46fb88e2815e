// A row of boxes to tick, whose value is the ticked choices with commas between.
import { Control } from "./controls.js";
import { element } from "../game/dom.js";
import { inEachLanguage } from "../game/strings.js";

/** @import { Changed } from "./controls.js" */
/** @import { ControlRow } from "./table.js" */

/** @extends {Control<HTMLFieldSetElement>} */
export class Ticks extends Control {
  placeholder = "";

  /**
   * @param {ControlRow} option
   * @param {Changed} changed
   * @param {string} id
   */
  constructor(option, changed, id) {
    super(option, id, element("fieldset"));
    this.row = element("div", { class: "ticks" });
    this.input.append(element("legend", { "data-text": option.label ?? "" }), this.row);
    // With none ticked, the user is on the way from one choice to another.
    this.input.onchange = () => {
      this.complain(this.value ? undefined : inEachLanguage("form.tick_one"));
      if (this.value) changed(this.value);
    };
    this.node.append(this.input);
  }

  /** @returns {string} */
  get value() {
    const boxes = [...this.row.querySelectorAll("input")];
    return boxes.flatMap(({ checked, value }) => (checked ? [value] : [])).join();
  }

  /** @param {string | undefined} text A link may have choices of its own, which get boxes too. */
  set value(text) {
    this.complain();
    const ticked = (text || this.usual).split(",");
    for (const value of new Set([...(this.option.choices ?? []), ...ticked])) {
      let box = [...this.row.querySelectorAll("input")].find((one) => one.value === value);
      if (!box) {
        box = element("input", { type: "checkbox", value });
        this.row.append(element("label", {}, box, value));
      }
      box.checked = ticked.includes(value);
    }
  }
}
