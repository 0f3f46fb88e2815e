// Takes requests to `kuwinda serve`. The hosted page has hosted/transport.js in this file's place.

/** The key of what to say when a request gets no answer at all. */
export const NO_ANSWER = "offline";

/** Seeds to use first, because their mazes can be shown with no wait. */
export const readySeeds = [];

/** Resolve to a `Response`. `init` is as for `fetch`. */
export const send = (path, query, init) => fetch(`${path}?${query}`, init);
