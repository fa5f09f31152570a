// The whole game but its screen: makes the parts, and joins them up.

/** @import { Request } from "../platform/api.js" */
/** @import { Clock } from "../platform/clock.js" */

import { openStore } from "../platform/store.js";
import { createChanges } from "../sync/changes.js";
import { createGames, keyOf } from "../sync/games.js";
import { createRecords } from "../sync/records.js";
import { createRounds } from "../sync/rounds.js";
import { createServer } from "../sync/server.js";
import { createSettings } from "../sync/settings.js";
import { createBookmarks } from "./bookmarks.js";
import { createCommand } from "./commands.js";
import { comingDeals } from "./days.js";
import { createDealer } from "./dealer.js";
import { createFinder } from "./finder.js";
import { createFollower } from "./follower.js";
import { createSession } from "./session.js";
import { createTimelines } from "./timelines.js";
import { upgrade } from "./upgrade.js";

// A browser holds this many of each, besides those that are bookmarked or unsent. The server has
// the rest, and to hold them all would make everything slower with each deal played.
const RECENT_TIMELINES = 8;
const RECENT_GAMES = 300;

/** Each part is made from those above it, and names the ones that it needs in its parameter. */
const PARTS = {
  changes: createChanges,
  games: createGames,
  settings: createSettings,
  records: createRecords,
  server: createServer,
  rounds: createRounds,
  timelines: createTimelines,
  bookmarks: createBookmarks,
  session: createSession,
  finder: createFinder,
  dealer: createDealer,
  follower: createFollower,
  command: createCommand,
};

/**
 * @typedef {{ request: Request, clock: Clock, cookiesEnabled: boolean }} Platform
 * @typedef {Record<"store" | "tabStore", ReturnType<typeof openStore>>} Stores
 * @typedef {Platform & Stores & { [Name in keyof typeof PARTS]: ReturnType<(typeof PARTS)[Name]> }} Core
 * @param {Platform & { local: () => Storage, tab: () => Storage }} platform
 */
export function createCore({ local, tab, ...platform }) {
  const core = /** @type {Core} */ ({
    ...platform,
    store: openStore(local),
    tabStore: openStore(tab),
  });
  for (const [name, create] of Object.entries(PARTS)) Object.assign(core, { [name]: create(core) });
  const { clock, changes, games, settings, rounds, timelines, bookmarks, session } = core;

  const wantedOffline = () => [
    ...bookmarks.all().map(({ deal }) => deal),
    ...comingDeals(clock.now()),
  ];

  /** Removes old timelines and games, and deals that were looked at and never begun. */
  function prune() {
    const all = games.all().sort((a, b) => b.playedAt - a.playedAt || b.change - a.change);
    const bookmarked = bookmarks.all().map(keyOf);
    const recent = all.slice(0, RECENT_TIMELINES).map(({ deal }) => deal);
    timelines.keepOnly([...wantedOffline(), ...recent]);
    for (const [index, game] of all.entries()) {
      const isOld = index >= RECENT_GAMES && !changes.isUnsent(game);
      if ((isOld || !game.playedAt) && !bookmarked.includes(keyOf(game))) games.remove(game);
    }
  }

  upgrade((version) => openStore(local, version), core);
  settings.changed.on(() => changes.isUnsent(settings.saved()) && rounds.soon());
  session.shown.on(({ reason }) => reason && clock.after(1000, prune));
  rounds.ended.on(() => games.count() > 2 * RECENT_GAMES && prune());
  return { ...core, prepareForOffline: () => timelines.prefetch(wantedOffline()) };
}
