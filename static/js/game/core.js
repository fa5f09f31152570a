// The whole game but its screen: makes the parts, and joins them up.

import { openStore } from "../platform/store.js";
import { createChanges } from "../sync/changes.js";
import { createGames } from "../sync/games.js";
import { createRecords } from "../sync/records.js";
import { createRounds } from "../sync/rounds.js";
import { createServer } from "../sync/server.js";
import { createSettings } from "../sync/settings.js";
import { createBookmarks } from "./bookmarks.js";
import { createCommand } from "./commands.js";
import { createDealer } from "./dealer.js";
import { createFinder } from "./finder.js";
import { createFollower } from "./follower.js";
import { keepHouse } from "./housekeeping.js";
import { createSession } from "./session.js";
import { createTimelines } from "./timelines.js";
import { upgrade } from "./upgrade.js";

/**
 * @typedef {ReturnType<typeof createCore>} Core
 * @typedef {{ local: () => Storage, tab: () => Storage }} Storages
 */

/** @param {Storages & Needs<"request" | "clock" | "cookiesEnabled" | "ways">} platform */
export function createCore({ local, tab, request, clock, cookiesEnabled, ways }) {
  const store = openStore(local);
  const tabStore = openStore(tab);

  const changes = createChanges({ store });
  const games = createGames({ store });
  const settings = createSettings({ store, changes, ways });
  const records = createRecords({ store });
  const server = createServer({ store, request, clock, changes, games, settings, records });
  const rounds = createRounds({ store, clock, cookiesEnabled, changes, server });
  upgrade((version) => openStore(local, version), { store, changes, games, settings, records });
  settings.changed.on(() => changes.isUnsent(settings.saved()) && rounds.soon());

  const timelines = createTimelines({ store, request, clock });
  const bookmarks = createBookmarks({ store, games, settings, timelines });
  const session = createSession({
    clock,
    tabStore,
    changes,
    games,
    settings,
    records,
    server,
    rounds,
    timelines,
    bookmarks,
  });
  const finder = createFinder({ clock, tabStore, games, settings, server, timelines, bookmarks });
  const dealer = createDealer({ clock, games, settings, rounds, timelines, session, finder });
  const follower = createFollower({ clock, games, server, rounds, bookmarks, session, finder });
  const command = createCommand({ settings, session, dealer });
  const { prepareForOffline } = keepHouse({
    clock,
    changes,
    games,
    rounds,
    timelines,
    bookmarks,
    session,
  });

  return {
    clock,
    store,
    tabStore,
    changes,
    games,
    settings,
    records,
    server,
    rounds,
    session,
    dealer,
    follower,
    command,
    prepareForOffline,
  };
}
