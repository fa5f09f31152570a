// The game on the screen, and whether it is being played.

/** @import { Position, Rule, Step } from "../api" */
/** @import { Clock } from "../platform/clock.js" */
/** @import { Changes } from "../sync/changes.js" */
/** @import { Game, Games } from "../sync/games.js" */
/** @import { Records } from "../sync/records.js" */
/** @import { Rounds } from "../sync/rounds.js" */
/** @import { Settings } from "../sync/settings.js" */
/** @import { LoadedGame } from "./cursor.js" */
/** @import { Offer, Bookmarks } from "./bookmarks.js" */
/** @import { Timelines } from "./timelines.js" */

import { signal } from "../platform/signal.js";
import { keyOf } from "../sync/games.js";
import { movesAt } from "../sync/merge.js";
import { endingOf, isOver, placedOnAt, positionOf } from "./cursor.js";
import { dealOfDay } from "./days.js";

// An ending is sent at once, but not before the result is on the screen.
const SETTLE_MS = 100;
// Whoever has this many is no newcomer, so they need not be looked through.
const FEW_GAMES = 20;
/** @type {Moment} */
const WAITING = { cause: "lay", mode: "waiting" };

/**
 * @typedef {object} Moment What holds only until the next change.
 * @property {Step["action"] | "undo" | "put_back" | "deal" | "lay" | "redraw" | "help" | "aim" | "turn_over" | "elsewhere"} cause
 * @property {"waiting" | "playing" | "paused"} mode
 * @property {boolean} [replayFirst] A finished deal has just been opened.
 * @property {boolean} [helped] Under Find the hour, this card's pile has been given away.
 * @property {string} [aim] The pile that the arrow keys have reached.
 * @property {string} [turned] After the deal, the pile whose face-down cards are being looked at.
 * @property {boolean} [newBest]
 *
 * @typedef {object} Derived
 * @property {Position} position
 * @property {Position} before The position before this change.
 * @property {boolean} over Whether the position is the deal's last.
 * @property {string | null} target The held card's pile, unless the player is to find it.
 * @property {boolean} finding Whether the player has yet to find it.
 * @property {string | null} time Under Find the hour, the hour on which a card was just placed.
 * @property {string | null} hands The hour that the clock's hands show, if any.
 * @property {string | null} restartAt The pile that a restart which is due will begin from.
 * @property {boolean} oneTap
 * @property {boolean} firstDeal
 * @property {boolean} offersToday Today's deal is unplayed, and is not this one.
 * @property {Offer} [offer]
 *
 * @typedef {LoadedGame & Moment & Derived} Scene All that the screen shows.
 */

/**
 * @typedef {ReturnType<typeof createSession>} Session
 * @param {{ clock: Clock, changes: Changes, games: Games, bookmarks: Bookmarks, timelines: Timelines, records: Records, settings: Settings, rounds: Rounds }} parts
 */
