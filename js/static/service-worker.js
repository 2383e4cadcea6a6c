// Keeps one whole version of the board, and answers from it. A new version is fetched behind a visit, and serves
// from the next. What the page stores, such as Earlier games, is not touched.

/** `assemble.js` fills this in, with the hash of each file. @type {{ version: string, files: Record<string, string> }} */
const RELEASE = { version: "", files: {} };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Other boards and other pages may share this host's caches. */
const OWN_PREFIX = `nebuta ${scope} `;
const CACHE = OWN_PREFIX + RELEASE.version;
/** It is large and few need it, so it is kept only once an engine has asked for it. */
const TABLEBASE = "tablebase.bin";

/** It fails if the file lacks its hash, as it does while a new version is half uploaded. @param {string} file */
async function download(file) {
  const response = await fetch(file, { cache: "no-cache", integrity: RELEASE.files[file] });
  // Some hosts redirect `index.html`, and a browser shows no page that remembers a redirect.
  return { file, response: new Response(await response.blob(), response) };
}

/** It keeps all the files or none. A new version has the tablebase if the old one had it. */
async function fillCache() {
  const hadTablebase = await caches.match(TABLEBASE);
  const files = Object.keys(RELEASE.files).filter((file) => file !== TABLEBASE || hadTablebase);
  const downloads = await Promise.all(files.map(download));
  const cache = await caches.open(CACHE);
  await Promise.all(downloads.map(({ file, response }) => cache.put(file, response)));
}

async function tablebase() {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(TABLEBASE);
  if (kept) return kept;
  const { response } = await download(TABLEBASE);
  // A full disk need not cost this visit its tablebase.
  await cache.put(TABLEBASE, response.clone()).catch(() => {});
  return response;
}

/** @type {Promise<void> | null} */
let refilling = null;

/** Another app on the host may have deleted the cache. @param {FetchEvent} event */
function fetchAndRefill(event) {
  refilling ??= fillCache()
    .catch(() => {})
    .finally(() => (refilling = null));
  event.waitUntil(refilling);
  return fetch(event.request);
}

async function dropOldVersions() {
  const old = (await caches.keys()).filter((name) => name.startsWith(OWN_PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  // A first visit may go offline before its review has started an engine.
  await worker.clients.claim();
}

// After a failure the old version stays, and the browser tries again at a later visit.
worker.addEventListener("install", (event) => event.waitUntil(fillCache().then(() => worker.skipWaiting())));
worker.addEventListener("activate", (event) => event.waitUntil(dropOldVersions()));
worker.addEventListener("message", (event) => event.waitUntil(tablebase()));
worker.addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  const file = address.slice(scope.length) || "index.html";
  if (!address.startsWith(scope) || !Object.hasOwn(RELEASE.files, file)) return;
  if (file === TABLEBASE) return event.respondWith(tablebase());
  event.respondWith(caches.match(file, { cacheName: CACHE }).then((cached) => cached ?? fetchAndRefill(event)));
});
