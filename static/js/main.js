// The entry point of the game's page. It creates the core (the game's logic) and the view, and
// connects them to the player's input and to browser events.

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

// The stylesheet makes the same test, and shows a message in browsers that are too old to play.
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
  // Erasing the player's data reloads the page, and leaves this flag so that it can show a notice.
  const erased = tabStore.read("erased");
  tabStore.remove("erased");
  if (erased) session.notices.emit(`erased_${erased}`);

  afterPaint(async () => {
    sync.now();
    dialogs.load();
    // A link or an import that changes the language loads a new page, which reports its outcome.
    if (tabStore.read("outcome")) dialogs.open("data");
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
 * Keeps the game up to date as the player leaves the page and returns, and as other tabs and linked
 * browsers change the saved games.
 * @param {Core} core
 */
function listenToPage(core) {
  const { store, tabStore, settings, server, sync, session, follower } = core;

  /** Reloads after an erase. A link code that has not been confirmed yet survives the reload. */
  function reloadAfterErase() {
    if (!codeField().matches("[aria-invalid]")) tabStore.write("code", codeField().value);
    location.reload();
  }

  /** Picks up any moves, or an erase, made in another tab. */
  function checkOtherTabs() {
    if (store.isErased()) reloadAfterErase();
    else session.follow();
  }
  addEventListener("storage", checkOtherTabs);
  addEventListener("pageshow", checkOtherTabs);
  addEventListener("pagehide", sync.leave);
  addEventListener("online", sync.wake);
  addEventListener("focus", follower.catchUp);
  for (const press of ["pointerdown", "keydown", "click"])
    addEventListener(press, follower.notePress, { capture: true });
  setInterval(() => document.hidden || follower.poll(), POLL_MS);

  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return sync.leave();
    checkOtherTabs();
    // Redraw, because the date may have changed and there may be a new daily deal to offer.
    const scene = session.scene();
    if (scene?.over || scene?.mode === "waiting") session.amend();
    follower.catchUp();
  });

  server.erased.on(() => {
    tabStore.write("erased", "elsewhere");
    reloadAfterErase();
  });
  sync.ended.on((reached) => reached && core.prepareForOffline());
  settings.changed.on(() => rememberLanguage(settings.now().language));
}

/**
 * Opens the dialog for linking devices if the URL has a code from a scanned QR code, or one was
 * saved before a reload. The code is only filled in: nothing is linked until the player confirms.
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
