// A control of menus and boxes, for an option whose text has a syntax. See `page/forms.py`.
import { Control, Field, offerToo } from "./controls.js";
import { element } from "../game/dom.js";
import { readForm, writeForm } from "./forms.js";
import { say } from "../game/strings.js";
import { Ticks } from "./ticks.js";

/** @import { Changed } from "./controls.js" */
/** @import { Form, Options, Row } from "./table.js" */

/** @extends {Control<HTMLFieldSetElement>} */
export class Composite extends Control {
  /** @type {Map<Form, { node: HTMLElement, fields: (Field | Ticks)[] }>} */
  #groups = new Map();
  /** @type {string | undefined} The value that it last gave or was given. */
  #known;

  /**
   * @param {Row} option
   * @param {Changed} changed
   */
  constructor(option, changed, id = option.name) {
    super(option, id, element("fieldset"));
    const { forms } = option;
    this.forms = forms;
    /** @param {boolean} [amends] */
    const send = (amends) => changed((this.#known = this.value), amends);
    const names = [...(option.default === null ? [""] : []), ...forms.map(({ name }) => name)];
    this.menu = element(
      "select",
      { id: `form-${id}`, "data-label": `option.${option.name}` },
      ...names.map((value) => element("option", { value, "data-text": `form.${value || "none"}` })),
    );
    this.menu.onchange = () => {
      this.#carryOver();
      this.#showForm(this.menu.value);
      send(this.continuesBrowsing());
    };
    const legend = element("legend", { "data-text": `option.${option.name}` });
    this.input.append(legend, forms.length > 1 ? this.menu : "");
    for (const form of forms) this.#addGroup(form, `${id}-${form.name}`, send);
    this.node.classList.add("composite", "wide");
    this.node.append(this.input);
    this.value = undefined;
  }

  /**
   * @param {Form} form
   * @param {string} id
   * @param {(amends?: boolean) => void} send
   */
  #addGroup(form, id, send) {
    const fields = form.parts.map(({ name, kind, start, choices }) => {
      const row = { name, kind, choices, default: start, label: `part.${name}` };
      /** @type {Changed} */
      const changed = (text, amends) => {
        field.value = text || undefined; // or it would go back when it loses the focus
        send(amends);
      };
      const field = new (kind === "ticks" ? Ticks : Field)(row, changed, `${id}-${name}`);
      field.value = start;
      if (kind === "lines" && !start) field.input.dataset.example = `part.${name}.example`;
      if (kind === "lines") field.node.dataset.notIn = "play"; // a list has the answers
      field.node.classList.toggle("wide", !start && kind !== "number");
      return field;
    });
    const node = element("div", { class: "fields" }, ...fields.map((field) => field.node));
    if (form.parts.some(({ kind }) => kind === "lines"))
      node.append(
        element("p", { class: "hint", "data-in": "play", "data-text": "play.list", hidden: "" }),
      );
    this.#groups.set(form, { node, fields });
    this.input.append(node);
  }

  /** Give the chosen form what was picked in the same parts of the one that is still shown. */
  #carryOver() {
    const before = [...this.#groups.values()].find(({ node }) => !node.hidden)?.fields ?? [];
    for (const field of this.#fieldsOf(this.#form)) {
      const same = before.find(({ option }) => option.name === field.option.name);
      if (same?.option.choices?.length && field.option.choices?.length)
        field.value = same.value || undefined;
    }
  }

  get #form() {
    const { forms } = this;
    return forms.length > 1 ? forms.find(({ name }) => name === this.menu.value) : forms[0];
  }

  /** @param {Form} [form] */
  #fieldsOf(form) {
    return (form && this.#groups.get(form)?.fields) ?? [];
  }

  /** @param {string} name */
  #showForm(name) {
    offerToo(this.menu, name);
    this.menu.value = name;
    for (const [form, { node, fields }] of this.#groups)
      node.hidden = form !== this.#form || !fields.length;
  }

  /** @returns {string} */
  get value() {
    const [form, fields] = [this.#form, this.#fieldsOf(this.#form)];
    if (!form) return this.menu.value;
    if (this.forms.length === 1 && !fields.some(({ value }) => value)) return "";
    const pairs = fields.map((field) => [
      field.option.name,
      field.value || (!field.input.dataset.example && field.placeholder) || field.usual,
    ]);
    const text = writeForm(form, Object.fromEntries(pairs));
    return text === this.usual ? "" : text;
  }

  /** @param {string | undefined} given */
  set value(given) {
    for (const box of this.input.querySelectorAll("textarea"))
      if (box.dataset.example) box.placeholder = say(box.dataset.example); // in the language of the moment
    // Its own value leaves it alone, or a form that is half filled in would be put away.
    if ((given ?? "") === this.#known) return;
    this.#known = given ?? "";
    const text = given || this.usual;
    const found = text ? readForm(this.forms, text) : undefined;
    this.#showForm(found?.form.name ?? text);
    /** @type {Options} What fits no form goes in the first box, to be corrected there. */
    const texts = found?.texts ?? { [this.#form?.parts[0]?.name ?? ""]: text };
    for (const field of this.#fieldsOf(this.#form)) field.value = texts[field.option.name];
  }

  /** @param {string} text What it stands for when it is empty. */
  set placeholder(text) {
    if (this.forms.length > 1) {
      delete this.menu.options[0].dataset.text;
      this.menu.options[0].text = text;
      return;
    }
    const texts = readForm(this.forms, text)?.texts;
    for (const field of this.#fieldsOf(this.#form))
      field.placeholder = texts?.[field.option.name] ?? "";
  }

  flush() {
    for (const field of this.#fieldsOf(this.#form)) field.flush();
  }

  release() {
    for (const field of this.#fieldsOf(this.#form)) field.release();
    this.#known = undefined;
  }
}

/** @type {(row: Row, changed: Changed, id?: string) => Field | Composite} */
export const controlFor = (row, changed, id) =>
  row.forms.length ? new Composite(row, changed, id) : new Field(row, changed, id);
