// Creates every part of the game that needs no DOM, and passes each one the parts that it depends
// on. The caller supplies storage, the network and time, so tests can run the core in Node.js.

import { openStore } from "../platform/store.js";
import { createChanges } from "../sync/changes.js";
import { createGames } from "../sync/games.js";
import { createRecords } from "../sync/records.js";
import { createSync } from "../sync/scheduler.js";
import { createServer } from "../sync/server.js";
import { createSettings } from "../sync/settings.js";
import { createBookmarks } from "./bookmarks.js";
import { createCommand } from "./commands.js";
import { createDealer } from "./dealer.js";
import { createFinder } from "./finder.js";
import { createFollower } from "./follower.js";
import { createHousekeeping } from "./housekeeping.js";
import { createSession } from "./session.js";
import { createTimelines } from "./timelines.js";
import { upgrade } from "./upgrade.js";

/**
 * @typedef {ReturnType<typeof createCore>} Core
 * @typedef {{ local: () => Storage, tab: () => Storage }} Storages Getters for local storage and
 *   session storage. They are functions because a browser that blocks storage throws on access.
 */

/** @param {Storages & Needs<"request" | "time" | "cookiesEnabled" | "urlSettings">} platform */
export function createCore({ local, tab, request, time, cookiesEnabled, urlSettings }) {
  const store = openStore(local);
  const tabStore = openStore(tab);

  const changes = createChanges({ store });
  const games = createGames({ store });
  const settings = createSettings({ store, changes, urlSettings });
  const records = createRecords({ store });
  const server = createServer({ store, request, time, changes, games, settings, records });
  const sync = createSync({ store, time, cookiesEnabled, changes, server });
  upgrade((version) => openStore(local, version), { store, changes, games, settings, records });
  settings.changed.on(() => changes.isUnsent(settings.saved()) && sync.soon());

  const timelines = createTimelines({ store, request, time });
  const bookmarks = createBookmarks({ store, games, settings, timelines });
  const session = createSession({
    time,
    tabStore,
    changes,
    games,
    settings,
    records,
    server,
    sync,
    timelines,
    bookmarks,
  });
  const finder = createFinder({ time, tabStore, games, settings, server, timelines, bookmarks });
  const dealer = createDealer({ time, games, settings, sync, timelines, session, finder });
  const follower = createFollower({ time, games, server, sync, bookmarks, session, finder });
  const command = createCommand({ settings, session, dealer });
  const { prepareForOffline } = createHousekeeping({
    time,
    changes,
    games,
    sync,
    timelines,
    bookmarks,
    session,
  });

  return {
    time,
    store,
    tabStore,
    changes,
    games,
    settings,
    records,
    server,
    sync,
    session,
    dealer,
    follower,
    command,
    prepareForOffline,
  };
}
