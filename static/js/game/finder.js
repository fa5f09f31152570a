// Finding a game and its timeline: a saved one, a spare, or one that the player names.

/** @import { Origin, Rule, Timeline } from "../api" */
/** @import { Clock } from "../platform/clock.js" */
/** @import { Game, Games } from "../sync/games.js" */
/** @import { Server } from "../sync/server.js" */
/** @import { LoadedGame } from "./cursor.js" */
/** @import { Bookmarks } from "./bookmarks.js" */
/** @import { Timelines } from "./timelines.js" */

import { unanswered } from "../platform/api.js";
import { checkOf, nameOf, UNBEGUN } from "../sync/games.js";
import { dayOfDeal } from "./days.js";

// A game plays safely without the server's answer, so that is not worth a long wait.
const ANSWER_PATIENCE_MS = 3000;

/**
 * @typedef {ReturnType<typeof createFinder>} Finder
 * @param {{ clock: Clock, games: Games, bookmarks: Bookmarks, timelines: Timelines, server: Server }} parts
 */
export function createFinder({ clock, games, bookmarks, timelines, server }) {
  /** @type {<T>(answer: Promise<T>) => Promise<T | undefined>} */
  const ifAnswered = (answer) =>
    Promise.race([
      answer.catch(unanswered),
      new Promise((giveUp) => clock.after(ANSWER_PATIENCE_MS, giveUp)),
    ]);

  /** @type {(timeline: Timeline, rule: Rule, origin: Origin, deal?: string) => LoadedGame} */
  const withTimeline = (timeline, rule, origin, deal = nameOf(timeline.deal)) => ({
    timeline,
    game: games.find(rule, deal, timeline.cards) ?? {
      rule,
      deal,
      origin,
      ...UNBEGUN,
      cardsCheck: checkOf(timeline.cards),
    },
  });

  /** @param {Game} game */
  const saved = async ({ rule, deal, origin }) =>
    withTimeline(await timelines.obtain(deal), rule, origin, deal);

  /**
   * The player's game for a deal, here or on the server, or else a new one.
   * @param {string} deal
   * @param {Rule} rule
   * @param {object} how
   * @param {boolean} [how.toMove] A game that is here waits for the answer only if it is to be moved.
   * @param {unknown} [how.after] Something else to wait for, which may move the game too.
   * @returns {Promise<LoadedGame>}
   */
  async function named(deal, rule, { toMove, after }) {
    const answer = ifAnswered(server.lookUp({ rule, deal }));
    const [timeline] = await Promise.all([timelines.obtain(deal), after]);
    const isHere = games.find(rule, deal, timeline.cards)?.playedAt;
    const theirs = isHere && !toMove ? undefined : (await answer)?.[0];
    const { game } = withTimeline(timeline, rule, "picked", isHere ? deal : theirs?.deal);
    const isDaily = game.origin === "picked" && dayOfDeal(game.deal, clock.now());
    return { timeline, game: isDaily ? { ...game, origin: "daily" } : game };
  }

  /** A rule's current game, or else a shuffled one. */
  async function current(/** @type {Rule} */ rule) {
    const game = bookmarks.current(rule);
    const loaded = game && (await saved(game).catch(unanswered));
    return (
      loaded ??
      withTimeline(timelines.takeSpare() ?? (await timelines.shuffle(1))[0], rule, "shuffled")
    );
  }

  return {
    withTimeline,
    saved,
    named,
    current,

    /** With no save here, the server may have one. */
    askServerIfNew: () =>
      bookmarks.isFree(bookmarks.ruleInPlay()) && ifAnswered(server.fetchPlayer()),

    /**
     * This tab's game, or else the current one.
     * @param {unknown} answer The server's, which may name a current game.
     */
    async leftOff(answer) {
      const own = bookmarks.inThisTab();
      const loaded = await (own && saved(own).catch(unanswered));
      if (loaded) return loaded;
      // A first deal is asked for beside the answer, to save a round trip.
      const [first] = await Promise.all([current(bookmarks.ruleInPlay()), answer]);
      const rule = bookmarks.ruleInPlay();
      return first.game.rule === rule && bookmarks.isFree(rule) ? first : current(rule);
    },
  };
}
