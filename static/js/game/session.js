// Owns the game that is on the table (the screen). It saves every change to that game, and emits a
// new scene (see scene.js) for the view to draw.
//
// To "lay" a game is to put it on the table. A lay also updates the bookmark, which names each
// rule's current game, and stores an undo record for the game that it replaced (see bookmarks.js).
// An "offer" is another game that the player can switch to with one button.

/** @import { OnTable, UndoRecord } from "./bookmarks.js" */
/** @import { DisplayState, Offer } from "./scene.js" */

import { ignoreFailure } from "../platform/api.js";
import { signal } from "../platform/signal.js";
import { keyOf } from "../sync/games.js";
import { movesAt } from "../sync/merge.js";
import { isBest } from "../sync/records.js";
import { OFFER_STEPS } from "./bookmarks.js";
import { endingOf, fullPilesOf, isOver, positionOf } from "./cursor.js";
import { sceneOf } from "./scene.js";

// A finished game is sent to the server almost at once. This delay lets the result be drawn first.
const SEND_ENDING_AFTER_MS = 100;

/**
 * @param {Needs<
 *   | "time" | "tabStore" | "changes" | "games" | "settings"
 *   | "records" | "server" | "sync" | "timelines" | "bookmarks"
 * >} parts
 */
export function createSession({
  time,
  tabStore,
  changes,
  games,
  settings,
  records,
  server,
  sync,
  timelines,
  bookmarks,
}) {
  /**
   * Emitted with each new scene.
   * @type {ReturnType<typeof signal<Scene>>}
   */
  const shown = signal();
  /**
   * Emitted with the name of a message for the player that is not part of a scene, such as
   * "overruled".
   * @type {ReturnType<typeof signal<string>>}
   */
  const notices = signal();
  /**
   * What is on the screen, or null until the first deal has loaded.
   * @type {Scene | null}
   */
  let scene = null;
  /** @type {DisplayState} */
  let display;
  /**
   * The change number (see sync/changes.js) of this tab's last move, or null once the server has
   * it. If the step changes but the game keeps this number, the move was "overruled": a merge
   * replaced it with another device's.
   * @type {number | null}
   */
  let unsentMove = null;
  /**
   * The latest offer that another device caused, and the step on the table at that time. The player
   * may be tapping quickly, so the offer stays visible for `OFFER_STEPS` steps.
   * @type {{ offer: Offer, at: number } | null}
   */
  let unaskedOffer = null;

  /**
   * Reads the saved copy of a game. The search includes its cards, because another tab may have
   * saved the same deal under its number where this tab uses its typed cards, or the reverse.
   * @param {LoadedGame} loaded
   */
  const savedCopyOf = ({ game, timeline }) => games.find(game.rule, game.deal, timeline.cards);

  /**
   * Returns the offer to show with a game. The previous deal takes priority over any other.
   * @param {Game} game
   */
  function offerOn(game) {
    const isNear = unaskedOffer && Math.abs(game.step - unaskedOffer.at) <= OFFER_STEPS;
    return bookmarks.undoRecordOf(game) ?? (isNear ? unaskedOffer?.offer : undefined);
  }

  /**
   * @param {LoadedGame} loaded
   * @param {DisplayState} now
   */
  function show(loaded, now) {
    display = now;
    const offer = offerOn(loaded.game);
    scene = { ...sceneOf(loaded, display, scene?.position, { time, games, settings }), offer };
    shown.emit(scene);
  }

  /**
   * Shows the same position again, with changes to its display state. It clears `reason` and
   * `turned` unless they are given. Call it with no argument to redraw.
   * @param {Partial<DisplayState>} [amendments]
   */
  function amend(amendments) {
    if (!scene) return;
    const cleared = { reason: undefined, turned: undefined };
    show(scene, { ...display, ...cleared, cause: "redraw", ...amendments });
  }

  /**
   * Returns a copy of a game at another step, dated now and with a new change number.
   * @param {Game} game
   * @param {number} step
   * @returns {Game}
   */
  function movedTo(game, step) {
    const playedAt = Math.max(time.now(), 1);
    return { ...game, step, moves: movesAt(game, step), playedAt, change: changes.next() };
  }

  /**
   * Like `movedTo`, but also records the result in the game if that step ends the deal.
   * @param {LoadedGame} loaded
   * @param {number} step
   * @returns {Game}
   */
  function playedTo(loaded, step) {
    const game = movedTo(loaded.game, step);
    const { step: lastStep, sorted, restarts } = endingOf(loaded);
    if (step !== lastStep) return game;
    const full_piles = fullPilesOf(positionOf(loaded, step));
    return { ...game, ended: true, sorted, restarts, full_piles };
  }

  /**
   * Marks a result as a new best if the server's records agree. A linked device may have done
   * better since the records were cached. The request is queued ahead of this game's save, so that
   * the records do not yet include this result.
   * @param {LoadedGame} ended
   */
  async function confirmBest(ended) {
    const all = await sync.enqueue(() => server.ask("GET", "/records")).catch(ignoreFailure);
    const isStillShown = scene?.over && keyOf(scene.game) === keyOf(ended.game);
    if (isStillShown && isBest(endingOf(ended), all?.[ended.game.rule].headline)) {
      amend({ newBest: true });
    }
  }

  /**
   * Saves a game in this browser, shows it, and schedules a sync if it has changed.
   * @param {LoadedGame} was The game before the change, with its timeline.
   * @param {Game} game The game after the change.
   * @param {DisplayState} now The display state to show it with.
   */
  function saveAndShow(was, game, now) {
    const loaded = { game, timeline: was.timeline };
    const hasChanged = game.change !== was.game.change;
    const hasJustEnded = game.ended && !was.game.ended;
    const isBestHere = hasJustEnded && records.add(game, endingOf(was));
    const needsConfirming = isBestHere && server.mayBeLinked();
    if (hasChanged) unsentMove = game.change;
    if (now.reason !== "reload" && now.reason !== "follow") bookmarks.setPlayedElsewhere(null);
    games.write(game);
    timelines.save(game.deal, was.timeline);
    // Each tab remembers its own game, so that a reload returns to it. A game that has not been
    // begun is stored in full, because another tab's housekeeping may remove it from local storage.
    tabStore.write("game", keyOf(game));
    tabStore.write("not-begun", game.playedAt ? null : loaded);
    show(loaded, { newBest: isBestHere && !needsConfirming, ...now });
    if (needsConfirming) confirmBest(loaded);
    if (hasJustEnded) time.after(SEND_ENDING_AFTER_MS, sync.refresh);
    else if (hasChanged) sync.soon();
  }

  /**
   * Returns the game that a lay would replace. On a page that has just opened and shows nothing
   * yet, that is the game where the player left off.
   * @returns {OnTable | undefined}
   */
  function onTable() {
    if (scene) return scene;
    const game = games.read(tabStore.read("game")) ?? bookmarks.current(bookmarks.lastRule());
    return game ? { game } : undefined;
  }

  /**
   * The server treats the most recently saved game as its rule's current one. So when the player
   * goes back to a game and another has been saved since, this gives it a new change number and
   * date, without counting a move, so that it is sent again.
   * @param {Game} game
   * @returns {Game}
   */
  function chosenAgain(game) {
    const isOvertaken = game.playedAt > 0 && games.all().some(({ change }) => change > game.change);
    return isOvertaken ? movedTo(game, game.step) : game;
  }

  /**
   * Undoes a lay by restoring the bookmarks and each moved game's step. It skips the returning
   * game, which the caller restores. Apart from `leaving`, it also skips any game past step 0,
   * because the lay put that game at 0 and it has been played since.
   * @param {UndoRecord} undoRecord
   * @param {Game} leaving The game that is being taken off the table.
   */
  function undoLay(undoRecord, leaving) {
    const restored = bookmarks.restore(undoRecord, leaving);
    for (const [key, step] of Object.entries(undoRecord.steps)) {
      const game = games.read(key);
      if (!game || key === undoRecord.key || (game.step > 0 && key !== keyOf(leaving))) continue;
      games.write({ ...game, step, moves: movesAt(game, step), change: changes.next() });
    }
    for (const game of restored.flatMap((rule) => bookmarks.current(rule) ?? [])) {
      if (keyOf(game) !== undoRecord.key) games.write(chosenAgain(game));
    }
    sync.soon();
  }

  /**
   * Puts a game on the table, bookmarks it, and offers the game that it replaces as the previous
   * deal. Every game reaches the table through this function.
   * @param {LoadedGame} found
   * @param {object} [how]
   * @param {number} [how.step] The step at which play starts at once. Without it the game stays at
   *   its saved step, and waits for Start or Continue unless the player is going back to it.
   * @param {DisplayState["reason"]} [how.reason] Why the game is being laid. With "rule" or
   *   "reload", the game that was on the table is not offered.
   * @param {UndoRecord} [how.undoRecord] When the player is going back, the record of the lay to
   *   undo.
   */
  function lay(found, { step, undoRecord, reason = undoRecord ? "back" : "choice" } = {}) {
    // Another tab may have played it since it was found.
    const saved = savedCopyOf(found);
    const loaded = saved?.playedAt ? { ...found, game: saved } : found;
    const table = onTable();
    // This comes first, so that the game which returns to the table is the last to be saved.
    if (undoRecord && table) undoLay(undoRecord, table.game);
    let game = loaded.game;
    if (step !== undefined) game = playedTo(loaded, step);
    else if (undoRecord) game = chosenAgain(game);

    if (undoRecord) bookmarks.moved(game, false);
    else if (reason === "reload") bookmarks.fillIfFree(game);
    else bookmarks.makeCurrent(game, reason === "rule" ? undefined : table);
    if (reason !== "reload") bookmarks.putInPlay(game);

    const isPlaying = step !== undefined || undoRecord !== undefined;
    const isUnderChosenRule = game.rule === settings.now().rule;
    unaskedOffer = null;
    saveAndShow(loaded, game, {
      reason,
      cause: step === 0 ? "deal" : "lay",
      mode: isPlaying ? "playing" : "waiting",
      replayFirst: reason === "choice" && !isPlaying && isOver(loaded),
      changesRule: step === 0 && isUnderChosenRule && table && table.game.rule !== game.rule,
      ...undoRecord?.look,
    });
  }

  /**
   * @param {number} step
   * @param {DisplayState["cause"]} cause
   */
  function moveTo(step, cause) {
    if (!scene) return;
    const game = playedTo(scene, step);
    const hasEnded = step === endingOf(scene).step;
    // Drop the offer when the deal ends, or its button would appear under a finger that is still
    // tapping.
    if (hasEnded) unaskedOffer = null;
    bookmarks.moved(game, hasEnded);
    saveAndShow(scene, game, { cause, mode: "playing" });
  }

  /**
   * Shows an offer that the player did not ask for, with a notice that explains it.
   * @param {Offer} offer
   * @param {string} message The name of the notice.
   */
  function offerUnasked(offer, message) {
    if (!scene) return;
    unaskedOffer = { offer, at: scene.game.step };
    amend();
    notices.emit(message);
  }

  /**
   * Offers a game that another device has played. Does nothing if that game is at step 0 or has
   * just been offered, or if the previous deal is being offered.
   * @param {Game} game
   */
  function offerFromElsewhere(game) {
    const key = keyOf(game);
    if (!game.step || unaskedOffer?.offer.key === key || bookmarks.undoRecordOf(scene?.game))
      return;
    offerUnasked({ key, isFromElsewhere: true }, "played_elsewhere");
  }

  /** Updates the table if another tab, or a merge with the server's copy, has changed its game. */
  function follow() {
    const game = scene && savedCopyOf(scene);
    if (!scene || !game) return;
    const was = scene.game;
    scene.game = game;
    // The unsent move may have been renumbered (see `renumberGames` in sync/server.js).
    if (was.change === unsentMove && game.moves === was.moves) unsentMove = game.change;
    if (game.step !== was.step) {
      // A deal that has ended has nothing left to pause.
      const mode = scene.mode === "paused" && isOver(scene) ? "playing" : scene.mode;
      show(scene, { cause: "elsewhere", mode });
      if (game.change === unsentMove)
        offerUnasked({ key: keyOf(was), step: was.step }, "overruled");
    } else if (game.playedAt && !was.playedAt) amend();
    if (!changes.isUnsent(game)) unsentMove = null;
  }

  return { shown, notices, scene: () => scene, lay, moveTo, amend, offerFromElsewhere, follow };
}
