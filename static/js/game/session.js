// The game on the screen: laying it there, moving it, and saving each change.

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

// An ending is sent at once, but not before the result is on the screen.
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
  /** @type {ReturnType<typeof signal<Scene>>} */
  const shown = signal();
  /**
   * A message that goes with no change, by its name.
   * @type {ReturnType<typeof signal<string>>}
   */
  const notices = signal();
  /**
   * Null until the first deal has arrived.
   * @type {Scene | null}
   */
  let scene = null;
  /** @type {DisplayState} */
  let display;
  /**
   * The number of the change that the last move here made, until the server has it.
   * @type {number | null}
   */
  let unsentMove = null;
  /**
   * What was last offered unasked, and the table's step then. The player may be mid-flow, so it
   * shows for a few steps on.
   * @type {{ offer: Offer, at: number } | null}
   */
  let missed = null;

  /**
   * Another tab may have begun the same cards under their other name.
   * @param {LoadedGame} loaded
   */
  const savedCopyOf = ({ game, timeline }) => games.find(game.rule, game.deal, timeline.cards);

  /** @param {Game} game */
  function offerOn(game) {
    const isNear = missed && Math.abs(game.step - missed.at) <= OFFER_STEPS;
    return bookmarks.undoRecordOf(game) ?? (isNear ? missed?.offer : undefined);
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
   * Shows the same position again. With no amendments it is only redrawn, as for new settings.
   * @param {Partial<DisplayState>} [amendments]
   */
  function amend(amendments) {
    if (!scene) return;
    const passed = { reason: undefined, turned: undefined };
    show(scene, { ...display, ...passed, cause: "redraw", ...amendments });
  }

  /**
   * @param {Game} game
   * @param {number} step
   * @returns {Game}
   */
  function movedTo(game, step) {
    const playedAt = Math.max(time.now(), 1);
    return { ...game, step, moves: movesAt(game, step), playedAt, change: changes.next() };
  }

  /**
   * Moves a game, and notes its result if that ends it.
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
   * Another device may have done better since the records were last seen, so the server is asked
   * for them before it hears of this ending.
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
   * @param {LoadedGame} was
   * @param {Game} game What it has become.
   * @param {DisplayState} now
   */
  function saveAndShow(was, game, now) {
    const loaded = { game, timeline: was.timeline };
    const hasChanged = game.change !== was.game.change;
    const hasJustEnded = game.ended && !was.game.ended;
    const isBestHere = hasJustEnded && records.add(game, endingOf(was));
    const isInDoubt = isBestHere && server.mayBeLinked();
    if (hasChanged) unsentMove = game.change;
    if (now.reason !== "reload" && now.reason !== "follow") bookmarks.setPlayedElsewhere(null);
    games.write(game);
    timelines.save(game.deal, was.timeline);
    // With two tabs on two deals, each reloads to its own. The other lets go of one not yet begun.
    tabStore.write("game", keyOf(game));
    tabStore.write("not-begun", game.playedAt ? null : loaded);
    show(loaded, { newBest: isBestHere && !isInDoubt, ...now });
    if (isInDoubt) confirmBest(loaded);
    if (hasJustEnded) time.after(SEND_ENDING_AFTER_MS, sync.refresh);
    else if (hasChanged) sync.soon();
  }

  /**
   * What a lay would displace. A page that has just opened has on its table what was left there.
   * @returns {OnTable | undefined}
   */
  function onTable() {
    if (scene) return scene;
    const game = games.read(tabStore.read("game")) ?? bookmarks.current(bookmarks.lastRule());
    return game ? { game } : undefined;
  }

  /**
   * The server takes the game that was saved last to be its rule's current one. So a game that the
   * player goes back to is saved again, with no move, if another has been saved since.
   * @param {Game} game
   * @returns {Game}
   */
  function chosenAgain(game) {
    const isOvertaken = game.playedAt > 0 && games.all().some(({ change }) => change > game.change);
    return isOvertaken ? movedTo(game, game.step) : game;
  }

  /**
   * Puts back the bookmarks that a lay changed, and any other game that it moved and that has not
   * been played since.
   * @param {UndoRecord} undoRecord
   * @param {Game} leaving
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
   * The one way to put a game on the table. It is bookmarked, and what it displaces is offered.
   * @param {LoadedGame} found
   * @param {object} [how]
   * @param {number} [how.step] Play begins there at once. Without one, the game waits as it is.
   * @param {DisplayState["reason"]} [how.reason] Another rule's game, or a reload, displaces nothing.
   * @param {UndoRecord} [how.undoRecord] The lay that this one undoes.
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
    missed = null;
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
    // On the result, an offer's button would appear under a finger that is still tapping.
    if (hasEnded) missed = null;
    bookmarks.moved(game, hasEnded);
    saveAndShow(scene, game, { cause, mode: "playing" });
  }

  /**
   * Offers a layout that is not on the table, and says why.
   * @param {Offer} offer
   * @param {string} message
   */
  function offerUnasked(offer, message) {
    if (!scene) return;
    missed = { offer, at: scene.game.step };
    amend();
    notices.emit(message);
  }

  /**
   * Each such game is offered once, and never in place of the way back.
   * @param {Game} game
   */
  function offerFromElsewhere(game) {
    const key = keyOf(game);
    if (!game.step || missed?.offer.key === key || bookmarks.undoRecordOf(scene?.game)) return;
    offerUnasked({ key, isFromElsewhere: true }, "played_elsewhere");
  }

  /** Catches up with what another tab, or the server, has made of this game. */
  function follow() {
    const game = scene && savedCopyOf(scene);
    if (!scene || !game) return;
    const was = scene.game;
    scene.game = game;
    // The same move may have been given a new number.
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
