// Decides what stays in local storage. It fetches the timelines (the server's lists of each deal's
// steps) that offline play needs, and removes old timelines and games.

import { keyOf } from "../sync/games.js";
import { comingDeals } from "./days.js";

// How many recent timelines and games to keep. Beyond these limits, bookmarked games are kept with
// their timelines, and unsent games without. With no limits, each deal played would slow the page.
const RECENT_TIMELINES = 8;
const RECENT_GAMES = 300;
// Pruning waits this long after a game is put on the table, so that it does not delay the drawing.
const PRUNE_AFTER_MS = 1000;

/**
 * @param {Needs<
 *   | "time" | "changes" | "games" | "sync"
 *   | "timelines" | "bookmarks" | "session"
 * >} parts
 */
export function createHousekeeping({ time, changes, games, sync, timelines, bookmarks, session }) {
  function dealsWantedOffline() {
    const bookmarked = bookmarks.all().map(({ deal }) => deal);
    return [...bookmarked, ...comingDeals(time.now())];
  }

  /** Removes old timelines and games, and deals that were looked at and never begun. */
  function prune() {
    const latestFirst = games.all().sort((a, b) => b.playedAt - a.playedAt || b.change - a.change);
    const recent = latestFirst.slice(0, RECENT_TIMELINES).map(({ deal }) => deal);
    timelines.keepOnly([...dealsWantedOffline(), ...recent]);

    const bookmarked = bookmarks.all().map(keyOf);
    for (const [index, game] of latestFirst.entries()) {
      const isOld = index >= RECENT_GAMES && !changes.isUnsent(game);
      if ((isOld || !game.playedAt) && !bookmarked.includes(keyOf(game))) games.remove(game);
    }
  }

  session.shown.on(({ reason }) => reason && time.after(PRUNE_AFTER_MS, prune));
  sync.ended.on(() => games.count() > 2 * RECENT_GAMES && prune());
  return { prepareForOffline: () => timelines.prefetch(dealsWantedOffline()) };
}
