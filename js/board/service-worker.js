// Keeps one whole version of the board, and answers from it. A new version is fetched behind a visit, and serves
// from the next. What the page stores, such as Earlier games, is not touched.

/** `assemble.js` fills this in, and so makes each version's file differ. */
const RELEASE = { version: "", files: [""] };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Other boards and other pages may share this host's caches. */
const OWN_PREFIX = `nebuta ${scope} `;
const CACHE = OWN_PREFIX + RELEASE.version;

async function fetchAll() {
  const cache = await caches.open(CACHE);
  const keep = async (/** @type {string} */ file) => {
    const response = await fetch(file, { cache: "no-cache" });
    if (!response.ok) throw new Error(`${file} cannot be loaded: status ${response.status}`);
    // Some hosts redirect `index.html`, and a browser shows no page that remembers a redirect.
    await cache.put(file, new Response(response.body, response));
  };
  await Promise.all(RELEASE.files.map(keep));
  await worker.skipWaiting();
}

async function dropOldVersions() {
  const old = (await caches.keys()).filter((name) => name.startsWith(OWN_PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  // A first visit may go offline before its review has started an engine.
  await worker.clients.claim();
}

worker.addEventListener("install", (event) => event.waitUntil(fetchAll()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOldVersions()));
worker.addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  const file = address.slice(scope.length) || "index.html";
  if (!address.startsWith(scope) || !RELEASE.files.includes(file)) return;
  event.respondWith(caches.match(file, { cacheName: CACHE }).then((kept) => kept ?? fetch(event.request)));
});