export function createSession({
  clock,
  changes,
  games,
  bookmarks,
  timelines,
  records,
  settings,
  rounds,
}) {
  /** @type {ReturnType<typeof signal<Scene>>} */
  const shown = signal();
  /** @type {ReturnType<typeof signal<string>>} The name of a message that no change goes with. */
  const news = signal();
  /** @type {Scene | null} */
  let scene = null;
  let firstDeal = false;

  /** @type {(game: Game, rule: Rule) => boolean} The game on the screen, and the chosen rule. */
  function offersToday(game, rule) {
    const today = { rule, deal: dealOfDay(new Date(clock.now())) };
    const kept = games.read(keyOf(today));
    return game.deal !== today.deal && !kept?.step && !kept?.ended;
  }

  /** @type {(loaded: LoadedGame, position: Position, oneTap: boolean) => string | null} */
  function hourJustPlaced(loaded, { step, held }, oneTap) {
    // With One tap the next card is already in hand.
    const pile = placedOnAt(loaded, held && oneTap ? step - 1 : step);
    return pile === "K" ? null : pile;
  }

  /** @type {(loaded: LoadedGame, moment: Moment) => void} */
  function show({ game, timeline }, moment) {
    const loaded = { game, timeline };
    const position = positionOf(loaded);
    const over = isOver(loaded);
    const { find_hour, one_tap, rule } = settings.now();
    const finding = find_hour && position.held !== null && !moment.helped;
    const aim = finding ? moment.aim : undefined;
    const showsTime = find_hour && !moment.helped && !aim;
    const time = showsTime ? hourJustPlaced(loaded, position, one_tap) : null;
    const restartAt =
      position.phase === "restart" ? positionOf(loaded, game.step + 1).source : null;
    const due = finding ? null : (position.destination ?? position.source ?? restartAt);
    scene = {
      ...loaded,
      ...moment,
      position,
      over,
      before: scene?.position ?? position,
      replayFirst: over && moment.replayFirst,
      target: finding ? null : position.destination,
      finding,
      aim,
      time,
      hands: time ?? (due === "K" ? null : due),
      restartAt,
      oneTap: one_tap,
      firstDeal: firstDeal && !game.ended,
      offersToday: offersToday(game, rule),
      offer: bookmarks.offerFor(game),
    };
    shown.emit(scene);
  }

  /** @param {Partial<Moment>} amendments */
  function amend(amendments) {
    if (!scene) return;
    const { mode, replayFirst, helped, aim, newBest } = scene;
    show(scene, { cause: "redraw", mode, replayFirst, helped, aim, newBest, ...amendments });
  }

  /** @type {(loaded: LoadedGame, step: number) => Game} */
  function movedTo(loaded, step) {
    const { game } = loaded;
    const { step: lastStep, sorted, restarts } = endingOf(loaded);
    return {
      ...game,
      ...(step === lastStep && { ended: true, sorted, restarts }),
      step,
      moves: movesAt(game, step),
      playedAt: Math.max(clock.now(), 1),
      change: changes.next(),
    };
  }

  /** @type {(loaded: LoadedGame, game: Game, moment: Moment) => void} */
  function keepAndShow(loaded, game, moment) {
    const { finished, best_sorted } = records.of(game.rule).headline;
    const firstEnd = game.ended && !loaded.game.ended;
    const newBest =
      firstEnd && !game.comes_out && finished > 0 && Number(game.sorted) > best_sorted;
    games.write(game);
    timelines.keep(game.deal, loaded.timeline);
    bookmarks.showInThisTab(game);
    if (firstEnd) records.add(game, endingOf(loaded));
    show({ ...loaded, game }, { ...moment, newBest });
    if (firstEnd) clock.after(SETTLE_MS, rounds.refresh);
    else if (game.change !== loaded.game.change) rounds.soon();
  }

  /** @type {typeof keepAndShow} Puts another game on the screen. */
  function lay(loaded, game, moment) {
    const isOther = (/** @type {Game} */ other) => other.step > 0 && keyOf(other) !== keyOf(game);
    firstDeal = games.count() < FEW_GAMES && !games.all().some(isOther);
    keepAndShow(loaded, game, moment);
  }

  return {
    shown,
    news,
    amend,
    /** Shows the scene afresh, as after a change of settings. */
    redraw: () => amend({}),
    /** Null until the first deal has arrived. */
    scene: () => scene,

    /** @param {LoadedGame} loaded Shown as the page loads, which makes no game current. */
    restore(loaded) {
      bookmarks.fillIfFree(loaded.game);
      lay(loaded, loaded.game, WAITING);
    },

    /** @param {LoadedGame} loaded Another rule's current game. This rule keeps its own. */
    switchTo(loaded) {
      bookmarks.chose(loaded.game);
      lay(loaded, loaded.game, WAITING);
    },

    /** @param {LoadedGame} loaded It waits at Start or Continue or, if it is over, at Replay. */
    present(loaded) {
      bookmarks.chose(loaded.game, scene?.game);
      lay(loaded, loaded.game, { ...WAITING, replayFirst: true });
    },

    /** @param {LoadedGame} loaded As a linked browser left it. */
    takeUp(loaded) {
      bookmarks.chose(loaded.game, scene?.game);
      lay(loaded, loaded.game, WAITING);
    },

    /** @type {(loaded: LoadedGame, step: number) => void} Play begins at once, at that step. */
    playFrom(loaded, step) {
      const game = movedTo(loaded, step);
      bookmarks.chose(game, scene?.game);
      lay(loaded, game, { cause: step === 0 ? "deal" : "lay", mode: "playing" });
    },

    /** @type {(step: number, cause: Moment["cause"]) => void} */
    moveTo(step, cause) {
      if (!scene) return;
      const game = movedTo(scene, step);
      bookmarks.moved(game, step === endingOf(scene).step);
      keepAndShow(scene, game, { cause, mode: "playing" });
    },

    /** Catches up with what another tab, or the server, has made of this game. */
    follow() {
      const game = scene && games.read(keyOf(scene.game));
      if (!scene || !game) return;
      const { mode, replayFirst, game: was } = scene;
      if (game.step !== was.step)
        show({ ...scene, game }, { cause: "elsewhere", mode, replayFirst });
      else {
        scene.game = game;
        if (game.playedAt && !was.playedAt) amend({});
      }
    },
  };
}
