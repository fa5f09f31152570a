// Stores this browser's games in local storage. A game is one deal under one rule, and its key is
// "RULE:DEAL". To save space, each is stored as an array of field values, called a line.

import { checksum } from "../platform/store.js";
import { isAhead, merge } from "./merge.js";

/**
 * @typedef {object} Game
 * @property {Rule} rule
 * @property {string} deal The deal's number, or its 52 cards if the player typed them.
 * @property {Api.Origin} origin How the deal was obtained: shuffled, daily or picked by the player.
 * @property {boolean} comes_out Whether the player asked for a deal that is sure to be completed.
 * @property {number} step How far the game is along its deal. Undo lowers it.
 * @property {number} moves How much the game has been played. Each step forward adds one, and so
 *   does each Undo, Put back or Replay. It never falls, so a merge can tell which copy is ahead.
 * @property {boolean} ended Whether the deal has ever reached its end, whatever its step is now.
 * @property {number | null} sorted How many cards were sorted at the end. Null until then.
 * @property {number | null} restarts How many restarts had been used at the end. Null until then.
 * @property {string | null} full_piles The ranks of the piles that were full at the end, as in
 *   "3JK".
 * @property {number} playedAt When the game was last played, in milliseconds since the epoch, or
 *   zero if it has not been begun. It never decides which copy's step a merge takes.
 * @property {number} change The number of this browser's last change to the game (see changes.js),
 *   or zero if there has been none.
 * @property {number | null} cardsCheck A checksum of the cards, used to recognise that a typed deck
 *   is the same as a numbered deal.
 */

/** @type {Omit<Game, "rule" | "deal" | "origin">} */
export const NOT_BEGUN = {
  comes_out: false,
  step: 0,
  moves: 0,
  ended: false,
  sorted: null,
  restarts: null,
  playedAt: 0,
  change: 0,
  cardsCheck: null,
  full_piles: null,
};
// The order of the fields in a stored line. Add a new field at the end of `NOT_BEGUN`; lines that
// were stored earlier then read it as null.
const FIELDS = /** @type {(keyof Game)[]} */ (["origin", ...Object.keys(NOT_BEGUN)]);

/**
 * Returns a deal's name as it is used in keys: its number, or its cards without spaces.
 * @param {number | string} deal
 */
export const nameOf = (deal) => `${deal}`.replaceAll(" ", "");

/** @param {string} cards */
export const checksumOf = (cards) => checksum(nameOf(cards));

/** @param {{ rule: Rule, deal: string }} given */
export const keyOf = ({ rule, deal }) => `${rule}:${deal}`;

/** @param {Needs<"store">} parts */
export function createGames({ store }) {
  /**
   * @param {string | null} [key]
   * @returns {Game | null}
   */
  function read(key) {
    const line = store.read(`game:${key}`);
    if (!key || !line) return null;
    const [rule, deal] = key.split(":");
    const fields = Object.fromEntries(FIELDS.map((name, index) => [name, line[index] ?? null]));
    return /** @type {Game} */ ({ rule, deal, ...fields });
  }

  /** @param {Game} game */
  function write(game) {
    const line = FIELDS.map((name) => game[name]);
    store.write(`game:${keyOf(game)}`, line);
  }

  const all = () => store.list("game:").flatMap((key) => read(key) ?? []);

  /**
   * Finds the saved game with these cards, whether it was first opened by number or by typing them.
   * @type {(rule: Rule, deal: string, cards: string) => Game | null}
   */
  function find(rule, deal, cards) {
    const named = read(keyOf({ rule, deal })) ?? read(keyOf({ rule, deal: nameOf(cards) }));
    if (named || Number(deal)) return named;
    const check = checksumOf(cards);
    return all().find((game) => game.rule === rule && game.cardsCheck === check) ?? null;
  }

  return {
    read,
    write,
    all,
    find,
    count: () => store.list("game:").length,
    /** @param {Game} game */
    remove: (game) => store.remove(`game:${keyOf(game)}`),

    /**
     * Merges the server's copy of a game into this browser's, and saves the result. In the return
     * value, `changedElsewhere` is true if the server's copy was ahead or the game had not been
     * begun here.
     * @param {{ rule: Rule, deal: string, playedAt: number }} named Which game it is, and when it
     *   was last played.
     * @param {Api.Progress} theirs The server's copy.
     */
    adopt({ rule, deal, playedAt }, theirs) {
      const ours = find(rule, deal, theirs.cards) ?? { rule, deal, origin: "picked", ...NOT_BEGUN };
      const changedElsewhere = !ours.playedAt || isAhead(theirs, ours);
      const dated = changedElsewhere ? Math.max(playedAt, 1) : 0;
      const game = merge(ours, {
        ...ours,
        ...theirs,
        playedAt: dated,
        cardsCheck: checksumOf(theirs.cards),
      });
      write(game);
      return { game, changedElsewhere };
    },
  };
}
