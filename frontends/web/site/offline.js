// A service worker. It keeps a copy of the site, which is used when the network does not answer.

const CACHE = `wumpus ${self.registration.scope}`;

async function keepAll() {
  const { files } = await (await fetch("site.json")).json();
  await (await caches.open(CACHE)).addAll(["site.json", ...Object.keys(files)]);
}

async function answer(event) {
  const address = event.request.url.split(/[?#]/)[0];
  const name = address === self.registration.scope ? "index.html" : address;
  const cache = await caches.open(CACHE);
  try {
    const response = await fetch(event.request);
    if (response.ok) event.waitUntil(cache.put(name, response.clone()));
    return response;
  } catch (error) {
    return (await cache.match(name)) ?? Promise.reject(error);
  }
}

self.addEventListener("install", (event) =>
  event.waitUntil(keepAll().then(() => self.skipWaiting())),
);
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("fetch", (event) => event.respondWith(answer(event)));
