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

const POLL = 250; // milliseconds between questions about a request's progress

/**
 * Make a request. While one that has an `onProgress` runs, the server is asked how far it has got.
 * @param {string} path
 * @param {URLSearchParams} query
 * @param {Init} init
 */
export async function send(path, query, { onProgress, ...init } = {}) {
  if (!onProgress) return fetch(`${path}?${query}`, init);
  const job = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const answered = new AbortController();
  // If the server cannot be reached, the request itself says so.
  poll(job, onProgress, answered.signal).catch(() => {});
  try {
    return await fetch(`${path}?${query}`, { ...init, headers: { "X-Job": job } });
  } finally {
    answered.abort();
  }
}

/**
 * @param {string} job
 * @param {(done: number, total: number) => void} onProgress
 * @param {AbortSignal} signal
 */
async function poll(job, onProgress, signal) {
  for (;;) {
    await new Promise((resume) => setTimeout(resume, POLL));
    const counts = await (await fetch(`page/progress?job=${job}`, { signal })).json();
    if (counts) onProgress(counts[0], counts[1]);
  }
}
