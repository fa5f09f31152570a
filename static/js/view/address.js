// The page's address. The server has put right or refused any that would be misread here.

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
 * A link has done its work once the player has its deal, or has played on without it. It then
 * leaves the address, so that a reload returns to whatever is on the table. Its ways to play stay
 * until they are changed in Settings.
 * @param {Link} link
 * @param {Needs<"session" | "settings">} parts
 */
export function keepAddress(link, { session, settings }) {
  let isLinkSpent = false;

  function update() {
    if (!isLinkSpent) return;
    const urlSettings = Object.entries(settings.fromLink()).map(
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
  // Closing a dialog goes back to an entry that has the address as it was.
  addEventListener("popstate", update);
}
