/**
 * A service worker, whose scope is the kitchen-table page alone. It answers with its copy of the page at once, so that
 * a weak signal costs no wait, and fetches a new copy for the next visit.
 */

const worker = /** @type {any} */ (self);
const pageAddress = worker.registration.scope;

async function fetchAndKeep() {
  const response = await fetch(pageAddress, { cache: "no-cache", redirect: "manual" });
  if (response.ok) await (await caches.open(pageAddress)).put(pageAddress, response.clone());
  return response;
}

worker.addEventListener("install", (/** @type {any} */ event) => {
  worker.skipWaiting();
  event.waitUntil(fetchAndKeep());
});

worker.addEventListener("fetch", (/** @type {any} */ event) => {
  if (event.request.url.split(/[?#]/)[0] !== pageAddress) return;
  const fresh = fetchAndKeep();
  event.waitUntil(fresh.catch(() => {}));
  event.respondWith(caches.match(pageAddress).then((copy) => copy ?? fresh));
});
