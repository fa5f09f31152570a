// All that the screen shows, worked out from a game and from what has just happened to it.

/** @import { Position, Step } from "../api" */
/** @import { Core } from "./core.js" */
/** @import { LoadedGame } from "./cursor.js" */

import { keyOf } from "../sync/games.js";
import { isOver, placedOnAt, positionOf } from "./cursor.js";
import { dealOfDay } from "./days.js";

/**
 * @typedef {object} Moment What holds only until the next move.
 * @property {Step["action"] | "undo" | "put_back" | "deal" | "lay" | "redraw" | "help" | "aim" | "turn_over" | "elsewhere"} cause
 * @property {"waiting" | "playing" | "paused"} mode
 * @property {"choice" | "rule" | "reload" | "elsewhere"} [reason] Why a game has just been laid.
 * @property {boolean} [replayFirst] A finished deal has just been opened.
 * @property {boolean} [helped] Under Find the hour, this card's pile has been given away.
 * @property {string} [aim] The pile that the arrow keys have reached.
 * @property {string} [turned] After the deal, the pile whose face-down cards are being looked at.
 * @property {boolean} [newBest]
 *
 * @typedef {ReturnType<typeof sceneOf>} Scene
 */

/**
 * @param {LoadedGame} loaded
 * @param {Moment} moment
 * @param {Position | undefined} before The position that was on the screen.
 * @param {Core} core
 */
export function sceneOf({ game, timeline }, moment, before, { clock, games, settings, bookmarks }) {
  const loaded = { game, timeline };
  const position = positionOf(loaded);
  const { find_hour, one_tap } = settings.now();
  const finding = find_hour && position.held !== null && !moment.helped;
  const aim = finding ? moment.aim : undefined;
  const restartAt = position.phase === "restart" ? positionOf(loaded, game.step + 1).source : null;
  const due = position.destination ?? position.source ?? restartAt;
  // With One tap the next card is already in hand.
  const placedOn = placedOnAt(loaded, position.held && one_tap ? game.step - 1 : game.step);
  const time = find_hour && !moment.helped && !aim ? asHour(placedOn) : null;
  const today = { rule: bookmarks.chosenRule(game.rule), deal: dealOfDay(new Date(clock.now())) };
  const todaysGame = games.read(keyOf(today));

  return {
    ...loaded,
    ...moment,
    position,
    before: before ?? position,
    over: isOver(loaded),
    aim,
    /** Whether the player has yet to find the held card's pile. */
    finding,
    /** The pile that the next step is taken on. */
    due,
    /** The held card's pile, unless the player is to find it. */
    target: finding ? null : position.destination,
    /** The pile that a restart which is due will begin from. */
    restartAt,
    /** Under Find the hour, the hour on which a card was just placed. */
    time,
    /** The hour that the clock's hands show. */
    hands: time ?? (finding ? null : asHour(due)),
    oneTap: one_tap,
    offersToday: game.deal !== today.deal && !todaysGame?.step && !todaysGame?.ended,
    offer: bookmarks.offerFor(game),
  };
}

const asHour = (/** @type {string | null} */ pile) => (pile === "K" ? null : pile);
