// Which player the server takes this browser for.

import { request } from "./api.js";
import { dropAllReceipts } from "./entries.js";
import { forgetSentSettings } from "./settings.js";
import * as store from "./store.js";

export const player = {
  /** A write has just made the player, and no reply has yet shown that the cookie was kept. */
  unconfirmed: false,
  cookiesBlocked: !navigator.cookieEnabled,
};

/** @param {string | null} named */
function notice(named) {
  if (named === null && player.unconfirmed) player.cookiesBlocked = true;
  const known = store.read("player");
  player.unconfirmed = named !== null && named !== known;
  if (named === known) return;
  store.write("player", named);
  // The cookie or the database has gone. All that this browser has is news to the new player.
  if (known !== null) {
    dropAllReceipts();
    forgetSentSettings();
  }
}

/**
 * A personal request. Make them one at a time: two first writes at once make two players.
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
export const ask = (method, path, body) => request(method, path, { body, onPlayer: notice });
