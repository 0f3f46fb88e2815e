// Takes requests to `kuwinda serve`. The hosted page has hosted/transport.js in this file's place.

/**
 * As for `fetch`. Requests with `priority: "low"` together take at most one worker, and
 * `onProgress` hears how far the work has come.
 * @typedef {Omit<RequestInit, "body"> & {
 *   body?: Blob,
 *   onProgress?: (done: number, total: number) => void,
 * }} Init
 */

/** The key of what to say when a request gets no answer at all. */
export const NO_ANSWER = "offline";

/** @type {(path: string, query: URLSearchParams, init?: Init) => Promise<Response>} */
export const send = (path, query, init) => fetch(`${path}?${query}`, init);
