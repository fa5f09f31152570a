// The page's side of the service worker. Over plain HTTP there is none, and this does nothing.

import { isMidDeal } from "../play/cursor.js";
import { scene, watch } from "../play/session.js";
import { settings } from "../save/settings.js";

/** The worker cannot read local storage, so leave the choice where it can: in a cache. */
export async function rememberLanguage() {
  const { language } = settings();
  try {
    const cache = await caches.open("choices");
    await (language ? cache.put("/language", new Response(language)) : cache.delete("/language"));
  } catch {
    // Without caches there is no worker to tell.
  }
}

/** Whether a reload now would interrupt nothing: no deal under way, no result being read. */
function isBetweenDeals() {
  if (!scene || isMidDeal(scene.game) || document.querySelector("dialog[open]")) return false;
  return scene.mode === "waiting" || !scene.over;
}

/** @param {ServiceWorkerRegistration} registration */
function keepUpToDate(registration) {
  let asked = false;
  const offerHandover = () => {
    if (!registration.waiting || !registration.active || !isBetweenDeals()) return;
    asked = true;
    registration.waiting.postMessage("take-over");
  };
  const whenInstalled = () =>
    registration.installing?.addEventListener("statechange", offerHandover);

  navigator.serviceWorker.addEventListener("controllerchange", () => {
    if (asked && isBetweenDeals()) location.reload();
  });
  registration.addEventListener("updatefound", whenInstalled);
  watch(({ cause }) => cause === "deal" && offerHandover());
  // An installed app can stay open for weeks without a page load to check for it.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) registration.update().catch(() => {});
  });
  whenInstalled();
  offerHandover();
}

async function install() {
  try {
    keepUpToDate(await navigator.serviceWorker.register("/service-worker.js"));
  } catch {
    // Not a secure context, or storage is blocked. The game needs no worker while online.
  }
}

install();
rememberLanguage();
