// The page's words. An element's `data-text` names its text, and `data-label` its accessible name.
import { element } from "./dom.js";

/** @typedef {Record<string, string>} Worded A message in each language, by the language's code. */
/** @typedef {Record<string, string | number>} Values What fills a string's {names}. */

/** @type {Record<string, Record<string, string>>} */
let languages = {};
let current = "en";

/** @param {string} name */
const withData = (name) =>
  /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(`[data-${name}]`));

/**
 * Take the strings of each language, and offer them in a menu.
 * @param {typeof languages} strings
 * @param {HTMLElement} menu
 */
export function offerLanguages(strings, menu) {
  languages = strings;
  for (const [code, words] of Object.entries(strings)) {
    menu.append(element("option", { value: code, lang: code }, words["language.name"]));
  }
}

/**
 * Store a language code for the next visit, or read it back. Some browsers allow no storage.
 * @param {string | null} [code]
 */
export function rememberLanguage(code) {
  try {
    if (code) localStorage.setItem("kuwinda.language", code);
    return localStorage.getItem("kuwinda.language");
  } catch {
    return null;
  }
}

/**
 * Switch to the wanted language, or else the stored one or the browser's, and return its code.
 * @param {string | null} [wanted]
 */
export function speak(wanted) {
  const codes = [
    wanted,
    rememberLanguage(),
    ...navigator.languages.map((tag) => tag.split("-")[0].toLowerCase()),
  ];
  current = codes.find((code) => code && Object.hasOwn(languages, code)) ?? "en";
  if (document.documentElement.lang !== current) document.documentElement.lang = current;
  for (const node of withData("text")) {
    const text = say(node.dataset.text ?? "", {}, node.dataset.otherwise);
    if (node.textContent !== text) node.textContent = text; // or all would be laid out again
  }
  for (const node of withData("label")) {
    node.setAttribute("aria-label", say(node.dataset.label ?? ""));
  }
  for (const node of withData("worded")) {
    tell(node, ...JSON.parse(node.dataset.worded ?? "[]"));
  }
  return current;
}

/**
 * Show messages that come in each language, or none. They follow a change of language.
 * @param {HTMLElement} node
 * @param {(Worded | null | undefined | false)[]} messages
 */
export function tell(node, ...messages) {
  const given = messages.flatMap((worded) => (worded ? [worded] : []));
  node.dataset.worded = JSON.stringify(given);
  const text = given.map((worded) => worded[current] ?? worded.en).join(". ");
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Return one of the page's own strings in every language, for `tell`.
 * @param {string} key
 * @param {Values} [values]
 * @returns {Worded}
 */
export const inEachLanguage = (key, values) =>
  Object.fromEntries(Object.keys(languages).map((code) => [code, say(key, values, key, code)]));

/** @param {string} key */
export const knows = (key) => key in languages.en;

/**
 * Translate a key. If the first value is 1, its ".one" form is used where there is one.
 * @param {string} key
 * @param {Values} values
 */
export function say(key, values = {}, otherwise = key, language = current) {
  if (Object.values(values)[0] === 1 && knows(`${key}.one`)) key += ".one";
  const text = languages[language][key] ?? otherwise;
  return text.replace(/\{(\w+)\}/g, (_, name) => values[name].toLocaleString(language));
}
