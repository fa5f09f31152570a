// The ways to put another game on the screen, and the wait for it.

/** @import { Rule, Timeline } from "../api" */
/** @import { Clock } from "../platform/clock.js" */
/** @import { Current } from "../sync/server.js" */
/** @import { Games } from "../sync/games.js" */
/** @import { Rounds } from "../sync/rounds.js" */
/** @import { Settings } from "../sync/settings.js" */
/** @import { Finder } from "./finder.js" */
/** @import { Bookmarks } from "./bookmarks.js" */
/** @import { Session } from "./session.js" */
/** @import { Timelines } from "./timelines.js" */

import { unanswered } from "../platform/api.js";
import { signal } from "../platform/signal.js";
import { keyOf } from "../sync/games.js";
import { endingOf } from "./cursor.js";
import { dayOfDeal, dealOfDay } from "./days.js";

// A shorter wait is not worth a word.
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
  /** @type {(() => void) | null} The deal that is on its way. */
  let awaited = null;

  /** Whether the player has made no move and no choice since coming to the page, or back to it. */
  let isIdle = true;
  session.shown.on(({ cause, mode }) => {
    if (mode === "playing" && cause !== "mode" && cause !== "elsewhere") isIdle = false;
  });

  const ruleInPlay = () => session.scene()?.game.rule ?? bookmarks.ruleInPlay();

  /** @param {Outcome} outcome */
  function settle(outcome) {
    awaited?.();
    awaited = null;
    settled.emit(outcome);
    return outcome;
  }

  /**
   * Lays a deal that may take a while to come, unless the player has since thought better of it.
   * @param {() => Promise<() => void>} seek Resolves to the laying.
   */
  async function whenFound(seek, failureMessage = "needs_server") {
    awaited?.();
    const mine = clock.after(UNNOTICED_MS, () => session.news.emit("dealing"));
    awaited = mine;
    const lay = await seek().catch(unanswered);
    if (awaited !== mine) return "cancelled";
    if (lay) lay();
    else {
      session.news.emit(failureMessage);
      // The rounds then go on trying, and say when the server is back.
      rounds.refresh();
    }
    return settle(lay ? "laid" : "failed");
  }

  /** @type {Session["lay"]} */
  function layNamed(layout, how) {
    isIdle = false;
    const { deal, origin } = layout.game;
    const isDaily = origin === "picked" && dayOfDeal(deal, clock.now());
    session.lay(isDaily ? { ...layout, game: { ...layout.game, origin: "daily" } } : layout, how);
  }

  /** @type {Session["lay"]} Its rule becomes the chosen one. */
  function choose(layout, how) {
    layNamed(layout, how);
    if (settings.now().rule !== layout.game.rule) settings.choose({ rule: layout.game.rule });
  }

  /** @param {{ deal?: string | null, rule?: Rule }} link */
  async function seekFirst({ deal, rule }) {
    const answer = finder.askServerIfNew();
    // The answer may hold the player's rule, or their game under the link's.
    if (!deal !== !rule) await answer;
    if (rule && !deal) return seekRule(rule);
    const linked = deal && finder.named(deal, rule ?? bookmarks.ruleInPlay(), { after: answer });
    const named = linked && (await linked.catch(unanswered));
    if (named) return () => choose(named, { replayFirst: true });
    const layout = await finder.leftOff(answer);
    return () => {
      session.lay(layout, { by: "load" });
      if (deal) session.news.emit("needs_server");
    };
  }

  /** @param {Rule} rule */
  async function seekRule(rule) {
    const layout = await finder.current(rule);
    return () => choose(layout, { by: "rule" });
  }

  /**
   * A new game begins at once. One that the player has waits at Continue or Replay.
   * @param {string} deal
   * @param {Rule} rule
   * @param {"continue" | "replay"} [intent]
   */
  const open = (deal, rule, intent) =>
    whenFound(async () => {
      const layout = await finder.named(deal, rule, { toMove: intent === "replay" });
      const { playedAt, step } = layout.game;
      const from = { replay: 0, continue: step, unsaid: playedAt ? undefined : 0 };
      // To stay under the rule in play is no choice of it.
      const lay = rule === ruleInPlay() ? layNamed : choose;
      return () => lay(layout, { playFrom: from[intent ?? "unsaid"], replayFirst: !intent });
    });

  return {
    settled,
    ruleInPlay,
    open,
    openToday: () => open(dealOfDay(new Date(clock.now())), settings.now().rule),
    openRule: (/** @type {Rule} */ rule) => whenFound(() => seekRule(rule), "no_spares"),
    isAwaiting: () => awaited !== null,

    /** Leaves the table as it is. With nothing on it, there is nothing to go back to. */
    cancel() {
      if (!awaited || !session.scene()) return;
      session.amend({});
      settle("cancelled");
    },

    /**
     * Opens the deal that the address names, or else the one that was on the screen.
     * @param {Parameters<typeof seekFirst>[0]} link
     */
    openPage: (link = {}) => whenFound(() => seekFirst(link)),

    newDeal() {
      const { rule } = settings.now();
      const lay = (/** @type {Timeline} */ timeline) => {
        const layout = finder.layoutOf(timeline, rule, "shuffled");
        session.lay(layout, { playFrom: layout.game.step });
      };
      const spare = timelines.takeSpare();
      if (spare) return lay(spare);
      whenFound(async () => lay.bind(null, (await timelines.shuffle(1))[0]), "no_spares");
    },

    dealThatIsComplete: () =>
      whenFound(async () => {
        const { rule } = settings.now();
        const { timeline, game } = finder.layoutOf(
          (await timelines.shuffle(1, rule))[0],
          rule,
          "picked",
        );
        const layout = { timeline, game: { ...game, comes_out: true } };
        return () => session.lay(layout, { playFrom: game.step });
      }),

    /** The same layout under the next more lenient rule, which does not become the chosen one. */
    carryOn() {
      const scene = session.scene();
      if (!scene?.over) return;
      const { carry_on, step } = endingOf(scene);
      if (!carry_on) return;
      timelines.keep(scene.game.deal, scene.timeline);
      whenFound(async () => {
        const layout = await finder.named(scene.game.deal, carry_on, { toMove: true });
        return () => session.lay(layout, { playFrom: Math.max(layout.game.step, step) });
      });
    },

    bringBack() {
      const scene = session.scene();
      const game = games.read(scene?.offer?.key);
      if (!scene?.offer || !game) return;
      const { step, chosen } = scene.offer;
      whenFound(async () => {
        const layout = await finder.saved(game);
        return () => {
          session.lay(layout, { playFrom: step ?? layout.game.step });
          if (game.rule !== scene.game.rule) settings.choose({ rule: chosen });
        };
      });
    },

    /** The player has come back to the page, and may have played in a linked browser meanwhile. */
    catchUp() {
      isIdle = true;
      return rounds.wake();
    },

    /**
     * The server has spoken. It may have moved this game, or know of one that was played since.
     * @param {Current[]} current
     */
    async followServer(current) {
      for (const { game, isNews } of current) {
        if (isNews && isIdle) bookmarks.replace(game);
        else bookmarks.fillIfFree(game);
      }
      const last = current.find(({ isLastPlayed, isNews }) => isLastPlayed && isNews)?.game;
      if (last && isIdle) bookmarks.putInPlay(last.rule);
      session.follow();

      const shown = session.scene()?.game;
      const isUntouched = shown?.playedAt === 0 && shown.origin === "shuffled";
      let wanted = isUntouched ? bookmarks.current(bookmarks.ruleInPlay()) : undefined;
      if (last && isIdle) wanted = last;
      if (!shown || !wanted?.playedAt || keyOf(wanted) === keyOf(shown)) return;
      const layout = await finder.saved(wanted).catch(unanswered);
      const now = session.scene()?.game;
      if (layout && !awaited && now?.change === shown.change && keyOf(now) === keyOf(shown))
        session.lay(layout, { by: isUntouched ? "load" : "choice" });
    },
  };
}
