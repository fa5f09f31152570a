// The game on the table, and whether it is being played.

/** @import { Game, Scene } from "../types.js" */

import { afterPaint } from "../dom.js";
import { entryOf, movedTo, putOnTable, savedGame, tableOf } from "../save/entries.js";
import { keepTabsGame } from "../save/store.js";
import { syncNow, syncSoon } from "../save/sync.js";
import { isMidDeal, isOver, positionOf } from "./cursor.js";

// The previous deal is offered back at step 0, even to a player who undoes this far to get there.
const OFFER_STEPS = 10;

/** @type {((scene: Scene) => void)[]} */
const views = [];

/**
 * Null until the first deal has arrived.
 * @type {Scene | null}
 */
export let scene = null;

/** @param {typeof views} more */
export function watch(...more) {
  views.push(...more);
}

/**
 * @param {Game} game
 * @param {Scene["mode"]} mode
 * @param {Scene["cause"]} cause
 * @param {boolean} replayFirst
 */
function show(game, mode, cause, replayFirst = false) {
  const position = positionOf(game);
  const before = scene?.position ?? position;
  const over = isOver(game);
  const { current, previous } = tableOf(game.entry.rule);
  const canBringBack = previous !== undefined && current === game.entry.key && position.step === 0;
  replayFirst &&= over;
  scene = { game, position, before, mode, cause, over, replayFirst, canBringBack };
  for (const view of views) view(scene);
}

/**
 * Puts a game on the table.
 * @param {Game} game
 * @param {object} how
 * @param {boolean} [how.play] Begin at once, not at Start or Continue.
 * @param {boolean} [how.replayFirst] Offer Replay first, if the deal is over.
 * @param {number} [how.step]
 */
export function lay(game, { play = false, replayFirst = false, step = game.entry.step } = {}) {
  const { rule, key } = game.entry;
  const table = tableOf(rule);
  const displaced = table.current === key ? null : savedGame(table.current);
  const previous = displaced && isMidDeal(displaced) ? table.current : table.previous;
  const laid = play ? movedTo(game, step) : game;
  putOnTable(laid, previous === key ? undefined : previous);
  keepTabsGame(key);
  // A link has done its work: a reload must return to whatever is then on the table.
  if (location.search) history.replaceState(null, "", location.pathname);
  const cause = play && step === 0 ? "deal" : "mode";
  show(laid, play ? "playing" : "waiting", cause, replayFirst);
  if (play) afterPaint(syncNow);
}

/**
 * @param {number} step
 * @param {Scene["cause"]} cause
 */
export function moveTo(step, cause) {
  if (!scene) return;
  const game = movedTo(scene.game, step);
  const firstEnd = game.entry.ended && !scene.game.entry.ended;
  const { current, previous } = tableOf(game.entry.rule);
  const stillOffered = current === game.entry.key && step <= OFFER_STEPS && !isOver(game);
  putOnTable(game, stillOffered ? previous : undefined);
  show(game, "playing", cause);
  if (firstEnd) afterPaint(syncNow);
  else syncSoon();
}

/** @param {Scene["mode"]} mode */
export function setMode(mode) {
  if (scene) show(scene.game, mode, "mode");
}

/** Catches up with what another tab, or the server, has made of this game. */
export function follow() {
  if (!scene) return;
  const { game, mode, replayFirst } = scene;
  const entry = entryOf(game.entry.key);
  if (!entry) return;
  const looksDifferent = entry.step !== game.entry.step || !entry.stamp !== !game.entry.stamp;
  if (looksDifferent) show({ ...game, entry }, mode, "elsewhere", replayFirst);
  else game.entry = entry;
}
