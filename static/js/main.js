// Makes the game and its screen, and tells them what happens to the page.

/** @import { Core } from "./game/core.js" */

import { afterPaint, byId } from "./common/dom.js";
import { createCore } from "./game/core.js";
import { POLL_MS } from "./game/follower.js";
import { listenToClicks } from "./input/clicks.js";
import { listenToGestures } from "./input/gestures.js";
import { listenToKeys } from "./input/keys.js";
import { request } from "./platform/api.js";
import { keepOffline, rememberLanguage } from "./platform/offline.js";
import { time } from "./platform/time.js";
import { urlSettingsIn } from "./platform/url-settings.js";
import { keepAddress, linkInAddress } from "./view/address.js";
import { createView } from "./view/view.js";

const codeField = () => /** @type {HTMLInputElement} */ (byId("link-text"));

// The same test as in the stylesheet, which tells an older browser's player why.
if (CSS.supports("height", "1dvh")) start();

async function start() {
  const core = createCore({
    local: () => localStorage,
    tab: () => sessionStorage,
    request,
    time,
    cookiesEnabled: navigator.cookieEnabled,
    urlSettings: urlSettingsIn(location.search),
  });
  const { tabStore, settings, sync, session, dealer, command } = core;
  const { words, table, motion, focus, dialogs } = createView(core);
  listenToKeys({ command, session, settings, focus });
  listenToGestures({ command, session, dealer, table, motion, focus });
  listenToClicks({ command, focus });
  listenToPage(core);

  const link = linkInAddress(words);
  keepAddress(link, { session, settings });
  await dealer.openPage(link);
  // An erase reloads the page, and leaves word of itself for the new one.
  const erased = tabStore.read("erased");
  tabStore.remove("erased");
  if (erased) session.notices.emit(`erased_${erased}`);

  afterPaint(async () => {
    sync.now();
    dialogs.load();
    // An import that changed the language has yet to say what it added.
    if (tabStore.read("imported")) dialogs.open("data");
    offerScannedCode({ tabStore, dialogs });
    addEventListener("hashchange", () => offerScannedCode({ tabStore, dialogs }));
    rememberLanguage(settings.now().language);
    const isBetweenDeals = () =>
      session.scene()?.game.step === 0 && !document.querySelector("dialog[open]");
    const offerHandover = await keepOffline(isBetweenDeals);
    session.shown.on(({ cause }) => cause === "deal" && offerHandover());
  });
}

/**
 * The page is left and come back to, and other tabs and browsers play meanwhile.
 * @param {Core} core
 */
function listenToPage(core) {
  const { store, tabStore, settings, server, sync, session, follower } = core;

  /** After an erase. A code that is waiting to be confirmed is filled in again. */
  function startAfresh() {
    if (!codeField().matches("[aria-invalid]")) tabStore.write("code", codeField().value);
    location.reload();
  }

  /** Another tab may have played, or erased. */
  function lookAgain() {
    if (store.isErased()) startAfresh();
    else session.follow();
  }
  addEventListener("storage", lookAgain);
  addEventListener("pageshow", lookAgain);
  addEventListener("pagehide", sync.leave);
  addEventListener("online", sync.wake);
  addEventListener("focus", follower.catchUp);
  for (const press of ["pointerdown", "keydown", "click"])
    addEventListener(press, follower.hold, { capture: true });
  setInterval(() => document.hidden || follower.poll(), POLL_MS);

  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return sync.leave();
    lookAgain();
    // It may be a new day, with a deal of its own to offer.
    const scene = session.scene();
    if (scene?.over || scene?.mode === "waiting") session.amend();
    follower.catchUp();
  });

  server.erased.on(() => {
    tabStore.write("erased", "elsewhere");
    startAfresh();
  });
  sync.ended.on((reached) => reached && core.prepareForOffline());
  settings.changed.on(() => rememberLanguage(settings.now().language));
}

/**
 * A code from a QR is only filled in. The player has yet to confirm it.
 * @param {Needs<"tabStore" | "dialogs">} parts
 */
function offerScannedCode({ tabStore, dialogs }) {
  const code = new URLSearchParams(location.hash.slice(1)).get("link") ?? tabStore.read("code");
  if (code === null) return;
  tabStore.remove("code");
  history.replaceState(history.state, "", location.pathname + location.search);
  codeField().value = code;
  dialogs.open("link");
}
