// Finding a game and its timeline: a saved one, a shuffled one, or one that the player names.

import { ignoreFailure } from "../platform/api.js";
import { checkOf, NOT_BEGUN, nameOf } from "../sync/games.js";
import { isOver } from "./cursor.js";
import { dayOfDeal, dealOfDay, todaysDeal } from "./days.js";

// A game plays safely without the server's copy, so that is not worth a long wait.
const ANSWER_TIMEOUT_MS = 3000;

/**
 * @param {Needs<
 *   | "time" | "tabStore" | "games" | "settings"
 *   | "server" | "timelines" | "bookmarks"
 * >} parts
 */
export function createFinder({ time, tabStore, games, settings, server, timelines, bookmarks }) {
  /**
   * @template Answer
   * @param {Promise<Answer>} answer
   * @returns {Promise<Answer | undefined>} Undefined if it fails or is slow.
   */
  const ifAnswered = (answer) =>
    Promise.race([answer.catch(ignoreFailure), time.sleep(ANSWER_TIMEOUT_MS)]);

  /**
   * The player's game for a timeline, or else a new one.
   * @param {Timeline} timeline
   * @param {Rule} rule
   * @param {Api.Origin} origin For a new one.
   * @returns {LoadedGame}
   */
  function gameOf(timeline, rule, origin, deal = nameOf(timeline.deal)) {
    const fresh = { rule, deal, origin, ...NOT_BEGUN, cardsCheck: checkOf(timeline.cards) };
    return { timeline, game: games.find(rule, deal, timeline.cards) ?? fresh };
  }

  /**
   * One that this browser holds.
   * @param {Game} game
   */
  async function saved({ rule, deal, origin }) {
    return gameOf(await timelines.obtain(deal), rule, origin, deal);
  }

  /**
   * A saved game, as far as a linked browser may have taken it.
   * @param {Game} game
   */
  async function upToDate(game) {
    if (server.mayBeLinked()) await ifAnswered(server.lookUp({ rule: game.rule, deal: game.deal }));
    return saved(game);
  }

  /**
   * The player's game for a deal, here or on the server, or else a new one.
   * @param {string} deal
   * @param {Rule} rule
   * @param {object} [options]
   * @param {boolean} [options.waitsForServer] Even if the game is here, as before it is moved.
   */
  async function named(deal, rule, { waitsForServer = false } = {}) {
    const answer = ifAnswered(server.lookUp({ rule, deal }));
    const timeline = await timelines.obtain(deal);
    const origin = dayOfDeal(deal, time.now()) ? "daily" : "picked";
    if (games.find(rule, deal, timeline.cards)?.playedAt) {
      if (waitsForServer) await answer;
      return gameOf(timeline, rule, origin, deal);
    }
    // The server may know a typed deck by its number.
    const [theirs] = (await answer) ?? [];
    return gameOf(timeline, rule, origin, theirs?.deal);
  }

  /**
   * A rule's current game, or else a shuffled one.
   * @param {Rule} rule
   */
  async function currentHere(rule) {
    const game = bookmarks.current(rule);
    const loaded = game && (await saved(game).catch(ignoreFailure));
    return loaded ?? gameOf(timelines.takeSpare() ?? (await timelines.shuffle()), rule, "shuffled");
  }

  /** With no save here, the server may have one, and the player's settings. */
  function askServerIfNew() {
    const isNew = bookmarks.isFree(bookmarks.lastRule());
    return isNew ? ifAnswered(server.fetchPlayer()) : undefined;
  }

  /**
   * This tab's game, or else the one that was played last.
   * @param {Promise<unknown>} [answer] The server's, which may bring a saved game.
   * @returns {Promise<LoadedGame>}
   */
  async function leftOff(answer) {
    const own = games.read(tabStore.read("game"));
    const loaded = own ? await saved(own).catch(ignoreFailure) : tabStore.read("not-begun");
    if (loaded) return loaded;
    // A first deal is asked for beside the answer, to save a round trip.
    const [first] = await Promise.all([currentHere(bookmarks.lastRule()), answer]);
    const rule = bookmarks.lastRule();
    return first.game.rule === rule && bookmarks.isFree(rule) ? first : currentHere(rule);
  }

  /**
   * Whether a table has nothing on it for today: an earlier day's result, or the deal that took
   * such a result's place and was never begun.
   * @param {LoadedGame} loaded
   * @param {string} today
   */
  function isSpent(loaded, today) {
    const { game } = loaded;
    if (game.playedAt > 0) return isOver(loaded) && dealOfDay(new Date(game.playedAt)) < today;
    const replacedResult = game.origin === "daily" && bookmarks.undoRecordOf(game)?.isResult;
    return replacedResult && game.deal < today;
  }

  /**
   * Today's deal, if it is to take the place of what was left and can be had at once.
   * @param {LoadedGame} left
   */
  async function todayInPlaceOf(left) {
    const today = todaysDeal(time);
    const timeline = isSpent(left, today) && (await ifAnswered(timelines.obtain(today)));
    if (!timeline) return undefined;
    const loaded = gameOf(timeline, settings.now().rule, "daily");
    return loaded.game.ended ? undefined : loaded;
  }

  return {
    gameOf,
    saved,
    upToDate,
    named,
    todayInPlaceOf,

    /** @param {Rule} rule */
    async current(rule) {
      if (!tabStore.read("game")) await askServerIfNew();
      return currentHere(rule);
    },

    /**
     * What a page that has just opened can show.
     * @param {string | null} [deal] Its link's.
     * @param {Rule} [rule]
     * @returns {Promise<{ linked?: LoadedGame, left?: LoadedGame, today?: LoadedGame }>}
     */
    async first(deal, rule) {
      const answer = askServerIfNew();
      if (deal) {
        // The answer may hold the player's rule.
        if (!rule) await answer;
        const linked = await named(deal, rule ?? settings.now().rule).catch(ignoreFailure);
        await answer;
        if (linked) return { linked };
      }
      const left = await leftOff(answer);
      return { left, today: await todayInPlaceOf(left) };
    },
  };
}
