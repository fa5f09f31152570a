// The page's side of the service worker. Over plain HTTP there is none, and this does nothing.

/**
 * The worker cannot read local storage, so leave the choice where it can: in a cache.
 * @param {string | null} language
 */
export async function rememberLanguage(language) {
  try {
    const cache = await caches.open("choices");
    await (language ? cache.put("/language", new Response(language)) : cache.delete("/language"));
  } catch {
    // Without caches there is no worker to tell.
  }
}

/** Over plain HTTP there is no worker, and in a frame with storage blocked even to ask throws. */
async function register() {
  try {
    const workers = navigator.serviceWorker;
    // In Chromium, to register again would bring back a worker that has just stepped aside.
    if (workers.controller) return await workers.getRegistration();
    return await workers.register("/service-worker.js");
  } catch {
    return null;
  }
}

/**
 * @param {() => boolean} mayReload Whether a reload now would interrupt nothing.
 * @returns {Promise<() => void>} Lets a new release take over, if one is waiting and it may.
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
  // An installed app can stay open for weeks without a page load to check for it.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) registration.update().catch(() => {});
  });
  whenInstalled();
  offerHandover();
  return offerHandover;
}
