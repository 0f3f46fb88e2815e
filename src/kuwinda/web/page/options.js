// Sets of options as the page holds them: plain objects from each name to its text.

export const isOn = (text) => /^(true|1|yes|on)$/i.test(text);
const filtered = (options, test) =>
  Object.fromEntries(Object.entries(options).filter(([name, text]) => test(name, text)));
export const without = (options, names) => filtered(options, (name) => !names.includes(name));
export const only = (options, names) => filtered(options, (name) => names.includes(name));
export const nonEmpty = (options) => filtered(options, (_, text) => text);

/** Name the rows that would do nothing with these values, by the rules that the server sent. */
export function conflictingOptions(rows, given) {
  const judge = (values) => {
    const holds = ({ without, with: others, choices }) =>
      without
        ? !without.some((name) => values[name])
        : others.some((name) => (choices.length ? choices.includes(values[name]) : values[name]));
    return rows.filter(({ conflicts }) => conflicts.some(holds)).map(({ name }) => name);
  };
  // Such an option is not sent, and so conflicts with no other.
  const unsent = judge(given);
  const values = rows.map(({ name, default: usual }) => [
    name,
    unsent.includes(name) ? usual : (given[name] ?? usual),
  ]);
  return judge({ ...given, ...Object.fromEntries(values) });
}

/** Spell a value from a typed link as its control would. One that is wrong stays wrong. */
export function tidied(text, { kind, choices, default: usual } = {}) {
  const word = text.trim().toLowerCase();
  if (kind === "switch" && /^(false|0|no|off)$/.test(word)) return usual ? "false" : "";
  if (kind === "switch" && isOn(word)) return "true";
  if (kind === "share" && /^[\d.]+%$/.test(word)) return String(parseFloat(word) / 100);
  const spellings = kind ? [word, String(Number(word))] : [];
  return spellings.find((each) => choices?.includes(each)) ?? (kind ? text : word);
}
