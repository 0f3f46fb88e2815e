// Keeps one whole version of the site for use offline.
//
// A version's files are in a folder of its own, so two can never mix. A new one is stored beside
// the old, and can take over only when it is whole: when a page asks, or the last old tab closes.
import { Download } from "./download.js";
import { FILES, PAGE, VERSION } from "./site.js";

/** @import { StorageCommand, StorageReport } from "./messages.js" */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const PREFIX = `kuwinda ${scope} `; // other sites on this host share the storage
const CACHE = PREFIX + VERSION;
const REPORT_BYTES = 100000; // between two reports of progress

const bytesOf = (/** @type {string[]} */ names) => names.reduce((sum, n) => sum + FILES[n], 0);
const TOTAL = bytesOf(Object.keys(FILES));
const stored = (/** @type {string} */ address) => caches.match(address, { cacheName: CACHE });

/** @type {Promise<void> | undefined} */
let storing;

async function missingFiles() {
  const present = new Set((await (await caches.open(CACHE)).keys()).map(({ url }) => url));
  return Object.keys(FILES).filter((name) => !present.has(scope + name));
}

/**
 * @param {StorageReport["state"]} state
 * @param {number} done
 */
async function report(state, done) {
  for (const client of await worker.clients.matchAll({ includeUncontrolled: true }))
    if (client.url.startsWith(scope))
      client.postMessage({ version: VERSION, state, done, total: TOTAL });
}

async function reportWhatIsStored() {
  const missing = await missingFiles();
  if (!storing) await report(missing.length ? "partial" : "whole", TOTAL - bytesOf(missing));
}

/** Each file is kept as it comes, so a second try fetches only the rest. */
async function storeMissingFiles() {
  let done = 0;
  try {
    const [cache, missing] = [await caches.open(CACHE), await missingFiles()];
    await report("storing", (done = TOTAL - bytesOf(missing)));
    for (const name of missing) {
      const download = new Download(scope + name);
      let reported = 0;
      const onBytes = () => {
        if (download.done - reported < REPORT_BYTES) return;
        reported = download.done;
        report("storing", done + reported);
      };
      await cache.put(name, new Response(await download.run({ priority: "low", onBytes })));
      done += FILES[name];
    }
  } catch (error) {
    await report("failed", done);
    throw error;
  }
  await report("whole", TOTAL);
}

const store = () => (storing ??= storeMissingFiles().finally(() => (storing = undefined)));

async function takeOver() {
  for (const name of await caches.keys())
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  await worker.clients.claim();
}

/**
 * Once the cache has lost files, the host's page is safer: this version's may be gone from there.
 * @param {Request} request
 */
async function page(request) {
  const ours = new Response(PAGE, { headers: { "Content-Type": "text/html; charset=utf-8" } });
  return (await missingFiles()).length ? fetch(request).catch(() => ours) : ours;
}

/** @param {Request} request */
async function respond(request) {
  const [address] = request.url.split(/[?#]/);
  if ([scope, `${scope}index.html`].includes(address)) return page(request);
  return (await stored(address)) ?? fetch(request);
}

/** @type {Record<StorageCommand, () => Promise<void>>} */
const COMMANDS = { report: reportWhatIsStored, store, "take-over": () => worker.skipWaiting() };

worker.addEventListener("install", (event) => event.waitUntil(store()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
worker.addEventListener("message", (event) =>
  event.waitUntil(COMMANDS[/** @type {StorageCommand} */ (event.data)]()),
);
