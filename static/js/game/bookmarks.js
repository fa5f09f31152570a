// Where the player left off: each rule's current game, and the layout that it displaced.

import { keyOf } from "../sync/games.js";
import { isOver } from "./cursor.js";

// An offer stands for a player who goes this far and then undoes.
const OFFER_STEPS = 10;

/**
 * A part-played layout, or a result, that can be brought back.
 * @typedef {object} Offer
 * @property {string} key Its game's.
 * @property {number} [step] Only if that same game was laid at another step.
 * @property {boolean} [isResult]
 * @property {number} at It is offered while the current game is at this step.
 * @property {boolean} [isUnexpected] The player may be mid-flow, so it shows a few steps on too.
 */

/** @typedef {{ current?: string, offer?: Offer }} Bookmark */

/** @param {Needs<"store" | "games" | "settings" | "timelines">} parts */
export function createBookmarks({ store, games, settings, timelines }) {
  /**
   * @param {string} rule
   * @returns {Bookmark}
   */
  const read = (rule) => store.read(`place:${rule}`) ?? {};

  /**
   * @param {Game} game It becomes its rule's current one.
   * @param {Offer} [offer]
   */
  const write = (game, offer) => store.write(`place:${game.rule}`, { current: keyOf(game), offer });

  /** @param {Rule} rule */
  const current = (rule) => games.read(read(rule).current);

  /**
   * The rule of the game that was last on a table. Before any was, the chosen one.
   * @returns {Rule}
   */
  const lastRule = () => store.read("in-play") ?? settings.now().rule;

  /** @param {Game} game */
  function isPartPlayed(game) {
    const timeline = timelines.read(game.deal);
    const isAtEnd = timeline ? isOver({ game, timeline }) : game.ended;
    return game.step > 0 && !isAtEnd;
  }

  /**
   * What to offer back when a game is laid. A part-played layout matters more than a result.
   * @param {Game} game
   * @param {Game} [leaving] The one on the screen, under any rule.
   * @returns {Omit<Offer, "at"> | undefined}
   */
  function offerOnLaying(game, leaving) {
    const key = keyOf(game);
    /** @param {Game} old */
    const isDisplaced = (old) => old.step > 0 && (keyOf(old) !== key || old.step !== game.step);
    const onTables = [current(game.rule), leaving];
    const partPlayed = onTables.find((old) => old && isDisplaced(old) && isPartPlayed(old));
    const displaced = partPlayed ?? leaving;
    if (displaced && isDisplaced(displaced)) {
      const step = keyOf(displaced) === key ? displaced.step : undefined;
      return { key: keyOf(displaced), step, isResult: !partPlayed };
    }
    // Nothing is displaced, so the last offer stands, unless this game is the one that it offered.
    const { offer } = read(game.rule);
    const isTakenUp = offer?.key === key && (offer.step ?? game.step) === game.step;
    return isTakenUp ? undefined : offer;
  }

  /**
   * @param {Game} game
   * @param {Game} [leaving]
   */
  function makeCurrent(game, leaving) {
    const offer = offerOnLaying(game, leaving);
    write(game, offer && { ...offer, at: game.step });
  }

  /**
   * Whether a rule has no game that the player chose or began.
   * @param {Rule} rule
   */
  function isFree(rule) {
    const game = current(rule);
    return !game || (game.playedAt === 0 && game.origin === "shuffled");
  }

  return {
    current,
    lastRule,
    isFree,
    isPartPlayed,
    makeCurrent,

    /** @param {Game} game */
    fillIfFree(game) {
      if (isFree(game.rule)) write(game);
    },

    /**
     * Call this before the game is saved, since it looks at what the game was.
     * @param {Game} game
     * @param {Game} [leaving]
     */
    putInPlay(game, leaving) {
      makeCurrent(game, leaving);
      store.write("in-play", game.rule);
    },

    /**
     * After a move. An offer lapses as play goes on.
     * @param {Game} game
     * @param {boolean} hasEnded
     */
    moved(game, hasEnded) {
      const { current: key, offer } = read(game.rule);
      const isNear = offer && Math.abs(game.step - offer.at) <= OFFER_STEPS;
      write(game, key === keyOf(game) && isNear && !hasEnded ? offer : undefined);
      store.write("in-play", game.rule);
    },

    /** @param {Game} game */
    offerFor(game) {
      const { current: key, offer } = read(game.rule);
      const isShown = offer?.at === game.step || offer?.isUnexpected;
      return key === keyOf(game) && isShown ? offer : undefined;
    },

    /**
     * Offers a layout that the player did not give up themselves.
     * @param {Game} missed
     * @param {Game} shown
     */
    offer(missed, shown) {
      const step = keyOf(missed) === keyOf(shown) ? missed.step : undefined;
      write(shown, { key: keyOf(missed), step, at: shown.step, isUnexpected: true });
    },

    /** Each rule's current game. */
    allCurrent: () => store.list("place:").flatMap((rule) => games.read(read(rule).current) ?? []),

    /** Every game that is current or on offer. */
    all() {
      const bookmarks = store.list("place:").map(read);
      const keys = bookmarks.flatMap((bookmark) => [bookmark.current, bookmark.offer?.key]);
      return keys.flatMap((key) => games.read(key) ?? []);
    },
  };
}
