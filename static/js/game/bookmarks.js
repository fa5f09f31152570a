// Remembers where the player left off. Each rule (classic, one-restart, full-practice) has one
// bookmark in local storage, which names that rule's current game.
//
// To "lay" a game is to put it on the table, that is, on the screen (see session.js). When a lay
// replaces a game that was being played, the bookmark also gets an undo record. The page then
// offers the replaced game with the "Back to previous deal" button.

import { keyOf } from "../sync/games.js";
import { isOver } from "./cursor.js";

/**
 * An offer expires this many steps from where it was made. Back to previous deal shows only at the
 * step where it was made, and reappears if the player undoes to that step before it expires.
 */
export const OFFER_STEPS = 10;

/**
 * What is needed to undo a lay: the game that it replaced, and the earlier value of everything that
 * it changed. It is stored, so its fields cannot be renamed.
 * @typedef {object} UndoRecord
 * @property {string} key Key of the game to return to.
 * @property {number} at The step at which the new game was laid. The previous deal is offered only
 *   while the new game is at this step.
 * @property {boolean} [isResult] Whether the replaced game was showing its result.
 * @property {ResultState} [look] How that result was displayed.
 * @property {Record<string, Bookmark>} places The bookmarks before the lay, by rule.
 * @property {Record<string, number>} steps The earlier step of each game that the lay moved, by
 *   key.
 */

/**
 * @typedef {object} Bookmark
 * @property {string} [current] Key of the rule's current game.
 * @property {UndoRecord} [offer] How to undo the lay that made that game current.
 */

/**
 * @typedef {{ newBest?: boolean, replayFirst?: boolean }} ResultState How a result is displayed.
 *   `DisplayState` in scene.js describes the fields.
 * @typedef {{ game: Game } & ResultState} OnTable The game on the table, and how it is displayed.
 */

/**
 * Fills in the fields that are missing from an undo record saved by an earlier release, which
 * stored only the game's key, `at`, and sometimes the game's step.
 * @param {Partial<UndoRecord> & { key: string, at: number, step?: number }} saved
 * @returns {UndoRecord}
 */
function asUndoRecord(saved) {
  const { key, step } = saved;
  const places = { [key.split(":")[0]]: { current: key } };
  return { places, steps: step === undefined ? {} : { [key]: step }, ...saved };
}

