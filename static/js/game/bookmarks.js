// Where the player left off: each rule's current game, and the layout that it displaced.

import { keyOf } from "../sync/games.js";
import { isOver } from "./cursor.js";

// An offer stands for a player who goes this far and then undoes.
const OFFER_STEPS = 10;

/**
 * @typedef {object} Offer A part-played layout, or a result, that can be brought back.
 * @property {string} key
 * @property {number} [step] Only if that same game was laid at another step.
 * @property {Rule} chosen The chosen rule at the time.
 * @property {boolean} [isResult]
 * @property {number} at It is offered while the current game is at this step.
 * @property {boolean} [isUnexpected] The player may be in full flow, so it shows a few steps on too.
 */

/** @param {Core} core */
export function createBookmarks({ store, games, settings, timelines }) {
  /** @type {(rule: string) => { current?: string, offer?: Offer, chosen?: Rule }} */
  const read = (rule) => store.read(`place:${rule}`) ?? {};
  /** @type {(rule: Rule, changes: ReturnType<typeof read>) => void} */
  const update = (rule, changes) => store.write(`place:${rule}`, { ...read(rule), ...changes });
  const current = (/** @type {Rule} */ rule) => games.read(read(rule).current);
  /** @returns {Rule} */
  const ruleInPlay = () => store.read("in-play") ?? settings.now().rule;
  /** @type {(inPlay: Rule) => Rule} The rule in play, unless Carry on or a link led there. */
  const chosenRule = (inPlay) => settings.fromLink().rule ?? read(inPlay).chosen ?? inPlay;

  /** @param {Game} game */
  function isPartPlayed(game) {
    const timeline = timelines.read(game.deal);
    return game.step > 0 && !(timeline ? isOver({ game, timeline }) : game.ended);
  }

  /** @type {(game: Game, leaving?: Game) => Omit<Offer, "at"> | undefined} */
  function offerOnLaying(game, leaving) {
    const key = keyOf(game);
    const isDisplaced = (/** @type {Game} */ old) =>
      old.step > 0 && (keyOf(old) !== key || old.step !== game.step);
    const onTables = [current(game.rule), leaving];
    const partPlayed = onTables.find((old) => old && isDisplaced(old) && isPartPlayed(old));
    const displaced = partPlayed ?? leaving;
    if (displaced && isDisplaced(displaced)) {
      const step = keyOf(displaced) === key ? displaced.step : undefined;
      const chosen = chosenRule(leaving?.rule ?? ruleInPlay());
      return { key: keyOf(displaced), step, chosen, isResult: !partPlayed };
    }
    const { offer } = read(game.rule);
    const isTakenUp = offer?.key === key && (offer.step ?? game.step) === game.step;
    return isTakenUp ? undefined : offer;
  }

  /** @type {(game: Game, leaving?: Game) => void} `leaving` is on the screen, under any rule. */
  function makeCurrent(game, leaving) {
    const offer = offerOnLaying(game, leaving);
    update(game.rule, { current: keyOf(game), offer: offer && { ...offer, at: game.step } });
  }

  /** Whether a rule has nothing that the player chose or began. */
  function isFree(/** @type {Rule} */ rule) {
    const game = current(rule);
    return !game || (game.playedAt === 0 && game.origin === "shuffled");
  }

  return {
    current,
    ruleInPlay,
    chosenRule,
    isFree,
    isPartPlayed,
    makeCurrent,

    /** @param {Game} game */
    fillIfFree(game) {
      if (isFree(game.rule)) update(game.rule, { current: keyOf(game), offer: undefined });
    },

    /** @type {(game: Game, leaving?: Game, chosen?: Rule) => void} Before the game is written. */
    putInPlay(game, leaving, chosen) {
      makeCurrent(game, leaving);
      const changesRule = game.rule !== (leaving?.rule ?? ruleInPlay());
      if (chosen || changesRule) update(game.rule, { chosen });
      store.write("in-play", game.rule);
    },

    /** @type {(game: Game, over: boolean) => void} */
    moved(game, over) {
      const { current: key, offer } = read(game.rule);
      const stands = offer && key === keyOf(game) && Math.abs(game.step - offer.at) <= OFFER_STEPS;
      update(game.rule, { current: keyOf(game), offer: stands && !over ? offer : undefined });
      store.write("in-play", game.rule);
    },

    /** @param {Game} game */
    offerFor(game) {
      const { current: key, offer } = read(game.rule);
      const isShown = offer?.at === game.step || offer?.isUnexpected;
      return key === keyOf(game) && isShown ? offer : undefined;
    },

    /** @type {(missed: Game, shown: Game) => void} */
    offer(missed, shown) {
      const step = keyOf(missed) === keyOf(shown) ? missed.step : undefined;
      const offer = { key: keyOf(missed), step, chosen: chosenRule(missed.rule), at: shown.step };
      update(shown.rule, { current: keyOf(shown), offer: { ...offer, isUnexpected: true } });
    },

    /** Every game that is current or on offer. */
    all: () =>
      store
        .list("place:")
        .flatMap((rule) => [read(rule).current, read(rule).offer?.key])
        .flatMap((key) => games.read(key) ?? []),
  };
}
