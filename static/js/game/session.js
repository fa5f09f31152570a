// The game on the screen: laying it there, moving it, and saving each change.

/** @import { Moment } from "./scene.js" */

import { signal } from "../platform/signal.js";
import { keyOf } from "../sync/games.js";
import { movesAt } from "../sync/merge.js";
import { endingOf, fullPilesOf, isOver, positionOf } from "./cursor.js";
import { sceneOf } from "./scene.js";

// An ending is sent at once, but not before the result is on the screen.
const SEND_ENDING_AFTER_MS = 100;

/**
 * @param {Needs<
 *   | "clock" | "tabStore" | "changes" | "games" | "settings"
 *   | "records" | "rounds" | "timelines" | "bookmarks"
 * >} parts
 */
export function createSession({
  clock,
  tabStore,
  changes,
  games,
  settings,
  records,
  rounds,
  timelines,
  bookmarks,
}) {
  /** @type {ReturnType<typeof signal<Scene>>} */
  const shown = signal();
  /**
   * A message that goes with no change, by its name.
   * @type {ReturnType<typeof signal<string>>}
   */
  const news = signal();
  /**
   * Null until the first deal has arrived.
   * @type {Scene | null}
   */
  let scene = null;
  /** @type {Moment} */
  let moment;
  /**
   * The number of the change that the last move here made, until the server has it.
   * @type {number | null}
   */
  let unsentMove = null;

  /**
   * @param {LoadedGame} loaded
   * @param {Moment} now
   */
  function show(loaded, now) {
    moment = now;
    scene = sceneOf(loaded, moment, scene?.position, { clock, games, settings, bookmarks });
    shown.emit(scene);
  }

  /**
   * Shows the same position again. With no amendments it is only redrawn, as for new settings.
   * @param {Partial<Moment>} [amendments]
   */
  function amend(amendments) {
    if (!scene) return;
    const passed = { reason: undefined, turned: undefined };
    show(scene, { ...moment, ...passed, cause: "redraw", ...amendments });
  }

  /**
   * @param {LoadedGame} loaded
   * @param {number} step
   * @returns {Game}
   */
  function movedTo(loaded, step) {
    const moves = movesAt(loaded.game, step);
    const playedAt = Math.max(clock.now(), 1);
    const game = { ...loaded.game, step, moves, playedAt, change: changes.next() };
    const { step: lastStep, sorted, restarts } = endingOf(loaded);
    if (step !== lastStep) return game;
    const full_piles = fullPilesOf(positionOf(loaded, step));
    return { ...game, ended: true, sorted, restarts, full_piles };
  }

  /** One tap a card is suggested once, to a player who has never tried it. */
  function suggestsOneTap() {
    const isKnown = settings.now().one_tap || "one_tap" in settings.saved().values;
    return !isKnown && records.claimSuggestion();
  }

  /**
   * @param {LoadedGame} was
   * @param {Game} game What it has become.
   * @param {Moment} now
   */
  function saveAndShow(was, game, now) {
    const hasChanged = game.change !== was.game.change;
    const hasJustEnded = game.ended && !was.game.ended;
    const newBest = hasJustEnded && records.add(game, endingOf(was));
    if (hasChanged) unsentMove = game.change;
    games.write(game);
    timelines.save(game.deal, was.timeline);
    // With two tabs on two deals, each reloads to its own.
    tabStore.write("game", keyOf(game));
    show({ ...was, game }, { ...now, newBest, suggestsOneTap: hasJustEnded && suggestsOneTap() });
    if (hasJustEnded) clock.after(SEND_ENDING_AFTER_MS, rounds.refresh);
    else if (hasChanged) rounds.soon();
  }

  /**
   * The one way to put a game on the table. It is bookmarked, and what it displaces is offered.
   * @param {LoadedGame} found
   * @param {object} how
   * @param {number} [how.step] Play begins there at once. Without one, the game waits as it is.
   * @param {Moment["reason"]} [how.reason] Another rule's game, or a reload, displaces nothing.
   * @param {Game} [how.leaving] The game that it displaces, if that is not the one on the screen.
   */
  function lay(found, { step, reason = "choice", leaving = scene?.game }) {
    // Another tab may have played it since it was found.
    const saved = games.read(keyOf(found.game));
    const loaded = saved?.playedAt ? { ...found, game: saved } : found;
    const isPlayed = step !== undefined;
    const game = isPlayed ? movedTo(loaded, step) : loaded.game;
    if (reason === "reload") bookmarks.fillIfFree(game);
    else bookmarks.putInPlay(game, reason === "rule" ? undefined : leaving);
    saveAndShow(loaded, game, {
      reason,
      cause: step === 0 ? "deal" : "lay",
      mode: isPlayed ? "playing" : "waiting",
      replayFirst: reason === "choice" && !isPlayed && isOver(loaded),
    });
  }

  /**
   * @param {number} step
   * @param {Moment["cause"]} cause
   */
  function moveTo(step, cause) {
    if (!scene) return;
    const game = movedTo(scene, step);
    bookmarks.moved(game, step === endingOf(scene).step);
    saveAndShow(scene, game, { cause, mode: "playing" });
  }

  /**
   * Offers a layout that is not on the table, and says why.
   * @param {Game} missed
   * @param {string} message
   */
  function offer(missed, message) {
    if (!scene) return;
    bookmarks.offer(missed, scene.game);
    amend({ cause: "elsewhere" });
    news.emit(message);
  }

  /** Catches up with what another tab, or the server, has made of this game. */
  function follow() {
    const game = scene && games.read(keyOf(scene.game));
    if (!scene || !game) return;
    const was = scene.game;
    scene.game = game;
    if (game.step !== was.step) {
      // A deal that has ended has nothing left to pause.
      const mode = scene.mode === "paused" && isOver(scene) ? "playing" : scene.mode;
      show(scene, { cause: "elsewhere", mode });
      if (game.change === unsentMove) offer(was, "overruled");
    } else if (game.playedAt && !was.playedAt) amend();
    if (!changes.isUnsent(game)) unsentMove = null;
  }

  return { shown, news, scene: () => scene, lay, moveTo, amend, offer, follow };
}
