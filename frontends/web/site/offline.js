// A service worker. It keeps a whole copy of the site, for a quick start and for no network.
//
// Files with a hash in their names never change, so the copy answers for them. The page itself
// comes from the host, past every cache, unless the host fails or is slow.

// eslint-disable-next-line no-undef -- The builder fills it in.
const SITE = $SITE;
const ROOT = self.registration.scope;
const CACHE_PREFIX = `wumpus ${ROOT}`;
const CACHE = `${CACHE_PREFIX} ${SITE.version}`;
const PAGE = `${ROOT}index.html`;
const MILLISECONDS_FOR_THE_HOST = 2500;

/** A browser will not show a page that was redirected on its way to a service worker. */
const direct = async (response) =>
  new Response(await response.blob(), { headers: { "Content-Type": "text/html; charset=utf-8" } });

async function fetchPage(address) {
  const response = await fetch(`${address}?fresh=${Date.now()}`, { cache: "no-store" });
  if (!response.ok) throw new Error(`the host answered ${response.status}`);
  return direct(response);
}

async function keepFile(cache, name) {
  const response = (await caches.match(ROOT + name)) ?? (await fetch(ROOT + name));
  // Some hosts answer for a missing file with a page of their own.
  const isPage = /^\s*<(!doctype|html)/i.test(await (await response.clone().blob()).slice(0, 99).text());
  if (!response.ok || isPage) throw new Error(`${name} could not be fetched`);
  await cache.put(ROOT + name, response);
}

/** The page is stored last, so a copy that has one is whole. */
async function keepAll() {
  const cache = await caches.open(CACHE);
  await Promise.all(Object.keys(SITE.files).map((name) => keepFile(cache, name)));
  const page = await fetchPage(PAGE).catch(() => fetchPage(ROOT));
  if (!(await page.clone().text()).includes(SITE.version)) throw new Error("the site has changed");
  await cache.put(PAGE, page);
}

/** The copy before this one stays, as a tab may still be running it. */
async function dropOldCopies() {
  const names = await caches.keys();
  const ours = names.filter((name) => name === CACHE_PREFIX || name.startsWith(`${CACHE_PREFIX} `));
  const older = ours.filter((name) => name !== CACHE).slice(0, -1);
  await Promise.all(older.map((name) => caches.delete(name)));
}

async function answerForPage(request, address) {
  const kept = await caches.match(PAGE, { cacheName: CACHE });
  if (!kept) return fetch(request);
  const late = new Promise((resolve) => setTimeout(resolve, MILLISECONDS_FOR_THE_HOST, kept));
  return Promise.race([fetchPage(address).catch(() => kept), late]);
}

async function answerForFile(request) {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) =>
  event.waitUntil(keepAll().then(() => self.skipWaiting())),
);

self.addEventListener("activate", (event) =>
  event.waitUntil(dropOldCopies().then(() => self.clients.claim())),
);

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.split(/[?#]/)[0];
  if (address === ROOT || address === PAGE) event.respondWith(answerForPage(request, address));
  else if (/-[0-9a-f]{12}[./]/.test(address.slice(ROOT.length))) {
    event.respondWith(answerForFile(request));
  }
});
