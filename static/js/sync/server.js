// Makes the API requests that concern the player, and applies the replies to local storage.
// scheduler.js decides when to sync.
//
// This browser numbers its changes. The "receipt" holds the number up to which the server has them
// all, with the player's id and this browser's secret token (see changes.js). Browsers are "linked"
// when they share one player. To link them, the player enters in one a code that the other shows.

import { asFailure, failure } from "../platform/api.js";
import { signal } from "../platform/signal.js";
import { batchesOf } from "./changes.js";
import { keyOf, nameOf } from "./games.js";

// A link code may be used in its last second, so the page polls for this long after it expires.
const CODE_GRACE_MS = 60_000;

/**
 * A rule's current game, according to the server.
 * @typedef {object} Current
 * @property {Game} game The game, after merging with this browser's copy.
 * @property {boolean} isLast Whether it is the most recently played game under any rule.
 * @property {boolean} changedElsewhere Whether this fetch is the first to show that another browser
 *   has played it.
 */

/**
 * @param {Needs<
 *   | "store" | "request" | "time" | "changes"
 *   | "games" | "settings" | "records"
 * >} parts
 */
export function createServer({ store, request, time, changes, games, settings, records }) {
  /** Emitted when saved games may have changed, by a merge with the server's or by renumbering. */
  const merged = signal();
  /**
   * Emitted after the player has been fetched, with each rule's current game.
   * @type {ReturnType<typeof signal<Current[]>>}
   */
  const playerFetched = signal();
  /** Emitted after this browser clears its data because a linked browser erased the player. */
  const erased = signal();
  const { receipt } = changes;

  /**
   * Makes a request with this browser's token. If an earlier request to erase the player was never
   * confirmed, repeats that first, and fails if it fails.
   * @type {typeof request}
   */
  async function ask(method, path, body, options) {
    const erasing = store.read("erasing");
    if (erasing) await request("DELETE", "/player", undefined, { token: erasing.token });
    store.remove("erasing");
    // After an erase, a page that has not yet reloaded must send nothing, so fail as if offline.
    if (store.isErased()) throw failure(0);
    return request(method, path, body, { ...options, token: receipt().token });
  }

  /**
   * Merges a game, in the form in which the API lists it, into this browser's copy.
   * @param {Api.Game} game
   */
  const adoptListed = ({ rule, deal, played_at, progress }) =>
    games.adopt({ rule, deal: nameOf(deal), playedAt: Date.parse(played_at) }, progress);

  /** Gives each game that was changed here a new change number, preserving their order. */
  function renumberGames() {
    const changed = games.all().filter(({ change }) => change > 0);
    changed.sort((a, b) => a.change - b.change);
    for (const game of changed) games.write({ ...game, change: changes.next() });
    merged.emit();
  }

  /**
   * Stores the receipt and the settings from a reply. If the server has fewer changes than
   * expected, as after a restored backup, the receipt goes down and the missing changes count as
   * unsent again.
   * @param {Api.Player | Api.Saved} reply
   * @param {string | null} token The token that the reply is about.
   * @param {number} sentThrough The number of the last change that the server should have received.
   */
  function saveReceipt({ id = null, received, settings: theirs }, token, sentThrough) {
    // A reply without this field is not from our server. Another program may now be using the port.
    if (received === undefined) throw failure(0);
    const through = Math.min(received, sentThrough);
    const { values, unsent, change } = settings.saved();
    changes.raiseTo(received);
    // With a new token, `received` may date from before this browser's counter restarted. Unsent
    // changes with lower numbers would look received, so they are renumbered.
    const isTokenNew = token !== receipt().token;
    if (isTokenNew && received > 0) renumberGames();
    // If the receipt has fallen below the last change of a setting, every setting is sent again.
    if (through < Math.min(receipt().through, change)) settings.sendAgain(Object.keys(values));
    else if (isTokenNew) settings.sendAgain(unsent);
    store.write("receipt", { player: id, token, through });
    settings.adopt(theirs);
  }

  /**
   * Whether another browser has played the server's latest game, even without adding a move.
   * This is true unless `last-played` matches the game. A fetch stores the game's date there
   * (`heardAt`), and a save replaces that with the key of the last game sent (`sentSince`).
   * @type {(game: Game, playedAt: string) => boolean}
   */
  function wasPlayedElsewhere(game, playedAt) {
    const { heardAt, sentSince } = store.read("last-played") ?? {};
    return heardAt !== playedAt && sentSince !== keyOf(game);
  }

  /**
   * Fetches this browser's player and their current games. If the server does not know this
   * browser, every change counts as unsent.
   */
  async function fetchPlayer() {
    const tokenSent = receipt().token;
    /** @type {Api.Player} */
    const player = await ask("GET", "/player");
    // A slow reply about a token that this browser no longer has must not replace the receipt.
    if (tokenSent !== receipt().token) return;
    if (player.erased) {
      store.erase();
      erased.emit();
      throw failure(0);
    }
    const { token = null, current_games, last_played } = player;
    saveReceipt(player, token, token === receipt().token ? receipt().through : 0);
    store.write("browsers", player.browsers);
    // A server that lacks some of this browser's changes cannot know which game was played last.
    const isUpToDate = !hasUnsent();
    const current = current_games.map((listed) => {
      const { game, changedElsewhere: hasMoved } = adoptListed(listed);
      const isLast = game.rule === last_played;
      const wasPlayed = isLast && isUpToDate && wasPlayedElsewhere(game, listed.played_at);
      if (isLast && isUpToDate) store.write("last-played", { heardAt: listed.played_at });
      return { game, isLast, changedElsewhere: hasMoved || wasPlayed };
    });
    playerFetched.emit(current);
  }

  /**
   * Sends one batch of games with the unsent settings, and merges in the reply. `through` is the
   * number of the last change that the batch covers.
   * @type {(batch: ReturnType<typeof batchesOf>[0], through: number) => Promise<void>}
   */
  async function saveBatch(batch, through) {
    const { player, token, through: after } = receipt();
    if (batch.length) store.write("last-played", { sentSince: keyOf(batch[batch.length - 1]) });
    const { settings: chosen, numbers } = settings.toSend();
    /** @type {Api.Saved} */
    const saved = await ask("POST", "/saves", {
      player,
      changes: { after, through, settings: numbers },
      games: batch.map(({ rule, deal, origin, comes_out, step, moves, ended, age }) => {
        return { rule, deal, origin, comes_out, step, moves, ended, age };
      }),
      settings: chosen,
    });
    for (const [index, game] of batch.entries()) {
      const theirs = saved.games?.[index];
      if (theirs) games.adopt(game, theirs);
    }
    // If the token changed during the request, the reply is about the old one, so ignore its count.
    if (token === receipt().token) saveReceipt(saved, token, through);
    merged.emit();
  }

  /**
   * Returns the number of this browser's latest change to a game or a setting.
   * @param {Game[]} [localGames] All the saved games, if the caller has already read them.
   * @returns {number}
   */
  const lastChange = (localGames = games.all()) =>
    localGames.reduce((most, { change }) => Math.max(most, change), settings.saved().change);

  const hasUnsent = () => lastChange() > receipt().through;

  /**
   * Returns how many browsers share this player, including this one, as of the last fetch.
   * @returns {number}
   */
  const browsers = () => store.read("browsers") ?? 1;

  return {
    merged,
    playerFetched,
    erased,
    ask,
    lastChange,
    hasUnsent,
    fetchPlayer,
    browsers,
    adoptListed,

    /**
     * Creates a player on the server with an empty save, and then fetches its id and token. The
     * save carries no games for two reasons. If its reply were lost, the games would belong to a
     * player that no browser can reach. And if it arrived after an erase, it would bring erased
     * games back.
     */
    async becomePlayer() {
      if (receipt().player) return;
      await ask("POST", "/saves", { games: [] });
      await fetchPlayer();
    },

    /** Whether another browser is linked, or could link at any moment with a code from this one. */
    mayBeLinked: () => browsers() > 1 || time.now() < store.read("code-until"),

    /**
     * Asks for a code with which another browser can link to this player.
     * @param {string} language The language of the page that the code's URL opens.
     * @returns {Promise<Api.LinkCode>}
     */
    async makeCode(language) {
      const code = await ask("POST", `/link-codes?language=${language}`);
      store.write("code-until", time.now() + 1000 * code.expires_in + CODE_GRACE_MS);
      return code;
    },

    /**
     * Sends the unsent changes in batches. It stops early if a reply shows that the server is
     * missing earlier changes, so that the next call can start from those.
     */
    async save() {
      const localGames = games.all();
      const last = Math.max(lastChange(localGames), receipt().through);
      const batches = batchesOf(localGames, receipt().through, time.now());
      try {
        for (const batch of batches) {
          const through = batch === batches.at(-1) ? last : batch[batch.length - 1].change;
          await saveBatch(batch, through);
          if (receipt().through < through) return;
        }
      } catch (error) {
        if (asFailure(error).problem.code !== "other_player") throw error;
        await fetchPlayer();
      }
    },

    /**
     * Fetches the records and caches them. They are discarded if a finished game is still unsent,
     * because the cached records include that game and the server's do not.
     * @returns {Promise<boolean>} Whether the records were cached.
     */
    async fetchRecords() {
      const theirs = await ask("GET", "/records");
      const hasEveryEnding = !games.all().some((game) => game.ended && changes.isUnsent(game));
      if (hasEveryEnding) records.replace(theirs);
      return hasEveryEnding;
    },

    /**
     * Fetches the player's games that match a query, merges them into this browser's, and returns
     * them. It resolves to an empty list if none match, and rejects if the request fails.
     * @param {{ rule: Rule, deal?: string, month?: string }} query
     */
    async lookUp(query) {
      /** @type {{ games: Api.Game[] }} */
      // A page of 31 holds a month of daily deals.
      const found = await ask("GET", `/games?${new URLSearchParams({ ...query, per_page: "31" })}`);
      // The server may have this game under its typed cards. Use the number that was asked for.
      const named = found.games.map((game) => ({ ...game, deal: Number(query.deal) || game.deal }));
      const adopted = named.map((game) => adoptListed(game).game);
      merged.emit();
      return adopted;
    },

    /**
     * Erases the player's data here and on the server. It first checks that the server can be
     * reached, and deletes nothing if not. After that the erase is final: if the DELETE request is
     * lost, `ask` repeats it.
     */
    async erase() {
      /** @type {Api.Player} */
      const { token } = await ask("GET", "/player");
      store.erase({ token });
      await request("DELETE", "/player", undefined, { token }).catch(asFailure);
    },
  };
}
