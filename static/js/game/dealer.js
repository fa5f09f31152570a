// The ways to put another game on the screen, and the wait for it.

/** @import { Rule, Timeline } from "../api" */
/** @import { Clock } from "../platform/clock.js" */
/** @import { Games } from "../sync/games.js" */
/** @import { Rounds } from "../sync/rounds.js" */
/** @import { Current } from "../sync/server.js" */
/** @import { Settings } from "../sync/settings.js" */
/** @import { Bookmarks } from "./bookmarks.js" */
/** @import { LoadedGame } from "./cursor.js" */
/** @import { Finder } from "./finder.js" */
/** @import { Session } from "./session.js" */
/** @import { Timelines } from "./timelines.js" */

import { unanswered } from "../platform/api.js";
import { signal } from "../platform/signal.js";
import { keyOf } from "../sync/games.js";
import { endingOf } from "./cursor.js";
import { dealOfDay } from "./days.js";

// A shorter wait for a deal goes unnoticed, so no message is shown for it.
const UNNOTICED_MS = 200;

/**
 * @typedef {ReturnType<typeof createDealer>} Dealer
 * @typedef {"laid" | "failed" | "cancelled"} Outcome
 * @param {{ clock: Clock, games: Games, bookmarks: Bookmarks, timelines: Timelines, settings: Settings, finder: Finder, rounds: Rounds, session: Session }} parts
 */
