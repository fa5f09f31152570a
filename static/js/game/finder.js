// Finding a game and its timeline: a saved one, a shuffled one, or one that the player names.

import { ignoreFailure } from "../platform/api.js";
import { checkOf, NOT_BEGUN, nameOf } from "../sync/games.js";
import { dayOfDeal } from "./days.js";

// A game plays safely without the server's copy, so that is not worth a long wait.
const ANSWER_TIMEOUT_MS = 3000;

/** @param {Core} core */
export function createFinder({ clock, tabStore, games, bookmarks, timelines, server }) {
  /** @type {<T>(answer: Promise<T>) => Promise<T | undefined>} */
  const ifAnswered = (answer) =>
    Promise.race([answer.catch(ignoreFailure), clock.sleep(ANSWER_TIMEOUT_MS)]);

  /** @type {(timeline: Timeline, rule: Rule, origin: Api.Origin, deal?: string) => LoadedGame} */
  function gameOf(timeline, rule, origin, deal = nameOf(timeline.deal)) {
    const fresh = { rule, deal, origin, ...NOT_BEGUN, cardsCheck: checkOf(timeline.cards) };
    return { timeline, game: games.find(rule, deal, timeline.cards) ?? fresh };
  }

  /** @param {Game} game */
  const saved = async ({ rule, deal, origin }) =>
    gameOf(await timelines.obtain(deal), rule, origin, deal);

  /** @param {Rule} rule Its current game, or else a shuffled one. */
  async function current(rule) {
    const game = bookmarks.current(rule);
    const loaded = game && (await saved(game).catch(ignoreFailure));
    return loaded ?? gameOf(timelines.takeSpare() ?? (await timelines.shuffle()), rule, "shuffled");
  }

  return {
    gameOf,
    saved,
    current,

    /**
     * The player's game for a deal, here or on the server, or else a new one.
     * @param {string} deal
     * @param {Rule} rule
     * @param {boolean} [willMove] Only then does a game that is here wait for the server's copy.
     * @returns {Promise<LoadedGame>}
     */
    async named(deal, rule, willMove) {
      const answer = ifAnswered(server.lookUp({ rule, deal }));
      const timeline = await timelines.obtain(deal);
      const isHere = games.find(rule, deal, timeline.cards)?.playedAt;
      const theirs = isHere && !willMove ? undefined : (await answer)?.[0];
      const origin = dayOfDeal(deal, clock.now()) ? "daily" : "picked";
      return gameOf(timeline, rule, origin, isHere ? deal : theirs?.deal);
    },

    /** With no save here, the server may have one, and the player's settings. */
    askServerIfNew: () =>
      bookmarks.isFree(bookmarks.ruleInPlay()) && ifAnswered(server.fetchPlayer()),

    /** @param {unknown} answer The server's. Resolves to this tab's game, or else the current one. */
    async leftOff(answer) {
      const own = games.read(tabStore.read("game"));
      const loaded = own && (await saved(own).catch(ignoreFailure));
      if (loaded) return loaded;
      // A first deal is asked for beside the answer, to save a round trip.
      const [first] = await Promise.all([current(bookmarks.ruleInPlay()), answer]);
      const rule = bookmarks.ruleInPlay();
      return first.game.rule === rule && bookmarks.isFree(rule) ? first : current(rule);
    },
  };
}
