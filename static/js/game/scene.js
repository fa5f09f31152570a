// Builds the scene: one object that describes everything on the screen. It is computed from a game
// and from what has just happened to it, and the view draws from it.

/** @import { UndoRecord } from "./bookmarks.js" */

import { HOURS } from "../common/ranks.js";
import { keyOf } from "../sync/games.js";
import { isFull, isOver, positionOf } from "./cursor.js";
import { todaysDeal } from "./days.js";

/**
 * @typedef {Api.Step["action"] | "undo" | "put_back"} Move
 * @typedef {Move | "deal" | "lay" | "redraw" | "turn_over" | "elsewhere"} Cause
 */

/**
 * The part of a scene that is not saved with the game. The next move replaces it.
 * @typedef {object} DisplayState
 * @property {Cause} cause What produced this scene. "deal" is a game started from step 0, "lay" is
 *   any other game put on the table, and "elsewhere" is a move made in another tab or on another
 *   device.
 * @property {"waiting" | "playing" | "paused"} mode A game is "waiting" until Start or Continue.
 * @property {"choice" | "rule" | "back" | "reload" | "follow"} [reason] Why the game has just been
 *   put on the table: the player picked it, changed rule, or went back to it; the page opened where
 *   they left off; or the page followed another device or a new day.
 * @property {boolean} [changesRule] Whether this new deal uses the rule in Settings, and the
 *   previous game used another.
 * @property {boolean} [replayFirst] Whether the player has just opened a deal that they had already
 *   finished. Replay is then the main button.
 * @property {string} [turned] The pile whose face-down cards are on show, after the deal has ended.
 * @property {boolean} [newBest] Whether the result beats the player's previous best.
 */

/**
 * A game that the page offers with a button, because another device played it or overruled a move
 * made here. A scene's `offer` is either one of these or the undo record for the previous deal.
 * @typedef {object} Offer
 * @property {string} key Key of the offered game.
 * @property {boolean} [isResult] Whether the offered game is showing its result.
 * @property {boolean} [isFromElsewhere] Whether another device played it.
 * @property {number} [step] The step to return to, if another device's moves overruled this one's.
 */

/** @typedef {ReturnType<typeof sceneOf> & { offer?: Offer | UndoRecord }} Scene */

/**
 * @param {LoadedGame} loaded
 * @param {DisplayState} display
 * @param {Api.Position | undefined} before The position that was on the screen.
 * @param {Needs<"time" | "games" | "settings">} parts
 */
export function sceneOf({ game, timeline }, display, before, { time, games, settings }) {
  const loaded = { game, timeline };
  const position = positionOf(loaded);
  const { rule, one_tap } = settings.now();
  const restartAt = position.phase === "restart" ? positionOf(loaded, game.step + 1).source : null;
  const due = position.destination ?? position.source ?? restartAt;
  const today = todaysDeal(time);
  const todaysGame = games.read(keyOf({ rule, deal: today }));

  return {
    ...loaded,
    ...display,
    position,
    before: before ?? position,
    over: isOver(loaded),
    /** The pile that the next step is taken on. */
    due,
    /** If a restart is due, the pile from which play will resume. */
    restartAt,
    /** The hour that the clock's hands show. */
    hands: due === "K" ? null : due,
    /** Whether the held card is the fourth king, with other cards still to sort. */
    holdsLastKing:
      position.destination === "K" && position.down > 0 && position.piles.K.sorted.length === 3,
    /** Whether every hour is full, so that anyone can see that the deal will be complete. */
    onlyKingsLeft: position.sorted < 52 && HOURS.every((rank) => isFull(position, rank)),
    oneTap: one_tap,
    /** Whether to show the button for today's deal. */
    offersToday: game.deal !== today && !todaysGame?.step && !todaysGame?.ended,
  };
}
