// Every request that the page makes. The transport takes it to a server, or to a worker.
import { heldPhoto } from "./held-photo.js";
import { needsQuery, without } from "./options.js";
import { inEachLanguage, knows } from "../game/strings.js";
import { NO_ANSWER, send } from "./transport.js";

/** @import { Worded } from "../game/strings.js" */
/** @import { Table } from "./table.js" */
/** @import { Init } from "./transport.js" */
/** @typedef {Record<string, string>} Options */
/** @typedef {Error & { option?: string | null, worded?: Worded }} RequestFailure */

// Milliseconds. Faults are found before any work, so a request that takes longer has none.
const FAULT_WAIT = 3000;

/** Has the server's message in each language, and the name of the option at fault. */
export class Refusal extends Error {
  /** @param {{ error: string, option?: string | null, page?: Worded }} answer */
  constructor({ error, option, page }) {
    super(error);
    this.option = option;
    this.worded = page;
  }
}

/**
 * What to tell the user about any failure of a request.
 * @param {unknown} failure
 * @returns {Worded}
 */
export function worded(failure) {
  const { worded, option } = /** @type {RequestFailure} */ (failure);
  if (!worded) return inEachLanguage(NO_ANSWER);
  if (worded.en.includes("“") || !knows(`option.${option}`)) return worded;
  const names = inEachLanguage(`option.${option}`);
  return Object.fromEntries(
    Object.keys(worded).map((code) => [code, `${names[code]}: ${worded[code]}`]),
  );
}

/**
 * @param {string} path
 * @param {Options} options
 * @param {Init} init
 */
export async function request(path, options = {}, init = {}) {
  const isOfPhoto = options.photo && path !== "page/needs";
  const sent = isOfPhoto ? { ...init, method: "POST", body: heldPhoto.png } : init;
  const response = await send(path, new URLSearchParams(options), sent);
  if (response.ok) return response;
  throw new Refusal(await response.json());
}

/** @param {Parameters<typeof request>} args */
export const ask = async (...args) => (await request(...args)).json();

/** @param {string} text */
export const parseSvg = (text) =>
  new DOMParser().parseFromString(text, "image/svg+xml").documentElement;

/** @type {(response: Response) => Worded[]} */
export const warningsIn = (response) => JSON.parse(response.headers.get("X-Page-Warnings") ?? "[]");

/**
 * Return a signal that aborts when `signal` does, or after some milliseconds.
 * @param {AbortSignal | null | undefined} signal
 * @param {number} wait
 */
function withTimeout(signal, wait) {
  if (signal?.aborted) return signal;
  const either = new AbortController();
  for (const source of [signal, AbortSignal.timeout(wait)])
    source?.addEventListener("abort", () => either.abort(source.reason));
  return either.signal;
}

/**
 * The server names one fault at a time, so it is asked again without each until there is none.
 * @param {RequestFailure} failure
 * @param {Table} table
 * @param {string} path
 * @param {Options} options
 * @param {Init} init
 * @returns {Promise<RequestFailure[]>}
 */
export async function allFailures(failure, table, path, options, init) {
  if (!failure.option || !(failure.option in options)) return [failure];
  const others = without(options, [failure.option]);
  const signal = withTimeout(init.signal, FAULT_WAIT);
  const verdict = await ask("page/needs", needsQuery(table, others), { signal }).catch(() => null);
  if (!verdict) return [failure];
  const rest = without(others, Object.keys(verdict.unmet));
  const next = await request(path, rest, { ...init, signal }).then(
    () => null,
    (error) => error,
  );
  const isAnother = next?.option in rest;
  return [failure, ...(isAnother ? await allFailures(next, table, path, rest, init) : [])];
}

/**
 * Fetched first, so that a refusal shows on the page and is not saved. Returns any warnings.
 * @param {string} path
 * @param {Options} options
 * @param {string} name
 * @param {Init} init
 */
export async function download(path, options, name = path, init = {}) {
  const response = await request(path, options, init);
  const file = await response.blob();
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(file),
    download: file.type === "application/zip" ? name.replace(/\.\w+$/, ".zip") : name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  return warningsIn(response);
}
