// All that the screen shows, worked out from a game and from what has just happened to it.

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
 * What holds only until the next move.
 * @typedef {object} DisplayState
 * @property {Cause} cause
 * @property {"waiting" | "playing" | "paused"} mode
 * @property {"choice" | "rule" | "back" | "reload" | "follow"} [reason] Why a game has just been laid.
 * @property {boolean} [changesRule] It is under the chosen rule, and the one before was not.
 * @property {boolean} [replayFirst] A finished deal has just been opened.
 * @property {string} [turned] After the deal, the pile whose face-down cards are being looked at.
 * @property {boolean} [newBest]
 */

/**
 * A game that one button brings onto the table: the way back, or else a layout that the player did
 * not give up themselves.
 * @typedef {object} Offer
 * @property {string} key
 * @property {boolean} [isResult]
 * @property {boolean} [isFromElsewhere]
 * @property {number} [step] For a layout that another device's moves overruled.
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
    /** The pile that a restart which is due will begin from. */
    restartAt,
    /** The hour that the clock's hands show. */
    hands: due === "K" ? null : due,
    /** Whether the held card is the fourth king, with other cards still to sort. */
    holdsLastKing:
      position.destination === "K" && position.down > 0 && position.piles.K.sorted.length === 3,
    /** Whether every hour is full, so that anyone can see that the deal will be complete. */
    onlyKingsLeft: position.sorted < 52 && HOURS.every((rank) => isFull(position, rank)),
    oneTap: one_tap,
    offersToday: game.deal !== today && !todaysGame?.step && !todaysGame?.ended,
  };
}
