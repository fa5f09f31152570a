// All that the screen shows, worked out from a game and from what has just happened to it.

import { keyOf } from "../sync/games.js";
import { isOver, placedOnAt, positionOf } from "./cursor.js";
import { dealOfDay } from "./days.js";

/**
 * @typedef {object} Moment What holds only until the next move.
 * @property {Api.Step["action"] | "undo" | "put_back" | "deal" | "lay" | "redraw" | "help" | "miss" | "answer" | "aim" | "turn_over" | "elsewhere"} cause
 * @property {"waiting" | "playing" | "paused"} mode
 * @property {"choice" | "rule" | "reload" | "elsewhere"} [reason] Why a game has just been laid.
 * @property {boolean} [replayFirst] A finished deal has just been opened.
 * @property {boolean} [helped] The held card has been read, or its pile given away.
 * @property {string[]} [misses] The wrong piles, or wrong times, that were tried for it.
 * @property {string} [aim] The pile that the arrow keys have reached.
 * @property {string} [turned] After the deal, the pile whose face-down cards are being looked at.
 * @property {boolean} [newBest]
 * @property {boolean} [suggestsOneTap]
 *
 * @typedef {ReturnType<typeof sceneOf>} Scene
 */

/**
 * @param {LoadedGame} loaded
 * @param {Moment} moment
 * @param {Api.Position | undefined} before The position that was on the screen.
 * @param {Core} core
 */
export function sceneOf({ game, timeline }, moment, before, { clock, games, settings, bookmarks }) {
  const loaded = { game, timeline };
  const position = positionOf(loaded);
  const { read_clock, one_tap, ...chosen } = settings.now();
  const find_hour = chosen.find_hour && !read_clock;
  const finding = find_hour && position.held !== null && !moment.helped;
  const hourToRead = read_clock ? asHour(position.destination) : null;
  const reading = hourToRead !== null && !moment.helped;
  const aim = finding ? moment.aim : undefined;
  const restartAt = position.phase === "restart" ? positionOf(loaded, game.step + 1).source : null;
  const due = position.destination ?? position.source ?? restartAt;
  // With One tap the next card is already in hand.
  const placedOn = placedOnAt(loaded, position.held && one_tap ? game.step - 1 : game.step);
  const timeFound = find_hour && !moment.helped && !aim ? asHour(placedOn) : null;
  const time = moment.helped ? hourToRead : timeFound;
  const today = { rule: bookmarks.chosenRule(game.rule), deal: dealOfDay(new Date(clock.now())) };
  const todaysGame = games.read(keyOf(today));
  const offersToday = game.deal !== today.deal && !todaysGame?.step && !todaysGame?.ended;

  return {
    ...loaded,
    ...moment,
    position,
    before: before ?? position,
    over: isOver(loaded),
    aim,
    /** Whether the player has yet to find the held card's pile. */
    finding,
    /** Whether the held card is face down until the player has read the clock. */
    reading,
    /** The pile that the next step is taken on. */
    due,
    /** The held card's pile, unless the player is to work it out. */
    target: finding || reading ? null : position.destination,
    /** The pile that a restart which is due will begin from. */
    restartAt,
    /** The hour that has just been found or read, which is then shown in figures too. */
    time,
    /** The hour that the clock's hands show. */
    hands: time ?? (finding ? null : asHour(due)),
    oneTap: one_tap,
    offersToday,
    /** Whether this game was left on an earlier day, and today's is waiting. */
    isNewDay: offersToday && game.playedAt > 0 && dealOfDay(new Date(game.playedAt)) < today.deal,
    offer: bookmarks.offerFor(game),
  };
}

const asHour = (/** @type {string | null} */ pile) => (pile === "K" ? null : pile);
