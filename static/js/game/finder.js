// Finding a game and its timeline: a saved one, a spare, or one that the player names.

/** @import { Origin, Rule, Timeline } from "../api" */
/** @import { Clock } from "../platform/clock.js" */
/** @import { Game, Games } from "../sync/games.js" */
/** @import { Server } from "../sync/server.js" */
/** @import { Layout } from "./cursor.js" */
/** @import { Places } from "./places.js" */
/** @import { Timelines } from "./timelines.js" */

import { unanswered } from "../platform/api.js";
import { keyOf, nameOf } from "../sync/games.js";

// A game plays safely without the server's answer, so that is not worth a long wait.
const ANSWER_PATIENCE_MS = 3000;
const UNBEGUN = { step: 0, ended: false, sorted: null, counter: 0, branch: 0, comes_out: false };

/**
 * @typedef {ReturnType<typeof createFinder>} Finder
 * @param {{ clock: Clock, games: Games, places: Places, timelines: Timelines, server: Server }} parts
 */
export function createFinder({ clock, games, places, timelines, server }) {
  /** @type {<T>(answer: Promise<T>) => Promise<T | undefined>} */
  const ifAnswered = (answer) =>
    Promise.race([
      answer.catch(unanswered),
      new Promise((giveUp) => clock.after(ANSWER_PATIENCE_MS, giveUp)),
    ]);

  /** @type {(timeline: Timeline, rule: Rule, origin: Origin, deal?: string) => Layout} */
  const layoutOf = (timeline, rule, origin, deal = nameOf(timeline.deal)) => ({
    timeline,
    game: games.read(keyOf({ rule, deal })) ?? { rule, deal, origin, ...UNBEGUN },
  });

  /** @param {Game} game */
  const saved = async ({ rule, deal, origin }) =>
    layoutOf(await timelines.obtain(deal), rule, origin, deal);

  /**
   * The player's game for a deal, here or on the server, or else a new one.
   * @param {string} deal
   * @param {Rule} rule
   * @param {object} how
   * @param {boolean} [how.toMove] A game that is here waits for the answer only if it is to be moved.
   * @param {unknown} [how.after] Something else to wait for, which may move the game too.
   */
  async function named(deal, rule, { toMove, after }) {
    const answer = ifAnswered(server.lookUp({ rule, deal }));
    const [timeline] = await Promise.all([timelines.obtain(deal), after]);
    const isHere = games.read(keyOf({ rule, deal }))?.counter;
    const theirs = isHere && !toMove ? undefined : (await answer)?.[0];
    return layoutOf(timeline, rule, "picked", isHere ? deal : theirs?.deal);
  }

  /** A rule's current game, or else a shuffled one. */
  async function current(/** @type {Rule} */ rule) {
    const game = places.current(rule);
    const layout = game && (await saved(game).catch(unanswered));
    return (
      layout ?? layoutOf(timelines.takeSpare() ?? (await timelines.shuffle(1))[0], rule, "shuffled")
    );
  }

  return {
    layoutOf,
    saved,
    named,
    current,

    /** With no save here, the server may have one. */
    askServerIfNew: () => places.isFree(places.ruleInPlay()) && ifAnswered(server.fetchPlayer()),

    /**
     * This tab's game, or else the current one.
     * @param {unknown} answer The server's, which may name a current game.
     */
    async leftOff(answer) {
      const own = places.inThisTab();
      const layout = await (own && saved(own).catch(unanswered));
      if (layout) return layout;
      // A first deal is asked for beside the answer, to save a round trip.
      const [first] = await Promise.all([current(places.ruleInPlay()), answer]);
      const rule = places.ruleInPlay();
      return first.game.rule === rule && places.isFree(rule) ? first : current(rule);
    },
  };
}
