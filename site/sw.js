// Deduce's service worker: it keeps one whole version of the app, for use without a connection.
//
// A new version is fetched whole or not at all, and takes over only when every tab of the old one has
// closed. So an update never interrupts a game, unless that is on a server which has been upgraded already.

// scripts/site fills in these two.
const APP = "";
/** @type {string[]} */
const FILES = [];

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Caches belong to the whole host, where other folders may hold other copies of the app.
const FAMILY = `deduce ${worker.registration.scope} `;
const CACHE = FAMILY + APP;

const URLS = ["manifest.json", ...FILES.map((file) => `${APP}/${file}`)];

async function install() {
  const page = await fetch("./index.html", { cache: "reload" });
  const html = await page.text();
  if (!page.ok || !html.includes(`${APP}/`)) throw new Error("The host still has another version's page.");
  const cache = await caches.open(CACHE);
  await cache.addAll(URLS.map((url) => new Request(url, { cache: "no-cache" })));
  // Made anew, as a browser will not open a page from a stored response that was redirected.
  await cache.put("./", new Response(html, { headers: { "content-type": "text/html" } }));
}

/** Browsers empty caches when space is short. Says whether all of the app is there, after refilling it if need be. */
async function refill() {
  const cache = await caches.open(CACHE);
  const found = await Promise.all(["./", ...URLS].map((url) => cache.match(url, { ignoreVary: true })));
  return (
    found.every(Boolean) ||
    install().then(
      () => true,
      () => false,
    )
  );
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const url = new URL(request.url);
  const file = url.origin + url.pathname.replace(/\/index\.html$/, "/");
  return (await caches.match(file, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("message", (event) =>
  event.data === "take over"
    ? worker.skipWaiting()
    : event.waitUntil(refill().then((isWhole) => event.ports[0].postMessage(isWhole))),
);
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener(
  "fetch",
  (event) => event.request.method === "GET" && event.respondWith(respond(event.request)),
);
