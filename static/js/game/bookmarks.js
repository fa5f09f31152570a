// Where the player left off: each rule's current game, and the layout that it displaced.

/** @import { Rule } from "../api" */
/** @import { Store } from "../platform/store.js" */
/** @import { Game, Games } from "../sync/games.js" */
/** @import { Settings } from "../sync/settings.js" */
/** @import { Timelines } from "./timelines.js" */

import { keyOf } from "../sync/games.js";
import { isOver } from "./cursor.js";

// An offer stands for a player who goes this far and then undoes.
const OFFER_STEPS = 10;

/**
 * @typedef {object} Offer A part-played layout, or a result, that can be brought back.
 * @property {string} key
 * @property {number} [step] Only if that same game was laid at another step.
 * @property {Rule} chosen The rule that was the chosen one.
 * @property {boolean} [isResult]
 * @property {number} at It is offered while the current game is at this step.
 */

/**
 * @typedef {ReturnType<typeof createBookmarks>} Bookmarks
 * @param {{ store: Store, tabStore: Store, games: Games, settings: Settings, timelines: Timelines }} parts
 */
export function createBookmarks({ store, tabStore, games, settings, timelines }) {
  /** @type {(rule: string) => { current?: string, offer?: Offer }} */
  const bookmarkOf = (rule) => store.read(`place:${rule}`) ?? {};
  const current = (/** @type {Rule} */ rule) => games.read(bookmarkOf(rule).current);

  /** @param {Game} game */
  function isPartPlayed(game) {
    const timeline = timelines.read(game.deal);
    return game.step > 0 && !(timeline ? isOver({ game, timeline }) : game.ended);
  }

  const putInPlay = (/** @type {Rule} */ rule) => store.write("in-play", rule);

  /** @type {(game: Game, leaving?: Game) => Omit<Offer, "at"> | undefined} */
  function offerOnLaying(game, leaving) {
    const key = keyOf(game);
    const goes = (/** @type {Game | null | undefined} */ old) =>
      old?.step && (keyOf(old) !== key || old.step !== game.step);
    const going = [current(game.rule), leaving].filter(goes);
    const partPlayed = going.find((old) => old && isPartPlayed(old));
    const displaced = partPlayed ?? (goes(leaving) ? leaving : undefined);
    if (displaced) {
      const step = keyOf(displaced) === key ? displaced.step : undefined;
      return { key: keyOf(displaced), step, chosen: settings.now().rule, isResult: !partPlayed };
    }
    const { offer } = bookmarkOf(game.rule);
    const isTakenUp = offer?.key === key && (offer.step ?? game.step) === game.step;
    return isTakenUp ? undefined : offer;
  }

  /**
   * Makes a game its rule's current one, and offers back whatever that takes away.
   * @param {Game} game
   * @param {Game} [leaving] The game on the screen, which may be another rule's.
   */
  function replace(game, leaving) {
    const offer = offerOnLaying(game, leaving);
    const bookmark = { current: keyOf(game), offer: offer && { ...offer, at: game.step } };
    store.write(`place:${game.rule}`, bookmark);
  }

  /** Whether a rule has nothing that the player chose or began. */
  function isFree(/** @type {Rule} */ rule) {
    const game = current(rule);
    return !game || (game.playedAt === 0 && game.origin === "shuffled");
  }

  /** @param {Game} game */
  function fillIfFree(game) {
    if (isFree(game.rule)) store.write(`place:${game.rule}`, { current: keyOf(game) });
  }

  return {
    current,
    isFree,
    fillIfFree,

    /** @returns {Rule} The chosen rule, unless the player carried on under another. */
    ruleInPlay: () => store.read("in-play") ?? settings.now().rule,

    /** With two tabs on two deals, each reloads to its own. */
    inThisTab: () => games.read(tabStore.read("game") ?? undefined),
    showInThisTab: (/** @type {Game} */ game) => tabStore.write("game", keyOf(game)),

    /** Every game that is current or on offer. */
    all: () =>
      store
        .list("place:")
        .flatMap((rule) => [bookmarkOf(rule).current, bookmarkOf(rule).offer?.key])
        .flatMap((key) => games.read(key) ?? []),

    /** @param {Game} game */
    offerFor(game) {
      const { current: key, offer } = bookmarkOf(game.rule);
      return key === keyOf(game) && offer?.at === game.step ? offer : undefined;
    },

    replace,
    putInPlay,

    /**
     * The player has chosen a game. Call this before it is written.
     * @type {typeof replace}
     */
    chose(game, leaving) {
      replace(game, leaving);
      putInPlay(game.rule);
    },

    /** @type {(game: Game, over: boolean) => void} */
    moved(game, over) {
      const { current: key, offer } = bookmarkOf(game.rule);
      const stands = offer && key === keyOf(game) && Math.abs(game.step - offer.at) <= OFFER_STEPS;
      const bookmark = { current: keyOf(game), offer: stands && !over ? offer : undefined };
      store.write(`place:${game.rule}`, bookmark);
      putInPlay(game.rule);
    },
  };
}
