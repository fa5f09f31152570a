// Makes the parts, and hands each what it needs.

import { createCore } from "./game/core.js";
import { POLL_MS } from "./game/follower.js";
import { listenToClicks } from "./input/clicks.js";
import { listenToGestures } from "./input/gestures.js";
import { listenToKeys } from "./input/keys.js";
import { request } from "./platform/api.js";
import { clock } from "./platform/clock.js";
import { keepOffline, rememberLanguage } from "./platform/offline.js";
import { nameOf } from "./sync/games.js";
import { WAYS } from "./sync/settings.js";
import { afterPaint, byId } from "./view/dom.js";
import { createView } from "./view/view.js";

// The same test as in the stylesheet, which tells an older browser's player why.
if (CSS.supports("height", "1dvh")) start();

async function start() {
  const core = createCore({
    local: () => localStorage,
    tab: () => sessionStorage,
    request,
    clock,
    cookiesEnabled: navigator.cookieEnabled,
  });
  const link = new URLSearchParams(location.search);
  const { store, settings, session, dealer, follower, rounds } = core;
  const ways = WAYS.filter((name) => link.has(name)).map((name) => [name, link.get(name) === "1"]);
  if (ways.length) settings.useInThisTab(Object.fromEntries(ways));

  const parts = createView(core);
  listenToKeys(parts);
  listenToGestures(parts);
  listenToClicks(parts);

  /** A scanned code is only filled in. The player has yet to confirm it. */
  function openLinking() {
    const code = new URLSearchParams(location.hash.slice(1)).get("link");
    if (code === null) return;
    history.replaceState(history.state, "", location.pathname + location.search);
    /** @type {HTMLInputElement} */ (byId("link-text")).value = code;
    parts.dialogs.open("link");
  }
  addEventListener("hashchange", openLinking);

  // Another tab may have played, or erased.
  const lookAgain = () => (store.isErased() ? location.reload() : session.follow());
  addEventListener("storage", lookAgain);
  addEventListener("pageshow", lookAgain);
  addEventListener("pagehide", rounds.leave);
  addEventListener("online", follower.catchUp);
  addEventListener("focus", follower.catchUp);
  setInterval(() => document.hidden || follower.poll(), POLL_MS);
  core.server.erased.on(() => location.reload());
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return rounds.leave();
    lookAgain();
    // It may be a new day, with a deal of its own to offer.
    const scene = session.scene();
    if (scene?.over || scene?.mode === "waiting") session.amend();
    follower.catchUp();
  });
  rounds.ended.on((reached) => reached && core.prepareForOffline());
  settings.changed.on(() => rememberLanguage(settings.now().language));
  // A link has done its work once the player has its deal, or has played on without it. A reload
  // must then return to whatever is on the table.
  let isLinkSpent = false;
  function forgetLink() {
    if (isLinkSpent && location.search) history.replaceState(history.state, "", location.pathname);
  }
  addEventListener("popstate", forgetLink);
  session.shown.on(({ game, timeline, mode }) => {
    const isLinked = [null, game.deal, nameOf(timeline.cards)].includes(link.get("deal"));
    isLinkSpent ||= isLinked || mode === "playing";
    forgetLink();
  });

  // The server has read the address, and refused or put right any that these would misread.
  const rule = /** @type {Rule} */ (link.get("rule"));
  await dealer.openPage({
    deal: link.get("deal"),
    rule: parts.words.has(`rule.${rule}`) ? rule : undefined,
    hasWays: ways.length > 0,
  });
  if (core.tabStore.read("erased-elsewhere")) session.news.emit("erased_elsewhere");
  core.tabStore.remove("erased-elsewhere");

  afterPaint(async () => {
    rounds.now();
    parts.dialogs.load();
    openLinking();
    rememberLanguage(settings.now().language);
    const offerHandover = await keepOffline(() => {
      return session.scene()?.game.step === 0 && !document.querySelector("dialog[open]");
    });
    session.shown.on(({ cause }) => cause === "deal" && offerHandover());
  });
}
