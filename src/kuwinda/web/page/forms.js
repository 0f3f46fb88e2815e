// Turns an option's text into the parts of one of its forms, and back. See `page/forms.py`.

/** @import { Form, Options } from "./table.js" */

/**
 * Return the first form that fits a text, with the text of each of its parts.
 * @param {Form[]} forms
 * @param {string} text
 * @returns {{ form: Form, texts: Options } | undefined}
 */
export function readForm(forms, text) {
  for (const form of forms) {
    const groups = form.parts.map(({ name, pattern }) => [name, `(?<${name}>${pattern})`]);
    const escaped = form.template.replace(/[.*+?^$()|[\]\\]/g, "\\$&");
    const found = text.match(RegExp(`^${fill(escaped, Object.fromEntries(groups))}$`, "i"));
    if (!found) continue;
    const texts = { ...found.groups };
    for (const { name, kind } of form.parts) if (kind === "switch") texts[name] &&= "true";
    return { form, texts };
  }
}

/**
 * Return the text of a form with these parts, or "" while one of them is empty.
 * @param {Form} form
 * @param {Options} texts
 */
export function writeForm({ template, parts }, texts) {
  const pairs = parts.map(({ name, kind, choices }) => {
    const text = texts[name] ?? "";
    if (kind === "switch") return [name, text === "true" ? choices[0] : ""];
    return [name, kind === "number" ? text.trim() : text];
  });
  const isComplete = pairs.every(([, text], n) => text || parts[n].kind === "switch");
  return isComplete ? fill(template, Object.fromEntries(pairs)) : "";
}

/** @type {(template: string, texts: Options) => string} */
const fill = (template, texts) => template.replace(/\{(\w+)\}/g, (_, name) => texts[name]);
