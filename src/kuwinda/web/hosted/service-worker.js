// Keeps one whole version of the site for use offline.
//
// The build writes VERSION, FILES and PAGE above this. A version's files are in a folder of its
// own, so two can never mix. A new one is stored beside the old, all or nothing, and takes over
// when the last tab of the old one has closed.
const { scope } = self.registration;
const PREFIX = `kuwinda ${scope} `; // other sites on this host share the storage
const CACHE = PREFIX + VERSION;

async function store() {
  await (await caches.open(CACHE)).addAll(FILES);
}

async function takeOver() {
  for (const name of await caches.keys())
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  await clients.claim();
}

async function respond(request) {
  const [address] = request.url.split(/[?#]/);
  if ([scope, `${scope}index.html`].includes(address))
    return new Response(PAGE, { headers: { "Content-Type": "text/html; charset=utf-8" } });
  return (await caches.match(address, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(store()));
addEventListener("activate", (event) => event.waitUntil(takeOver()));
addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
