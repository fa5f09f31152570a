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
import { createSession } from "./session.js";
import { createTimelines } from "./timelines.js";
import { upgrade } from "./upgrade.js";

// Besides those of the games that are current or on offer.
const RECENT_TIMELINES = 8;
// Besides those that are unsent, current or on offer. The server has the rest, and to hold them all
// would make everything slower with each deal played.
const RECENT_GAMES = 300;

/**
 * @typedef {ReturnType<typeof createCore>} Core
 * @param {object} platform
 * @param {() => Storage} platform.local
 * @param {() => Storage} platform.tab
 * @param {Request} platform.request
 * @param {Clock} platform.clock
 * @param {boolean} platform.cookiesEnabled
 */
export function createCore({ local, tab, request, clock, cookiesEnabled }) {
  const store = openStore(local);
  const tabStore = openStore(tab);
  const changes = createChanges({ store });
  const games = createGames({ store });
  const settings = createSettings({ store, changes });
  const records = createRecords({ store });
  const server = createServer({ store, request, clock, changes, games, settings, records });
  const rounds = createRounds({ store, clock, server, cookiesEnabled });
  const timelines = createTimelines({ store, request, clock });
  const bookmarks = createBookmarks({ store, tabStore, games, settings, timelines });
  const parts = {
    store,
    clock,
    changes,
    games,
    settings,
    records,
    server,
    rounds,
    timelines,
    bookmarks,
  };
  const session = createSession(parts);
  const dealer = createDealer({ ...parts, session, finder: createFinder(parts) });
  const command = createCommand({ session, dealer });

  const wantedOffline = () => [
    ...bookmarks.all().map(({ deal }) => deal),
    ...comingDeals(clock.now()),
  ];

  /** Lets go of old timelines and games, and of deals that were looked at and never begun. */
  function tidy() {
    const all = games.all().sort((a, b) => b.playedAt - a.playedAt || b.change - a.change);
    const bookmarked = bookmarks.all().map(keyOf);
    const recent = all.slice(0, RECENT_TIMELINES).map(({ deal }) => deal);
    timelines.keepOnly([...wantedOffline(), ...recent]);
    const { through } = changes.receipt();
    for (const [index, game] of all.entries()) {
      const isOld = index >= RECENT_GAMES && game.change <= through;
      if ((isOld || !game.playedAt) && !bookmarked.includes(keyOf(game))) games.forget(game);
    }
  }

  upgrade((version) => openStore(local, version), parts);
  server.synced.on(dealer.followServer);
  settings.changed.on(() => {
    if (settings.saved().change > changes.receipt().through) rounds.soon();
  });
  session.shown.on(({ cause }) => {
    if (cause === "deal" || cause === "lay") clock.after(1000, tidy);
  });
  rounds.ended.on(() => {
    if (games.count() > 2 * RECENT_GAMES) tidy();
  });

  return { ...parts, session, dealer, command, stock: () => timelines.stock(wantedOffline()) };
}