export function createDealer(parts) {
  const { clock, games, bookmarks, timelines, settings, finder, rounds, session } = parts;
  /** @type {ReturnType<typeof signal<Outcome>>} */
  const settled = signal();
  /** @type {{ cancelMessage: () => void } | null} The deal that is on its way. */
  let awaited = null;
  /** Whether the player has made no move and no choice since coming to the page, or back to it. */
  let isIdle = true;
  session.shown.on(({ cause, mode }) => {
    if (mode === "playing" && cause !== "redraw" && cause !== "elsewhere") isIdle = false;
  });

  const ruleInPlay = () => session.scene()?.game.rule ?? bookmarks.ruleInPlay();

  /** @param {Outcome} outcome */
  function settle(outcome) {
    awaited?.cancelMessage();
    awaited = null;
    settled.emit(outcome);
    return outcome;
  }

  /**
   * Lays a deal that may take a while to come, unless the player has since asked for another.
   * @template Found
   * @param {Promise<Found>} finding
   * @param {(found: Found) => void} lay
   */
  async function whenFound(finding, lay, failureMessage = "needs_server") {
    // Presses that were kept for an earlier deal are not meant for this one.
    if (awaited) settle("cancelled");
    const thisOne = {
      cancelMessage: clock.after(UNNOTICED_MS, () => session.news.emit("dealing")),
    };
    awaited = thisOne;
    const found = await finding.catch(unanswered);
    if (awaited !== thisOne) return "cancelled";
    if (found) {
      lay(found);
      return settle("laid");
    }
    session.news.emit(failureMessage);
    // The rounds then go on trying, and say when the server is back.
    rounds.refresh();
    return settle("failed");
  }

  /** @param {Rule} rule */
  function chooseRule(rule) {
    isIdle = false;
    if (settings.now().rule !== rule) settings.choose({ rule });
  }

  /** @param {LoadedGame} loaded */
  function switchRule(loaded) {
    session.switchTo(loaded);
    chooseRule(loaded.game.rule);
  }

  /**
   * What the page's address asks for, or else what the player left on the table.
   * @param {{ deal?: string | null, rule?: Rule }} link
   * @returns {Promise<{ loaded: LoadedGame, by: "rule" | "deal" | "bookmark" }>}
   */
  async function findFirst({ deal, rule }) {
    const answer = finder.askServerIfNew();
    // The answer may hold the player's rule, or their game under the link's.
    const linkIsPartial = Boolean(deal) !== Boolean(rule);
    if (linkIsPartial) await answer;
    if (rule && !deal) return { loaded: await finder.current(rule), by: "rule" };
    if (deal) {
      const finding = finder.named(deal, rule ?? bookmarks.ruleInPlay(), { after: answer });
      const loaded = await finding.catch(unanswered);
      if (loaded) return { loaded, by: "deal" };
    }
    return { loaded: await finder.leftOff(answer), by: "bookmark" };
  }

  /**
   * A new game begins at once. An existing one waits, unless `intent` says what to do with it.
   * @param {string} deal
   * @param {Rule} rule
   * @param {"continue" | "replay"} [intent]
   */
  const open = (deal, rule, intent) =>
    whenFound(finder.named(deal, rule, { toMove: intent === "replay" }), (loaded) => {
      const changesRule = rule !== ruleInPlay();
      if (intent === "continue") session.playFrom(loaded, loaded.game.step);
      else if (intent === "replay" || !loaded.game.playedAt) session.playFrom(loaded, 0);
      else session.present(loaded);
      isIdle = false;
      if (changesRule) chooseRule(rule);
    });

  /** @param {Timeline} timeline */
  function playShuffled(timeline) {
    const loaded = finder.withTimeline(timeline, settings.now().rule, "shuffled");
    session.playFrom(loaded, loaded.game.step);
  }

  return {
    settled,
    ruleInPlay,
    open,
    openToday: () => open(dealOfDay(new Date(clock.now())), settings.now().rule),
    openRule: (/** @type {Rule} */ rule) =>
      whenFound(finder.current(rule), switchRule, "no_spares"),
    isAwaiting: () => awaited !== null,

    /** Stops waiting for a deal, unless the table is empty without it. */
    cancel() {
      if (!awaited || !session.scene()) return;
      session.redraw();
      settle("cancelled");
    },

    /** @param {Parameters<typeof findFirst>[0]} link */
    openPage: (link = {}) =>
      whenFound(findFirst(link), ({ loaded, by }) => {
        if (by === "rule") switchRule(loaded);
        else if (by === "deal") {
          session.present(loaded);
          chooseRule(loaded.game.rule);
        } else {
          session.restore(loaded);
          if (link.deal) session.news.emit("needs_server");
        }
      }),

    newDeal() {
      const spare = timelines.takeSpare();
      if (spare) playShuffled(spare);
      else whenFound(timelines.shuffle(1), ([timeline]) => playShuffled(timeline), "no_spares");
    },

    dealThatIsComplete() {
      const { rule } = settings.now();
      return whenFound(timelines.shuffle(1, rule), ([timeline]) => {
        const { game } = finder.withTimeline(timeline, rule, "picked");
        session.playFrom({ timeline, game: { ...game, comes_out: true } }, game.step);
      });
    },

    /** The same layout under the next more lenient rule, which does not become the chosen one. */
    carryOn() {
      const scene = session.scene();
      if (!scene?.over) return;
      const { carry_on, step } = endingOf(scene);
      if (!carry_on) return;
      timelines.keep(scene.game.deal, scene.timeline);
      whenFound(finder.named(scene.game.deal, carry_on, { toMove: true }), (loaded) =>
        session.playFrom(loaded, Math.max(loaded.game.step, step)),
      );
    },

    bringBack() {
      const scene = session.scene();
      const game = games.read(scene?.offer?.key);
      if (!scene?.offer || !game) return;
      const { step, chosen } = scene.offer;
      whenFound(finder.saved(game), (loaded) => {
        session.playFrom(loaded, step ?? loaded.game.step);
        if (game.rule !== scene.game.rule) chooseRule(chosen);
      });
    },

    /** The player has come back to the page, and may have played in a linked browser meanwhile. */
    catchUp() {
      isIdle = true;
      return rounds.wake();
    },

    /**
     * The server has answered. It may have moved this game, or know of one that was played since.
     * @param {Current[]} current
     */
    async followServer(current) {
      for (const { game, changedElsewhere } of current) {
        if (changedElsewhere && isIdle) bookmarks.replace(game);
        else bookmarks.fillIfFree(game);
      }
      const playedSince =
        isIdle && current.find((each) => each.isLastPlayed && each.changedElsewhere)?.game;
      if (playedSince) bookmarks.putInPlay(playedSince.rule);
      session.follow();

      const shown = session.scene()?.game;
      if (!shown) return;
      const isUntouched = shown.playedAt === 0 && shown.origin === "shuffled";
      const wanted = isUntouched ? bookmarks.current(bookmarks.ruleInPlay()) : playedSince || null;
      if (!wanted?.playedAt || keyOf(wanted) === keyOf(shown)) return;
      const loaded = await finder.saved(wanted).catch(unanswered);
      const now = session.scene()?.game ?? shown;
      const hasPlayerActed = awaited || now.change !== shown.change || keyOf(now) !== keyOf(shown);
      if (loaded && !hasPlayerActed) session.takeUp(loaded);
    },
  };
}
