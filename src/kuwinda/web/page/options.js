// Sets of options as the page holds them: plain objects from each name to its text.

/** @import { Options, Row, Table } from "./table.js" */
/** @typedef {string | false | null | undefined} Maybe */

/** @param {string} text */
export const isOn = (text) => /^(true|1|yes|on)$/i.test(text);

/** @type {(options: Options, test: (name: string, text: string) => unknown) => Options} */
export const filtered = (options, test) =>
  Object.fromEntries(Object.entries(options).filter(([name, text]) => test(name, text)));

/** @type {(options: Options, names: Maybe[]) => Options} */
export const without = (options, names) => filtered(options, (name) => !names.includes(name));

/** @type {(options: Options, names: Maybe[]) => Options} */
export const only = (options, names) => filtered(options, (name) => names.includes(name));

/** @type {(options: Record<string, Maybe>) => Options} */
export const nonEmpty = (options) =>
  Object.fromEntries(
    Object.entries(options).flatMap(([name, text]) => (text ? [[name, text]] : [])),
  );

/** @type {(options: Options) => Options} */
export const sorted = (options) => Object.fromEntries(Object.entries(options).sort());

/** @type {(row: Row, text: string) => boolean} */
export const isDefault = ({ default: usual }, text) =>
  usual !== null && usual === (typeof usual === "number" ? Number(text) : text);

/**
 * What to ask `page/needs` about these options. It has only what the answer depends on, so that
 * one answer serves many mazes.
 * @param {Table} table
 * @param {Options} options
 * @returns {Options}
 */
export function needsQuery(table, options) {
  const pairs = table.maze.flatMap((row) => {
    const text = options[row.name];
    if (!text || !table.bearing.includes(row.name) || isDefault(row, text)) return [];
    if (row.name === "maze") return [[row.name, text.split(/\d/)[0] || "given"]]; // its grid
    return [[row.name, row.kind === "switch" || row.choices?.includes(text) ? text : "given"]];
  });
  return sorted(Object.fromEntries(pairs));
}

/**
 * Spell a value from a typed link as its control would. One that is wrong stays wrong.
 * @param {string} text
 * @param {Row} [row]
 */
export function tidied(text, row) {
  const word = text.trim().toLowerCase();
  if (!row) return word;
  if (row.kind === "switch" && /^(false|0|no|off)$/.test(word)) return row.default ? "false" : "";
  if (row.kind === "switch" && isOn(word)) return "true";
  if (row.kind === "share" && /^[\d.]+%$/.test(word)) return String(parseFloat(word) / 100);
  return [word, String(Number(word))].find((each) => row.choices?.includes(each)) ?? text;
}
