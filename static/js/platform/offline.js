// Registers the service worker, which lets the page load offline, and switches to a new release
// when that is safe. Browsers have no service workers over plain HTTP, so there this does nothing.

/**
 * Stores the chosen language in a cache, because the service worker cannot read local storage.
 * @param {string | null} language The language's code, or null if the player has not chosen one.
 */
export async function rememberLanguage(language) {
  try {
    const cache = await caches.open("choices");
    await (language ? cache.put("/language", new Response(language)) : cache.delete("/language"));
  } catch {
    // A browser that has no Cache API has no service worker either.
  }
}

/**
 * Returns the service worker's registration, or null if there can be none. Over plain HTTP the API
 * is missing, and in a frame with storage blocked even reading it throws.
 */
async function register() {
  try {
    const workers = navigator.serviceWorker;
    // In Chromium, registering again would revive a worker that has just unregistered itself.
    if (workers.controller) return await workers.getRegistration();
    return await workers.register("/service-worker.js");
  } catch {
    return null;
  }
}

/**
 * Registers the service worker and watches for new releases.
 * @param {() => boolean} mayReload Says whether the page can reload now without interrupting
 *   anything.
 * @returns {Promise<() => void>} A function that asks a waiting release to take over, if
 *   `mayReload` allows it. The page reloads when the release does so.
 */
export async function keepOffline(mayReload) {
  const registration = await register();
  if (!registration) return () => {};
  const workers = navigator.serviceWorker;

  let asked = false;
  const offerHandover = () => {
    if (!registration.waiting || !registration.active || !mayReload()) return;
    asked = true;
    registration.waiting.postMessage("take-over");
  };
  const whenInstalled = () =>
    registration.installing?.addEventListener("statechange", offerHandover);

  workers.addEventListener("controllerchange", () => asked && mayReload() && location.reload());
  registration.addEventListener("updatefound", whenInstalled);
  // Browsers check for a new release when a page loads, but an installed app can stay open for
  // weeks.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) registration.update().catch(() => {});
  });
  whenInstalled();
  offerHandover();
  return offerHandover;
}
