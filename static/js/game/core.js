// The whole game but its screen: makes the parts, and joins them up.

/** @import { Request } from "../platform/api.js" */
/** @import { Clock } from "../platform/clock.js" */

import { openStore } from "../platform/store.js";
import { createGames, keyOf } from "../sync/games.js";
import { createRecords } from "../sync/records.js";
import { createRounds } from "../sync/rounds.js";
import { createServer } from "../sync/server.js";
import { createSettings } from "../sync/settings.js";
import { createCommand } from "./commands.js";
import { comingDeals } from "./days.js";
import { createDealer } from "./dealer.js";
import { createFinder } from "./finder.js";
import { createPlaces } from "./places.js";
import { createSession } from "./session.js";
import { createTimelines } from "./timelines.js";
import { upgrade } from "./upgrade.js";

// Besides those of the games that are current or on offer.
const RECENT_TIMELINES = 8;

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
  const games = createGames({ store, clock });
  const settings = createSettings({ store, games });
  const records = createRecords({ store });
  const server = createServer({ store, request, games, settings, records });
  const rounds = createRounds({ store, clock, server, cookiesEnabled });
  const timelines = createTimelines({ store, request, clock });
  const places = createPlaces({ store, tabStore, games, settings, timelines });
  const parts = { store, clock, games, settings, records, server, rounds, timelines, places };
  const session = createSession(parts);
  const dealer = createDealer({ ...parts, session, finder: createFinder(parts) });
  const command = createCommand({ session, dealer });

  const wantedOffline = () => [
    ...places.all().map(({ deal }) => deal),
    ...comingDeals(clock.now()),
  ];

  /** Lets go of old timelines, and of deals that were looked at and never begun. */
  function tidy() {
    const all = games.all().sort((a, b) => b.counter - a.counter);
    const placed = places.all().map(keyOf);
    const recent = all.slice(0, RECENT_TIMELINES).map(({ deal }) => deal);
    timelines.keepOnly([...wantedOffline(), ...recent]);
    all.filter((game) => !game.counter && !placed.includes(keyOf(game))).forEach(games.forget);
  }

  upgrade(openStore(local, 1), parts);
  server.heard.on(dealer.followServer);
  settings.changed.on(() => settings.saved().counter > server.receipt().through && rounds.soon());
  session.shown.on(({ cause }) => (cause === "deal" || cause === "lay") && clock.after(1000, tidy));

  return { ...parts, session, dealer, command, stock: () => timelines.stock(wantedOffline()) };
}
