// Keeps the site for use offline. The build fills in the folder of this version, which is named after its contents.
const version = "@APP@";
const files = "@FILES@".split(" ");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Other copies of Freebody may share the host.
const family = `freebody ${worker.registration.scope} `;
const page = "./";
const slowNetworkMs = 3000;

async function keepThisVersion() {
  const cache = await caches.open(family + version);
  await cache.addAll([new Request(page, { cache: "no-cache" }), ...files.map((file) => `${version}/${file}`)]);
  await worker.skipWaiting();
}

async function dropOtherVersions() {
  const others = (await caches.keys()).filter((name) => name.startsWith(family) && name !== family + version);
  await Promise.all(others.map((name) => caches.delete(name)));
}

/** @param {Request | string} request */
function kept(request) {
  return caches.match(request, { cacheName: family + version });
}

/**
 * The page comes from the host if that answers, so that a link made by a newer app finds the newer app.
 * @param {Request} request
 */
async function freshPage(request) {
  const fresh = await fetch(request.url, { cache: "no-cache", signal: AbortSignal.timeout(slowNetworkMs) }).catch(
    () => undefined,
  );
  return fresh?.ok && !fresh.redirected ? fresh : ((await kept(page)) ?? fetch(request));
}

worker.addEventListener("install", (event) => {
  event.waitUntil(keepThisVersion());
});
worker.addEventListener("activate", (event) => {
  event.waitUntil(dropOtherVersions());
});
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.slice(worker.registration.scope.length).replace(/[?#].*/s, "");
  if (request.mode === "navigate" && (path === "" || path === "index.html")) event.respondWith(freshPage(request));
  else if (path.startsWith(`${version}/`)) event.respondWith(kept(request).then((file) => file ?? fetch(request)));
});
