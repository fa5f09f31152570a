// One short line for each game that this browser holds.

import { checksum } from "../platform/store.js";
import { isAhead, merge } from "./merge.js";

/**
 * @typedef {object} Game
 * @property {Rule} rule
 * @property {string} deal
 * @property {Api.Origin} origin
 * @property {boolean} comes_out Whether it was asked for because it is complete.
 * @property {number} step
 * @property {number} moves Each step forward adds one, and so does each Undo, Put back or Replay.
 * @property {boolean} ended
 * @property {number | null} sorted At its ending.
 * @property {number | null} restarts Likewise.
 * @property {string | null} full_piles The ranks of the groups that were then complete.
 * @property {number} playedAt Zero until it is begun. It is only shown and sorted by.
 * @property {number} change The number of this browser's last change to it, or zero.
 * @property {number | null} cardsCheck Tells that a typed deck has the cards of a numbered deal.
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
// The order in which a line holds them. A new field goes last, and an older line reads it as null.
const FIELDS = /** @type {(keyof Game)[]} */ (["origin", ...Object.keys(NOT_BEGUN)]);

/**
 * A deal's number, or its cards with nothing between them.
 * @param {number | string} deal
 */
export const nameOf = (deal) => `${deal}`.replaceAll(" ", "");

/** @param {string} cards */
export const checkOf = (cards) => checksum(nameOf(cards));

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
   * The game with these cards, whether it was first opened by its number or by typing them.
   * @type {(rule: Rule, deal: string, cards: string) => Game | null}
   */
  function find(rule, deal, cards) {
    const named = read(keyOf({ rule, deal })) ?? read(keyOf({ rule, deal: nameOf(cards) }));
    if (named || Number(deal)) return named;
    const check = checkOf(cards);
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
     * Merges in the server's copy. It has changed elsewhere if this browser had not got as far.
     * @param {{ rule: Rule, deal: string, playedAt: number }} named
     * @param {Api.Progress} theirs
     */
    adopt({ rule, deal, playedAt }, theirs) {
      const ours = find(rule, deal, theirs.cards) ?? { rule, deal, origin: "picked", ...NOT_BEGUN };
      const changedElsewhere = !ours.playedAt || isAhead(theirs, ours);
      const dated = changedElsewhere ? Math.max(playedAt, 1) : 0;
      const game = merge(ours, {
        ...ours,
        ...theirs,
        playedAt: dated,
        cardsCheck: checkOf(theirs.cards),
      });
      write(game);
      return { game, changedElsewhere };
    },
  };
}
