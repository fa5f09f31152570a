// What is said to the server about the player, and what is done with its replies.

import { asFailure, failure } from "../platform/api.js";
import { signal } from "../platform/signal.js";
import { batchesOf } from "./changes.js";
import { keyOf, nameOf } from "./games.js";

// A code may be used in its last second, so the page asks for news a little longer.
const AFTER_A_CODE_MS = 60_000;

/**
 * A rule's current game, as the server has it.
 * @typedef {object} Current
 * @property {Game} game
 * @property {boolean} isLast It is the latest of them.
 * @property {boolean} changedElsewhere
 */

/**
 * @param {Needs<
 *   | "store" | "request" | "time" | "changes"
 *   | "games" | "settings" | "records"
 * >} parts
 */
export function createServer({ store, request, time, changes, games, settings, records }) {
  /** The server's copies of some games have been merged with this browser's. */
  const merged = signal();
  /**
   * The server has said who the player is, and which is each rule's current game.
   * @type {ReturnType<typeof signal<Current[]>>}
   */
  const heardOfPlayer = signal();
  /** The player was erased in another browser, and now is in this one. */
  const erased = signal();
  const { receipt } = changes;

  /**
   * An erase goes before anything else that is personal, until it is answered.
   * @type {typeof request}
   */
  async function ask(method, path, body, options) {
    const erasing = store.read("erasing");
    if (erasing) await request("DELETE", "/player", undefined, { token: erasing.token });
    store.remove("erasing");
    // A page whose player has been erased may say nothing more, so it fails as if offline.
    if (store.isErased()) throw failure(0);
    return request(method, path, body, { ...options, token: receipt().token });
  }

  /** @param {Api.Game} game */
  const adoptListed = ({ rule, deal, played_at, progress }) =>
    games.adopt({ rule, deal: nameOf(deal), playedAt: Date.parse(played_at) }, progress);

  /** Gives each game that was changed here a new number, in the same order. */
  function renumberGames() {
    const changed = games.all().filter(({ change }) => change > 0);
    changed.sort((a, b) => a.change - b.change);
    for (const game of changed) games.write({ ...game, change: changes.next() });
    merged.emit();
  }

  /**
   * @param {Api.Player | Api.Saved} reply
   * @param {string | null} token
   * @param {number} sentThrough How far the server should have got.
   */
  function saveReceipt({ id = null, received, settings: theirs }, token, sentThrough) {
    // Another program may have been given the port.
    if (received === undefined) throw failure(0);
    const through = Math.min(received, sentThrough);
    const { values, unsent, change } = settings.saved();
    changes.raiseTo(received);
    // A change made before this browser knew the server's count could pass for one that it has had.
    const isCountNew = token !== receipt().token;
    if (isCountNew && received > 0) renumberGames();
    if (through < Math.min(receipt().through, change)) settings.sendAgain(Object.keys(values));
    else if (isCountNew) settings.sendAgain(unsent);
    store.write("receipt", { player: id, token, through });
    settings.adopt(theirs);
  }

  /**
   * Whether another browser has played the latest game since, even if its moves did not rise.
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
    const askedAs = receipt().token;
    /** @type {Api.Player} */
    const player = await ask("GET", "/player");
    // A slow reply about a token that this browser no longer has must not replace the receipt.
    if (askedAs !== receipt().token) return;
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
    heardOfPlayer.emit(current);
  }

  /** @type {(batch: ReturnType<typeof batchesOf>[0], through: number) => Promise<void>} */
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
    // A reply that comes after this browser has been given another token says nothing of that one.
    if (token === receipt().token) saveReceipt(saved, token, through);
    merged.emit();
  }

  /**
   * The number of the last change here.
   * @param {Game[]} [held]
   * @returns {number}
   */
  const lastChange = (held = games.all()) =>
    held.reduce((most, { change }) => Math.max(most, change), settings.saved().change);

  const hasUnsent = () => lastChange() > receipt().through;

  /**
   * How many browsers are linked, counting this one, as last heard.
   * @returns {number}
   */
  const browsers = () => store.read("browsers") ?? 1;

  return {
    merged,
    heardOfPlayer,
    erased,
    ask,
    lastChange,
    hasUnsent,
    fetchPlayer,
    browsers,
    adoptListed,

    /**
     * The token comes first, or a lost reply would leave a player whom no browser can reach. This
     * carries no game, so that a save which is late for an erase can never make a player.
     */
    async becomePlayer() {
      if (receipt().player) return;
      await ask("POST", "/saves", { games: [] });
      await fetchPlayer();
    },

    /** Whether another browser is linked, or could link at any moment with a code from this one. */
    mayBeLinked: () => browsers() > 1 || time.now() < store.read("code-until"),

    /**
     * @param {string} language That of the page which the code's link opens.
     * @returns {Promise<Api.LinkCode>}
     */
    async makeCode(language) {
      const code = await ask("POST", `/link-codes?language=${language}`);
      store.write("code-until", time.now() + 1000 * code.expires_in + AFTER_A_CODE_MS);
      return code;
    },

    /** Sends what is unsent, and stops early if the server turns out to lack more. */
    async save() {
      const held = games.all();
      const last = Math.max(lastChange(held), receipt().through);
      const batches = batchesOf(held, receipt().through, time.now());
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
     * Fetches the records and keeps them, unless a finished game is still unsent.
     * @returns {Promise<boolean>} Whether they were kept.
     */
    async fetchRecords() {
      const theirs = await ask("GET", "/records");
      const whole = !games.all().some((game) => game.ended && changes.isUnsent(game));
      if (whole) records.replace(theirs);
      return whole;
    },

    /**
     * Merges in the games that match a query. To find none is an answer; no answer is a failure.
     * @param {{ rule: Rule, deal?: string, month?: string }} query
     */
    async lookUp(query) {
      /** @type {{ games: Api.Game[] }} */
      const found = await ask("GET", `/games?${new URLSearchParams({ ...query, per_page: "31" })}`);
      // The server may know a numbered deal only by its cards.
      const named = found.games.map((game) => ({ ...game, deal: Number(query.deal) || game.deal }));
      const met = named.map((game) => adoptListed(game).game);
      merged.emit();
      return met;
    },

    /**
     * Nothing is deleted unless the server answers. After that the erase stands: if its request is
     * lost, `ask` sends it again.
     */
    async erase() {
      /** @type {Api.Player} */
      const { token } = await ask("GET", "/player");
      store.erase({ token });
      await request("DELETE", "/player", undefined, { token }).catch(asFailure);
    },
  };
}
