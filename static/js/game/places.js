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
 * @typedef {ReturnType<typeof createPlaces>} Places
 * @param {{ store: Store, tabStore: Store, games: Games, settings: Settings, timelines: Timelines }} parts
 */
export function createPlaces({ store, tabStore, games, settings, timelines }) {
  /** @type {(rule: string) => { current?: string, offer?: Offer }} */
  const placeOf = (rule) => store.read(`place:${rule}`) ?? {};
  const current = (/** @type {Rule} */ rule) => games.read(placeOf(rule).current);

  /** @param {Game} game */
  function isPartPlayed(game) {
    const timeline = timelines.read(game.deal);
    return game.step > 0 && !(timeline ? isOver({ game, timeline }) : game.ended);
  }

  /** @type {(game: Game, offer?: Offer) => void} */
  function makeCurrent(game, offer) {
    store.write(`place:${game.rule}`, { current: keyOf(game), offer });
    store.write("in-play", game.rule);
  }

  /** Whether a rule has nothing that the player chose or began. */
  function isFree(/** @type {Rule} */ rule) {
    const game = current(rule);
    return !game || (game.counter === 0 && game.origin === "shuffled");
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
        .flatMap((rule) => [placeOf(rule).current, placeOf(rule).offer?.key])
        .flatMap((key) => games.read(key) ?? []),

    /** @param {Game} game */
    offerFor(game) {
      const { current: key, offer } = placeOf(game.rule);
      return key === keyOf(game) && offer?.at === game.step ? offer : undefined;
    },

    /**
     * The player has chosen a game. Call this before it is written.
     * @param {Game} game
     * @param {Game} [leaving] The game on the screen, which may be another rule's.
     */
    chose(game, leaving) {
      const key = keyOf(game);
      const goes = (/** @type {Game} */ old) =>
        old.step > 0 && (keyOf(old) !== key || old.step !== game.step);
      const partPlayed = [current(game.rule), leaving].find(
        (old) => old && goes(old) && isPartPlayed(old),
      );
      const displaced = partPlayed ?? (leaving && goes(leaving) ? leaving : undefined);
      /** @type {Omit<Offer, "at"> | undefined} */
      let offer = placeOf(game.rule).offer;
      if (displaced) {
        const step = keyOf(displaced) === key ? displaced.step : undefined;
        offer = { key: keyOf(displaced), step, chosen: settings.now().rule, isResult: !partPlayed };
      } else if (offer?.key === key && (offer.step ?? game.step) === game.step) offer = undefined;
      makeCurrent(game, offer && { ...offer, at: game.step });
    },

    /** @type {(game: Game, over: boolean) => void} */
    moved(game, over) {
      const { current: key, offer } = placeOf(game.rule);
      const stands = offer && key === keyOf(game) && Math.abs(game.step - offer.at) <= OFFER_STEPS;
      makeCurrent(game, stands && !over ? offer : undefined);
    },
  };
}
