// Finds a game and its timeline (the server's list of the deal's steps), in local storage or on the
// server. The game may be a saved one, a shuffled one, or one that the player names. dealer.js and
// follower.js put the result on the table.

import { ignoreFailure } from "../platform/api.js";
import { checksumOf, NOT_BEGUN, nameOf } from "../sync/games.js";
import { isOver } from "./cursor.js";
import { dayOfDeal, dealOfDay, todaysDeal } from "./days.js";

// How long to wait for the server's copy of a game. The wait is short because it is safe to play
// without that copy: the two are merged later.
const ANSWER_TIMEOUT_MS = 3000;

/**
 * @param {Needs<
 *   | "time" | "tabStore" | "games" | "settings"
 *   | "server" | "timelines" | "bookmarks"
 * >} parts
 */
export function createFinder({ time, tabStore, games, settings, server, timelines, bookmarks }) {
  /**
   * Waits a short time for a request that the game can do without.
   * @template Answer
   * @param {Promise<Answer>} answer
   * @returns {Promise<Answer | undefined>} The reply, or undefined if the request fails or is slow.
   */
  const waitBriefly = (answer) =>
    Promise.race([answer.catch(ignoreFailure), time.sleep(ANSWER_TIMEOUT_MS)]);

  /**
   * Pairs a timeline with this browser's saved game for it, or with a new game if there is none.
   * @param {Timeline} timeline
   * @param {Rule} rule
   * @param {Api.Origin} origin How the deal was obtained. It is used only for a new game.
   * @returns {LoadedGame}
   */
  function gameOf(timeline, rule, origin, deal = nameOf(timeline.deal)) {
    const fresh = { rule, deal, origin, ...NOT_BEGUN, cardsCheck: checksumOf(timeline.cards) };
    return { timeline, game: games.find(rule, deal, timeline.cards) ?? fresh };
  }

  /**
   * Loads the timeline of a game that is saved in this browser.
   * @param {Game} game
   */
  async function saved({ rule, deal, origin }) {
    return gameOf(await timelines.obtain(deal), rule, origin, deal);
  }

  /**
   * Loads a saved game, after merging in any progress that a linked browser has made in it.
   * @param {Game} game
   */
  async function upToDate(game) {
    if (server.mayBeLinked())
      await waitBriefly(server.lookUp({ rule: game.rule, deal: game.deal }));
    return saved(game);
  }

  /**
   * Loads the player's game for a deal, from this browser or the server, or else makes a new one.
   * @param {string} deal A deal's number, or its 52 cards.
   * @param {Rule} rule
   * @param {object} [options]
   * @param {boolean} [options.waitsForServer] Whether to wait for the server's copy even when this
   *   browser has one. Set it when the game is about to be moved, so that the move is made on the
   *   latest copy.
   */
  async function named(deal, rule, { waitsForServer = false } = {}) {
    const answer = waitBriefly(server.lookUp({ rule, deal }));
    const timeline = await timelines.obtain(deal);
    const origin = dayOfDeal(deal, time.now()) ? "daily" : "picked";
    if (games.find(rule, deal, timeline.cards)?.playedAt) {
      if (waitsForServer) await answer;
      return gameOf(timeline, rule, origin, deal);
    }
    // If the player typed the cards, the server may have the same game under its deal number.
    const [theirs] = (await answer) ?? [];
    return gameOf(timeline, rule, origin, theirs?.deal);
  }

  /**
   * Loads a rule's current game from this browser's bookmark, or else a shuffled deal.
   * @param {Rule} rule
   */
  async function currentHere(rule) {
    const game = bookmarks.current(rule);
    const loaded = game && (await saved(game).catch(ignoreFailure));
    return loaded ?? gameOf(timelines.takeSpare() ?? (await timelines.shuffle()), rule, "shuffled");
  }

  /** Asks the server for the player's games and settings if this browser has no game to resume. */
  function askServerIfNew() {
    const isNew = bookmarks.isFree(bookmarks.lastRule());
    return isNew ? waitBriefly(server.fetchPlayer()) : undefined;
  }

  /**
   * Loads the game where the player left off: this tab's own, or else the one played last.
   * @param {Promise<unknown>} [answer] A pending request for the player, which may bring a saved
   *   game.
   * @returns {Promise<LoadedGame>}
   */
  async function leftOff(answer) {
    const own = games.read(tabStore.read("game"));
    const loaded = own ? await saved(own).catch(ignoreFailure) : tabStore.read("not-begun");
    if (loaded) return loaded;
    // Fetch a deal while the request for the player is still pending, to save a round trip.
    const [first] = await Promise.all([currentHere(bookmarks.lastRule()), answer]);
    const rule = bookmarks.lastRule();
    return first.game.rule === rule && bookmarks.isFree(rule) ? first : currentHere(rule);
  }

  /**
   * Whether today's deal should replace a game. It replaces a game that was finished before today,
   * or an old, unstarted daily deal that itself replaced a finished game.
   * @param {LoadedGame} loaded
   * @param {string} today The number of today's deal.
   */
  function isOutOfDate(loaded, today) {
    const { game } = loaded;
    if (game.playedAt > 0) return isOver(loaded) && dealOfDay(new Date(game.playedAt)) < today;
    const replacedResult = game.origin === "daily" && bookmarks.undoRecordOf(game)?.isResult;
    return replacedResult && game.deal < today;
  }

  /**
   * Loads today's deal if it should replace the game that the player left. Returns undefined if it
   * should not, if it cannot be fetched quickly, or if the player has already finished it.
   * @param {LoadedGame} left
   */
  async function todayInPlaceOf(left) {
    const today = todaysDeal(time);
    const timeline = isOutOfDate(left, today) && (await waitBriefly(timelines.obtain(today)));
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

    /**
     * Loads a rule's current game, or else a shuffled deal. A new tab may ask the server first.
     * @param {Rule} rule
     */
    async current(rule) {
      if (!tabStore.read("game")) await askServerIfNew();
      return currentHere(rule);
    },

    /**
     * Finds the game for a page that has just opened.
     * @param {string | null} [deal] The deal in the page's URL.
     * @param {Rule} [rule] The rule in the page's URL.
     * @returns {Promise<{ fromUrl?: LoadedGame, left?: LoadedGame, today?: LoadedGame }>} `fromUrl`
     *   is the game that the URL names. Without one, `left` is the game where the player left off,
     *   and `today` is today's deal if it should replace that.
     */
    async first(deal, rule) {
      const answer = askServerIfNew();
      if (deal) {
        // The URL names no rule, so wait for the player's settings, which may have one.
        if (!rule) await answer;
        const fromUrl = await named(deal, rule ?? settings.now().rule).catch(ignoreFailure);
        await answer;
        if (fromUrl) return { fromUrl };
      }
      const left = await leftOff(answer);
      return { left, today: await todayInPlaceOf(left) };
    },
  };
}
