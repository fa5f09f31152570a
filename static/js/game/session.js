// The game on the screen: laying it there, moving it, and saving each change.

/** @import { Moment } from "./scene.js" */

import { signal } from "../platform/signal.js";
import { keyOf } from "../sync/games.js";
import { movesAt } from "../sync/merge.js";
import { endingOf, isOver } from "./cursor.js";
import { sceneOf } from "./scene.js";

// An ending is sent at once, but not before the result is on the screen.
const SEND_ENDING_AFTER_MS = 100;

/** @param {Core} core */
export function createSession(core) {
  const { clock, store, tabStore, settings, changes, games, records, rounds } = core;
  const { bookmarks, timelines } = core;
  /** @type {ReturnType<typeof signal<Scene>>} */
  const shown = signal();
  /** @type {ReturnType<typeof signal<string>>} The name of a message that no change goes with. */
  const news = signal();
  /** @type {Scene | null} Null until the first deal has arrived. */
  let scene = null;
  /** @type {Moment} */
  let moment;
  /** @type {number | null} The change that the last move here made, until the server has it. */
  let unsentMove = null;

  /** @type {(loaded: LoadedGame, now: Moment) => void} */
  function show(loaded, now) {
    moment = now;
    scene = sceneOf(loaded, moment, scene?.position, core);
    shown.emit(scene);
  }

  /** @param {Partial<Moment>} [amendments] With none, it is drawn afresh, as for new settings. */
  function amend(amendments) {
    if (!scene) return;
    show(scene, {
      ...moment,
      cause: "redraw",
      reason: undefined,
      turned: undefined,
      ...amendments,
    });
  }

  /** @type {(loaded: LoadedGame, step: number) => Game} */
  function movedTo(loaded, step) {
    const { step: lastStep, sorted, restarts } = endingOf(loaded);
    return {
      ...loaded.game,
      ...(step === lastStep && { ended: true, sorted, restarts }),
      step,
      moves: movesAt(loaded.game, step),
      playedAt: Math.max(clock.now(), 1),
      change: changes.next(),
    };
  }

  /** @type {(missed: Game, message: string) => void} Offers a layout that is not on the table. */
  function offer(missed, message) {
    if (!scene) return;
    bookmarks.offer(missed, scene.game);
    amend({ cause: "elsewhere" });
    news.emit(message);
  }

  /** One tap a card is suggested once, to a player who has finished two deals and never tried it. */
  function maySuggest() {
    const isKnown = store.read("suggested") || "one_tap" in settings.saved().values;
    if (isKnown || settings.now().one_tap || records.finished() < 2) return false;
    store.write("suggested", true);
    return true;
  }

  /** @type {(was: LoadedGame, game: Game, now: Moment) => void} */
  function saveAndShow(was, game, now) {
    const hasJustEnded = game.ended && !was.game.ended;
    const newBest = hasJustEnded && records.add(game, endingOf(was));
    if (game.change !== was.game.change) unsentMove = game.change;
    games.write(game);
    timelines.save(game.deal, was.timeline);
    // With two tabs on two deals, each reloads to its own.
    tabStore.write("game", keyOf(game));
    show({ ...was, game }, { ...now, newBest, suggestsOneTap: hasJustEnded && maySuggest() });
    if (hasJustEnded) clock.after(SEND_ENDING_AFTER_MS, rounds.refresh);
    else if (game.change !== was.game.change) rounds.soon();
  }

  return {
    shown,
    news,
    amend,
    offer,
    scene: () => scene,

    /**
     * The one way to put a game on the table. It is bookmarked, and what it displaces is offered back.
     * @param {LoadedGame} found
     * @param {object} how
     * @param {number} [how.step] Play begins there at once. Without one, the game waits as it is.
     * @param {Moment["reason"]} [how.reason] Another rule's game, or a reload, displaces nothing.
     * @param {Rule} [how.chosen] The rule that New deal is to have from now on.
     */
    lay(found, { step, reason = "choice", chosen }) {
      // Another tab may have played it since it was found.
      const saved = games.read(keyOf(found.game));
      const loaded = saved?.playedAt ? { ...found, game: saved } : found;
      const isPlayed = step !== undefined;
      const game = isPlayed ? movedTo(loaded, step) : loaded.game;
      if (reason === "reload") bookmarks.fillIfFree(game);
      else bookmarks.putInPlay(game, reason === "rule" ? undefined : scene?.game, chosen);
      saveAndShow(loaded, game, {
        reason,
        cause: step === 0 ? "deal" : "lay",
        mode: isPlayed ? "playing" : "waiting",
        replayFirst: reason === "choice" && !isPlayed && isOver(loaded),
      });
    },

    /** @type {(step: number, cause: Moment["cause"]) => void} */
    moveTo(step, cause) {
      if (!scene) return;
      const game = movedTo(scene, step);
      bookmarks.moved(game, step === endingOf(scene).step);
      saveAndShow(scene, game, { cause, mode: "playing" });
    },

    /** Catches up with what another tab, or the server, has made of this game. */
    follow() {
      const game = scene && games.read(keyOf(scene.game));
      if (!scene || !game) return;
      const was = scene.game;
      scene.game = game;
      if (game.step !== was.step) show(scene, { cause: "elsewhere", mode: scene.mode });
      else if (game.playedAt && !was.playedAt) amend();
      if (game.step !== was.step && game.change === unsentMove) offer(was, "overruled");
      if (!changes.isUnsent(game)) unsentMove = null;
    },
  };
}
