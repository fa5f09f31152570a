// The service worker. It caches all the pages and assets of one release, so that the game works
// offline and never mixes files from two releases. The server prepends `RELEASE` to this source.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const CACHE = `release-${RELEASE.name}`;
const TIMEOUT_MS = 3000;
// On a loopback address another program may later use the same port, and requests are fast. So
// there the worker always asks the server before it serves a cached page.
const IS_LOOPBACK = /^(localhost$|127\.|\[::1\])/.test(location.hostname);
// Matches the path of a page, with or without its language and its trailing slash.
const PAGE = new RegExp(`^(?:/(${RELEASE.languages.join("|")}))?(?:/(learn|how-to-play))?/?$`);

worker.addEventListener("install", (event) => {
  // Where the browser supports it, let API requests bypass the worker. In Chromium, a save that
  // wakes the old worker while it is shutting down delays the new worker's activation.
  const api = { condition: { urlPattern: "/api/*" }, source: "network" };
  /** @type {any} */ (event).addRoutes?.(api);
  event.waitUntil(cacheRelease());
});
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherReleases()));
worker.addEventListener("message", (event) => event.waitUntil(takeOverIfAlone()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  if (request.method !== "GET") return;
  if (PAGE.test(url.pathname)) event.respondWith(page(event, url));
  else if (RELEASE.assets.includes(url.pathname)) event.respondWith(fromCache(request, url));
});

/** Caches the release. If any file fails, installation fails and the previous release stays. */
async function cacheRelease() {
  const cache = await caches.open(CACHE);
  await cache.addAll([...RELEASE.assets, ...RELEASE.pages]);
  for (const path of RELEASE.pages) {
    // During a rolling upgrade, a page can come from a server that runs a different release.
    const text = await (await cache.match(path))?.text();
    if (!text?.includes(RELEASE.name)) throw new Error(`${path} is from another release`);
  }
}

async function dropOtherReleases() {
  for (const name of await caches.keys()) {
    if (name.startsWith("release-") && name !== CACHE) await caches.delete(name);
  }
  await worker.clients.claim();
}

/**
 * Activates this release when a page asks, which it does between deals. The request is ignored if
 * another tab is open, because that tab might be in the middle of a deal.
 */
async function takeOverIfAlone() {
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
  if (tabs.length <= 1) await worker.skipWaiting();
}

/**
 * @param {Request} request
 * @param {URL} url
 */
async function fromCache(request, url) {
  return (
    (await caches.match(url.pathname, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request)
  );
}

/**
 * Answers a request for a page from the cache, unless the server redirects or rejects the URL, or
 * another program now answers at this address.
 * @param {FetchEvent} event
 * @param {URL} url
 */
async function page(event, url) {
  const { request } = event;
  // A player reloads when something seems wrong, so a reload always asks the server.
  const isReload = request.cache === "reload" || request.cache === "no-cache";
  const reply = url.search || isReload || IS_LOOPBACK ? await askServer(url) : undefined;
  // Pass a redirect on: the server may be correcting a mangled link, or a proxy may require
  // sign-in.
  if (reply?.type === "opaqueredirect" && url.pathname !== "/") return reply;
  const hasUnregistered = !reply?.headers.has("Clock-Release") && unregisterIfReplaced();
  // Without a reply, that check finishes in the background so that it does not delay the page.
  event.waitUntil(Promise.resolve(hasUnregistered));
  if (reply && ((await hasUnregistered) || isFromAnotherProgram(reply))) {
    // Unregistering leaves local storage intact, and the game registers a worker when it next
    // loads.
    if (IS_LOOPBACK) await worker.registration.unregister();
    return fetch(request);
  }
  if (reply?.status === 400) return reply;
  const path = await canonicalPath(url);
  return path === url.pathname ? fromCache(request, url) : Response.redirect(path + url.search);
}

/**
 * Whether a reply is a proxy's sign-in page, or comes from another program on this port.
 * @param {Response} reply
 */
function isFromAnotherProgram(reply) {
  if (reply.type === "opaqueredirect" || reply.headers.has("Clock-Release")) return false;
  // Some proxies answer 404 while their server is down.
  return reply.status < 500 && (IS_LOOPBACK || reply.status !== 404);
}

/**
 * Unregisters this worker if another site has replaced the game: the game's page is gone, but the
 * front page works. The second check rules out a proxy whose server is only down, because its front
 * page fails too. Resolves to whether the worker was unregistered.
 */
async function unregisterIfReplaced() {
  const game = await askServer(RELEASE.pages[0]);
  const isGone = game?.status === 404 || (game?.ok && !game.headers.has("Clock-Release"));
  if (!isGone) return false;
  const front = await askServer("/");
  const isReplaced = front?.ok || front?.type === "opaqueredirect";
  if (isReplaced) await worker.registration.unregister();
  return isReplaced;
}

/**
 * Fetches a URL without following redirects.
 * @param {URL | string} url
 * @returns {Promise<Response | undefined>} The reply, or undefined if the request fails or is slow.
 */
function askServer(url) {
  const timeout = new Promise((giveUp) => setTimeout(giveUp, TIMEOUT_MS));
  return Promise.race([fetch(url, { redirect: "manual" }).catch(() => {}), timeout]);
}

/**
 * The path that the server would redirect to.
 * @param {URL} url
 */
async function canonicalPath(url) {
  const [, language, name = ""] = PAGE.exec(url.pathname) ?? [];
  const isLessonLink = RELEASE.lessonSwitches.some((each) => url.searchParams.get(each) === "1");
  return `/${language ?? (await preferredLanguage())}/${name || (isLessonLink ? "learn" : "")}`;
}

/** Returns the player's chosen language, or else the browser's first that the game supports. */
async function preferredLanguage() {
  const saved = await (await caches.match("/language", { cacheName: "choices" }))?.text();
  const wanted = [saved, ...navigator.languages.map((tag) => tag.split("-")[0])];
  return wanted.find((each) => each && RELEASE.languages.includes(each)) ?? RELEASE.languages[0];
}
