// Reads a deal's link from the page's URL, and keeps the URL up to date. The server has already
// corrected or refused any URL that this code would misread.

import { nameOf } from "../sync/games.js";

/** @typedef {{ deal: string | null, rule?: Rule }} Link */

/**
 * @param {Words} words
 * @returns {Link}
 */
export function linkInAddress(words) {
  const query = new URLSearchParams(location.search);
  const rule = /** @type {Rule} */ (query.get("rule"));
  return { deal: query.get("deal"), rule: words.has(`rule.${rule}`) ? rule : undefined };
}

/**
 * Removes the deal and the rule from the URL once the linked deal is on the table, or the player
 * has started another game, so that a reload returns to the game on the table. URL settings, such
 * as `large_print=1`, stay until they are changed in Settings.
 * @param {Link} link
 * @param {Needs<"session" | "settings">} parts
 */
export function keepAddress(link, { session, settings }) {
  let isLinkSpent = false;

  function update() {
    if (!isLinkSpent) return;
    const urlSettings = Object.entries(settings.fromUrl()).map(
      ([name, isOn]) => `${name}=${Number(isOn)}`,
    );
    const search = urlSettings.length ? `?${urlSettings.join("&")}` : "";
    if (search === location.search) return;
    history.replaceState(history.state, "", location.pathname + search + location.hash);
  }

  session.shown.on(({ game, timeline, mode }) => {
    if (isLinkSpent) return;
    isLinkSpent =
      mode === "playing" || [null, game.deal, nameOf(timeline.cards)].includes(link.deal);
    update();
  });
  settings.changed.on(update);
  // Closing a dialog goes back one history entry, and that entry still has the old URL.
  addEventListener("popstate", update);
}
