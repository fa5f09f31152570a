// Keeps one whole release for playing offline. The server puts `RELEASE` before this source.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const CACHE = `release-${RELEASE.name}`;
const TIMEOUT_MS = 3000;
// Here a port passes from one program to the next, and asking the server costs no time.
const IS_LOOPBACK = /^(localhost$|127\.|\[::1\])/.test(location.hostname);
// A page's address, which may lack its language, or have a slash too many or too few.
const PAGE = new RegExp(`^(?:/(${RELEASE.languages.join("|")}))?(?:/(learn|how-to-play))?/?$`);

worker.addEventListener("install", (event) => {
  // Where it can be done, saves bypass the worker. In Chromium one that wakes the old worker
  // while it is stepping down holds up the new one.
  const api = { condition: { urlPattern: "/api/*" }, source: "network" };
  /** @type {any} */ (event).addRoutes?.(api);
  event.waitUntil(keepRelease());
});
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherReleases()));
worker.addEventListener("message", (event) => event.waitUntil(takeOverIfAlone()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  if (request.method !== "GET") return;
  if (PAGE.test(url.pathname)) event.respondWith(page(event, url));
  else if (RELEASE.assets.includes(url.pathname)) event.respondWith(kept(request, url));
});

/** All or nothing: if any part fails, the release before stays. */
async function keepRelease() {
  const cache = await caches.open(CACHE);
  await cache.addAll([...RELEASE.assets, ...RELEASE.pages]);
  for (const path of RELEASE.pages) {
    // While a release rolls out, a page can come from a server that runs another.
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

/** A page asks when it is between deals. Any other tab might be in the middle of one. */
async function takeOverIfAlone() {
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
  if (tabs.length <= 1) await worker.skipWaiting();
}

/**
 * @param {Request} request
 * @param {URL} url
 */
async function kept(request, url) {
  return (
    (await caches.match(url.pathname, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request)
  );
}

/**
 * The kept page, unless the server has something else to say of this address.
 * @param {FetchEvent} event
 * @param {URL} url
 */
async function page(event, url) {
  const { request } = event;
  // A browser bypasses its cache for a reload, which a player tries when something is amiss.
  const isReload = request.cache === "reload" || request.cache === "no-cache";
  const reply = url.search || isReload || IS_LOOPBACK ? await askServer(url) : undefined;
  // Only the server can put a mangled link right, and a proxy may be sending us to sign in.
  if (reply?.type === "opaqueredirect" && url.pathname !== "/") return reply;
  const hasSteppedAside = !reply?.headers.has("Clock-Release") && stepAsideIfReplaced();
  // A visit that has no answer from the server does not wait for that check either.
  event.waitUntil(Promise.resolve(hasSteppedAside));
  if (reply && ((await hasSteppedAside) || isFromAnotherProgram(reply))) {
    // Local storage stays, and the game registers a worker again.
    if (IS_LOOPBACK) await worker.registration.unregister();
    return fetch(request);
  }
  if (reply?.status === 400) return reply;
  const path = await pageMeant(url);
  return path === url.pathname ? kept(request, url) : Response.redirect(path + url.search);
}

/**
 * Whether it is from a proxy's sign-in page, or from a program that has taken the port.
 * @param {Response} reply
 */
function isFromAnotherProgram(reply) {
  if (reply.type === "opaqueredirect" || reply.headers.has("Clock-Release")) return false;
  // Some proxies answer 404 while their server is down.
  return reply.status < 500 && (IS_LOOPBACK || reply.status !== 404);
}

/**
 * Unregisters this worker if the game's page is gone and the front page is another site's. A proxy
 * whose server is down has no front page either. Resolves to whether it has unregistered.
 */
async function stepAsideIfReplaced() {
  const game = await askServer(RELEASE.pages[0]);
  const isGone = game?.status === 404 || (game?.ok && !game.headers.has("Clock-Release"));
  if (!isGone) return false;
  const front = await askServer("/");
  const isReplaced = front?.ok || front?.type === "opaqueredirect";
  if (isReplaced) await worker.registration.unregister();
  return isReplaced;
}

/**
 * Undefined if it does not answer soon.
 * @param {URL | string} url
 * @returns {Promise<Response | undefined>}
 */
function askServer(url) {
  const timeout = new Promise((giveUp) => setTimeout(giveUp, TIMEOUT_MS));
  return Promise.race([fetch(url, { redirect: "manual" }).catch(() => {}), timeout]);
}

/**
 * The path that the server would redirect to.
 * @param {URL} url
 */
async function pageMeant(url) {
  const [, language, name = ""] = PAGE.exec(url.pathname) ?? [];
  const isLessonLink = RELEASE.lessonSwitches.some((each) => url.searchParams.get(each) === "1");
  return `/${language ?? (await preferredLanguage())}/${name || (isLessonLink ? "learn" : "")}`;
}

/** The saved choice, then the browser's languages. */
async function preferredLanguage() {
  const saved = await (await caches.match("/language", { cacheName: "choices" }))?.text();
  const wanted = [saved, ...navigator.languages.map((tag) => tag.split("-")[0])];
  return wanted.find((each) => each && RELEASE.languages.includes(each)) ?? RELEASE.languages[0];
}
