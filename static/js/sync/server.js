// What is said to the server about the player, and what is done with its replies.

/** @import { Game as ServerGame, Player, Progress, Rule, Saved } from "../api" */
/** @import { Request } from "../platform/api.js" */
/** @import { Store } from "../platform/store.js" */
/** @import { Receipt } from "./decide.js" */
/** @import { Game, Games } from "./games.js" */
/** @import { Records } from "./records.js" */
/** @import { Settings } from "./settings.js" */

import { asFailure, failure } from "../platform/api.js";
import { signal } from "../platform/signal.js";
import { meet, nextSave } from "./decide.js";
import { keyOf, nameOf } from "./games.js";

/**
 * @typedef {ReturnType<typeof createServer>} Server
 * @param {{ store: Store, request: Request, games: Games, settings: Settings, records: Records }} parts
 */
export function createServer({ store, request, games, settings, records }) {
  /** @type {ReturnType<typeof signal<Game[]>>} Games may have changed. These are current ones. */
  const heard = signal();

  /** @returns {Receipt} */
  const receipt = () => store.read("receipt") ?? { player: null, through: 0 };

  /** @type {Request} An erase goes before anything else that is personal, until it is answered. */
  async function ask(...what) {
    if (store.read("erasing")) await request("DELETE", "/player");
    store.remove("erasing");
    if (store.isErased()) throw failure(0);
    return request(...what);
  }

  /** @type {(rule: Rule, deal: string, theirs: Progress) => Game} */
  function adopt(rule, deal, theirs) {
    const ours = games.read(keyOf({ rule, deal })) ?? { rule, deal, ...theirs };
    const game = meet(ours, theirs, receipt(), () => games.stamp(theirs.counter));
    games.write(game);
    return game;
  }

  /** @param {ServerGame} game */
  const adoptListed = ({ rule, deal, progress }) => adopt(rule, nameOf(deal), progress);

  /**
   * @param {Player | Saved} reply
   * @param {number} sentThrough
   */
  function keepReceipt({ id, saved_through, settings: theirs }, sentThrough) {
    // Another program may have been given the port.
    if (saved_through === undefined) throw failure(0);
    const through = Math.min(saved_through, sentThrough);
    games.note(saved_through);
    store.write("receipt", { player: id, through });
    settings.adopt({ settings: theirs, saved_through }, through);
  }

  /** Who the server takes this browser for. To any other player, everything is unsent. */
  async function fetchPlayer() {
    /** @type {Player} */
    const player = await ask("GET", "/player");
    keepReceipt(player, player.id === receipt().player ? receipt().through : 0);
    heard.emit(player.current_games.map(adoptListed));
  }

  return {
    heard,
    ask,
    receipt,
    /** The counter of the last change here. */
    latest: () =>
      games.all().reduce((most, { counter }) => Math.max(most, counter), settings.saved().counter),
    fetchPlayer,
    adoptListed,

    /** It carries no game, so that a save which is late for an erase can never make a player. */
    async becomePlayer() {
      await ask("POST", "/saves", { games: [] });
      await fetchPlayer();
    },

    async save() {
      const sent = nextSave(receipt(), games.all(), settings.saved());
      try {
        /** @type {Saved} */
        const saved = await ask("POST", "/saves", sent);
        sent.games.forEach(({ rule, deal }, index) => {
          const theirs = saved.games?.[index];
          if (theirs) adopt(rule, nameOf(deal), theirs);
        });
        keepReceipt(saved, sent.through);
        heard.emit([]);
      } catch (error) {
        if (asFailure(error).problem.code !== "other_player") throw error;
        await fetchPlayer();
      }
    },

    /** @returns {Promise<boolean>} False if they lack an ending, and so were not kept. */
    async fetchRecords() {
      const theirs = await ask("GET", "/records");
      const whole = !games.all().some((game) => game.ended && game.counter > receipt().through);
      if (whole) records.replace(theirs);
      return whole;
    },

    /**
     * Meets the games that match a query. To find none is an answer; no answer is a failure.
     * @param {{ rule: Rule, deal?: string, month?: string }} query
     */
    async lookUp(query) {
      /** @type {{ games: ServerGame[] }} */
      const found = await ask("GET", `/games?${new URLSearchParams({ ...query, per_page: "31" })}`);
      // The server may know a numbered deal only by its cards.
      const met = found.games.map((game) =>
        adoptListed({ ...game, deal: Number(query.deal) || game.deal }),
      );
      heard.emit([]);
      return met;
    },

    /** Nothing goes unless the server answers. After that, the erase stands whatever is lost. */
    async erase() {
      await ask("GET", "/player");
      store.erase("erasing");
      await request("DELETE", "/player").catch(asFailure);
    },
  };
}