/** @param {Needs<"store" | "games" | "settings" | "timelines">} parts */
export function createBookmarks({ store, games, settings, timelines }) {
  /**
   * @param {string} rule
   * @returns {Bookmark}
   */
  const read = (rule) => store.read(`place:${rule}`) ?? {};

  /**
   * Makes a game the current game of its rule.
   * @param {Game} game
   * @param {UndoRecord} [offer] The undo record to store with it. Any earlier one is discarded.
   */
  const write = (game, offer) => store.write(`place:${game.rule}`, { current: keyOf(game), offer });

  /** @param {string} rule */
  const current = (rule) => games.read(read(rule).current);

  /**
   * Returns the rule of the game that was last on the table in any tab. If there has been none,
   * returns the rule chosen in Settings.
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
   * Returns the undo record that applies to a game now. There is one only if the game is its rule's
   * current game and is at the step at which it was laid.
   * @param {Game | null} [game]
   */
  function undoRecordOf(game) {
    if (!game) return undefined;
    const { current: key, offer } = read(game.rule);
    return key === keyOf(game) && offer?.at === game.step ? asUndoRecord(offer) : undefined;
  }

  /**
   * Builds the undo record for laying a game. Returns undefined if there is nothing to go back to.
   * @param {Game} game The game that is about to be laid.
   * @param {OnTable} [table] What is on the table now. Omit it if that game should not be offered.
   * @returns {UndoRecord | undefined}
   */
  function undoRecordForLaying(game, table) {
    const key = keyOf(game);
    const bookmarked = current(game.rule);
    const at = game.step;
    const places = {
      [game.rule]: { current: read(game.rule).current, offer: undoRecordOf(bookmarked) },
    };
    const stepBefore = games.read(key)?.step ?? 0;
    const steps = stepBefore === at ? {} : { [key]: stepBefore };
    /** @param {Game} old */
    const isDisplaced = (old) => old.step > 0 && (keyOf(old) !== key || old.step !== at);

    if (table && isDisplaced(table.game)) {
      const look = { newBest: table.newBest, replayFirst: table.replayFirst };
      const isResult = !isPartPlayed(table.game);
      return { key: keyOf(table.game), at, isResult, look, places, steps };
    }
    // The lay replaces no progress, so extend the existing undo record to cover this lay too. For
    // example, after New deal twice, going back still returns to the game that was being played.
    const earlier = undoRecordOf(table?.game);
    if (earlier) {
      const combined = {
        ...earlier,
        at,
        places: { ...places, ...earlier.places },
        steps: { ...steps, ...earlier.steps },
      };
      const isBackWhereItWas = combined.key === key && (combined.steps[key] ?? at) === at;
      return isBackWhereItWas ? undefined : combined;
    }
    if (bookmarked && isDisplaced(bookmarked) && isPartPlayed(bookmarked))
      return { key: keyOf(bookmarked), at, places, steps };
    return undoRecordOf(game);
  }

  /**
   * Bookmarks a game, with an undo record for what it replaces. Call this before saving the game,
   * because the undo record needs the step that was saved before.
   * @param {Game} game
   * @param {OnTable} [table] What is on the table now, if that game should be offered.
   */
  const makeCurrent = (game, table) => write(game, undoRecordForLaying(game, table));

  /**
   * Whether a rule's bookmark can be overwritten without loss: it is empty, or it names a shuffled
   * deal that the player has not begun.
   * @param {Rule} rule
   */
  function isFree(rule) {
    const game = current(rule);
    return !game || (game.playedAt === 0 && game.origin === "shuffled");
  }

  /**
   * Records a game's rule as the one in play, so that the next visit opens that rule's game.
   * @param {Game} game
   */
  const putInPlay = (game) => store.write("in-play", game.rule);

  return {
    current,
    lastRule,
    isFree,
    isPartPlayed,
    undoRecordOf,
    makeCurrent,
    putInPlay,

    /** @param {Game} game */
    fillIfFree(game) {
      if (isFree(game.rule)) write(game);
    },

    /**
     * Restores the bookmarks in an undo record. Another rule's bookmark is skipped if its current
     * game has been played in the meantime.
     * @param {UndoRecord} undoRecord
     * @param {Game} leaving The game that is being taken off the table.
     * @returns {string[]} The rules whose bookmarks were restored.
     */
    restore({ places }, leaving) {
      if (undoRecordOf(leaving)) write(leaving);
      const rules = Object.keys(places).filter(
        (rule) => rule === leaving.rule || !current(rule)?.step,
      );
      for (const rule of rules) store.write(`place:${rule}`, places[rule]);
      return rules;
    },

    /**
     * Makes a game its rule's current one after a move, or after the player goes back to it. Its
     * undo record is discarded if the deal has ended or play has gone beyond `OFFER_STEPS`.
     * @param {Game} game
     * @param {boolean} hasEnded Whether this move ended the deal.
     */
    moved(game, hasEnded) {
      const { current: key, offer } = read(game.rule);
      const isNear = offer && Math.abs(game.step - offer.at) <= OFFER_STEPS;
      write(game, key === keyOf(game) && isNear && !hasEnded ? offer : undefined);
      putInPlay(game);
    },

    /** Returns the most recently played game if it was played on another device, or else null. */
    playedElsewhere: () => games.read(store.read("played-elsewhere")),

    /** @param {Game | null} game The game, or null once the player plays or picks one here. */
    setPlayedElsewhere: (game) => store.write("played-elsewhere", game && keyOf(game)),

    /** Returns the current game of every rule. */
    allCurrent: () => store.list("place:").flatMap((rule) => current(rule) ?? []),

    /** Returns every game that a bookmark or its undo record refers to. */
    all() {
      const keys = store.list("place:").flatMap((rule) => {
        const { current: key, offer } = read(rule);
        const earlier = Object.values(offer?.places ?? {}).map((place) => place.current);
        return [key, offer?.key, ...earlier];
      });
      return keys.flatMap((key) => games.read(key) ?? []);
    },
  };
}
