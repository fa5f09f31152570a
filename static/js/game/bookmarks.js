// Where the player left off: each rule's current game, and the way back from it.

import { keyOf } from "../sync/games.js";
import { isOver } from "./cursor.js";

/** An offer stands for a player who goes this far and then undoes. */
export const OFFER_STEPS = 10;

/**
 * The game that a lay took off the table, and all that the lay changed.
 * @typedef {object} UndoRecord
 * @property {string} key The game's.
 * @property {number} at It is offered while the game that was laid is at this step.
 * @property {boolean} [isResult]
 * @property {ResultState} [look]
 * @property {Record<string, Bookmark>} places By rule, the bookmarks as they were.
 * @property {Record<string, number>} steps By key, where each game was that the lay moved.
 */

/**
 * @typedef {{ current?: string, offer?: UndoRecord }} Bookmark
 * @typedef {{ newBest?: boolean, replayFirst?: boolean }} ResultState How a result was shown.
 * @typedef {{ game: Game } & ResultState} OnTable
 */

/**
 * An offer that an earlier release saved has only its game, and perhaps that game's step.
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
   * @param {Game} game It becomes its rule's current one.
   * @param {UndoRecord} [offer]
   */
  const write = (game, offer) => store.write(`place:${game.rule}`, { current: keyOf(game), offer });

  /** @param {string} rule */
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

  /** @param {Game | null} [game] */
  function undoRecordOf(game) {
    if (!game) return undefined;
    const { current: key, offer } = read(game.rule);
    return key === keyOf(game) && offer?.at === game.step ? asUndoRecord(offer) : undefined;
  }

  /**
   * What undoes the laying of a game.
   * @param {Game} game
   * @param {OnTable} [table] What is there now, if that is to be displaced.
   * @returns {UndoRecord | undefined}
   */
  function undoRecordForLaying(game, table) {
    const key = keyOf(game);
    const own = current(game.rule);
    const at = game.step;
    const places = { [game.rule]: { current: read(game.rule).current, offer: undoRecordOf(own) } };
    const stepBefore = games.read(key)?.step ?? 0;
    const steps = stepBefore === at ? {} : { [key]: stepBefore };
    /** @param {Game} old */
    const isDisplaced = (old) => old.step > 0 && (keyOf(old) !== key || old.step !== at);

    if (table && isDisplaced(table.game)) {
      const look = { newBest: table.newBest, replayFirst: table.replayFirst };
      const isResult = !isPartPlayed(table.game);
      return { key: keyOf(table.game), at, isResult, look, places, steps };
    }
    // The table has nothing played on it, so its own way back stands, and undoes this lay too.
    const earlier = undoRecordOf(table?.game);
    if (earlier) {
      const both = {
        ...earlier,
        at,
        places: { ...places, ...earlier.places },
        steps: { ...steps, ...earlier.steps },
      };
      const isTakenUp = both.key === key && (both.steps[key] ?? at) === at;
      return isTakenUp ? undefined : both;
    }
    if (own && isDisplaced(own) && isPartPlayed(own)) return { key: keyOf(own), at, places, steps };
    return undoRecordOf(game);
  }

  /**
   * Call this before the game is saved, since it looks at what the game was.
   * @param {Game} game
   * @param {OnTable} [table]
   */
  const makeCurrent = (game, table) => write(game, undoRecordForLaying(game, table));

  /**
   * Whether a rule has no game that the player chose or began.
   * @param {Rule} rule
   */
  function isFree(rule) {
    const game = current(rule);
    return !game || (game.playedAt === 0 && game.origin === "shuffled");
  }

  /** @param {Game} game */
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
     * Puts the bookmarks back, except for a rule whose layout has been played since.
     * @param {UndoRecord} undoRecord
     * @param {Game} leaving
     * @returns {string[]} The rules whose bookmarks were put back.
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
     * After a move, or going back, the game is its rule's current one. Its way back lapses as play
     * goes on.
     * @param {Game} game
     * @param {boolean} hasEnded
     */
    moved(game, hasEnded) {
      const { current: key, offer } = read(game.rule);
      const isNear = offer && Math.abs(game.step - offer.at) <= OFFER_STEPS;
      write(game, key === keyOf(game) && isNear && !hasEnded ? offer : undefined);
      putInPlay(game);
    },

    /** The game that was played last, if that was on another device. */
    playedElsewhere: () => games.read(store.read("played-elsewhere")),

    /** @param {Game | null} game Null once something has been played or chosen here since. */
    setPlayedElsewhere: (game) => store.write("played-elsewhere", game && keyOf(game)),

    /** Each rule's current game. */
    allCurrent: () => store.list("place:").flatMap((rule) => current(rule) ?? []),

    /** Every game that is current, or that going back would make so. */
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
