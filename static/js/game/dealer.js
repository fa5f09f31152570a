// Finding the game to put on the screen: a saved one, a spare, or one that the player names.

/** @import { Origin, Rule, Timeline } from "../api" */
/** @import { Clock } from "../platform/clock.js" */
/** @import { Game, Games } from "../sync/games.js" */
/** @import { Rounds } from "../sync/rounds.js" */
/** @import { Server } from "../sync/server.js" */
/** @import { Settings } from "../sync/settings.js" */
/** @import { Layout } from "./cursor.js" */
/** @import { Places } from "./places.js" */
/** @import { Session } from "./session.js" */
/** @import { Timelines } from "./timelines.js" */

import { asFailure } from "../platform/api.js";
import { signal } from "../platform/signal.js";
import { keyOf, nameOf } from "../sync/games.js";
import { endingOf } from "./cursor.js";
import { dayOfDeal } from "./days.js";

// A game plays safely without the server's answer, so that is not worth a long wait.
const ANSWER_PATIENCE_MS = 3000;
// A shorter wait is not worth a word.
const UNNOTICED_MS = 200;

const unanswered = (/** @type {unknown} */ error) => void asFailure(error);

/**
 * @typedef {ReturnType<typeof createDealer>} Dealer
 * @typedef {"laid" | "failed" | "cancelled"} Outcome
 * @param {{ clock: Clock, games: Games, places: Places, timelines: Timelines, settings: Settings, server: Server, rounds: Rounds, session: Session }} parts
 */
export function createDealer(parts) {
  const { clock, games, places, timelines, settings, server, rounds, session } = parts;
  /** @type {ReturnType<typeof signal<Outcome>>} */
  const settled = signal();
  /** @type {(() => void) | null} The deal that is on its way. */
  let awaited = null;

  const ruleInPlay = () => session.scene()?.game.rule ?? places.ruleInPlay();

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
  async function whenFound(seek, excuse = "needs_server") {
    awaited?.();
    const mine = clock.after(UNNOTICED_MS, () => session.news.emit("dealing"));
    awaited = mine;
    const lay = await seek().catch(unanswered);
    if (awaited !== mine) return "cancelled";
    if (lay) lay();
    else {
      session.news.emit(excuse);
      // The rounds then go on trying, and say when the server is back.
      rounds.refresh();
    }
    return settle(lay ? "laid" : "failed");
  }

  /** @type {<T>(answer: Promise<T>) => Promise<T | void>} */
  const ifAnswered = (answer) =>
    Promise.race([
      answer.catch(unanswered),
      new Promise((giveUp) => clock.after(ANSWER_PATIENCE_MS, giveUp)),
    ]);

  /** @type {(timeline: Timeline, rule: Rule, origin: Origin, deal?: string) => Layout} */
  function layoutOf(timeline, rule, origin, deal = nameOf(timeline.deal)) {
    const unbegun = {
      step: 0,
      ended: false,
      sorted: null,
      counter: 0,
      branch: 0,
      comes_out: false,
    };
    return {
      timeline,
      game: games.read(keyOf({ rule, deal })) ?? { rule, deal, origin, ...unbegun },
    };
  }

  /** @param {Game} game */
  const saved = async ({ rule, deal, origin }) =>
    layoutOf(await timelines.obtain(deal), rule, origin, deal);

  /**
   * The player's game for a deal, here or on the server, or else a new one.
   * @param {string} deal
   * @param {Rule} rule
   * @param {boolean} toMove A game that is here waits for the answer only if it is to be moved.
   */
  async function find(deal, rule, toMove) {
    const answer = ifAnswered(server.lookUp({ rule, deal }));
    const timeline = await timelines.obtain(deal);
    const isHere = games.read(keyOf({ rule, deal }))?.counter;
    const theirs = isHere && !toMove ? undefined : (await answer)?.[0];
    return layoutOf(timeline, rule, "picked", isHere ? deal : theirs?.deal);
  }

  /** @param {Rule} rule */
  async function currentOrShuffled(rule) {
    const game = places.current(rule);
    const layout = game && (await saved(game).catch(unanswered));
    return (
      layout ?? layoutOf(timelines.takeSpare() ?? (await timelines.shuffle(1))[0], rule, "shuffled")
    );
  }

  /** @type {Session["lay"]} */
  function layNamed(layout, how) {
    const { deal, origin } = layout.game;
    const isDaily = origin === "picked" && dayOfDeal(deal, clock.now());
    session.lay(isDaily ? { ...layout, game: { ...layout.game, origin: "daily" } } : layout, how);
  }

  /** @type {Session["lay"]} Its rule becomes the chosen one. */
  function choose(layout, how) {
    layNamed(layout, how);
    if (settings.now().rule !== layout.game.rule) settings.choose({ rule: layout.game.rule });
  }

  /** Found before the wait for something else, a game may since have moved. */
  const latest = (/** @type {Layout} */ { timeline, game: { rule, origin, deal } }) =>
    layoutOf(timeline, rule, origin, deal);

  /** @type {(deal: string, rule: Rule | undefined, answer: unknown) => Promise<Layout>} */
  async function linked(deal, rule, answer) {
    if (!rule) await answer;
    const layout = await find(deal, rule ?? places.ruleInPlay(), false);
    await answer;
    return layout;
  }

  /**
   * This tab's game, or else the current one, or else a new one.
   * @param {unknown} answer The server's, which may name a current game.
   */
  async function leftOff(answer) {
    const own = places.inThisTab();
    const layout = await (own && saved(own).catch(unanswered));
    if (layout) return layout;
    // A first deal is asked for beside the answer, to save a round trip.
    const [first] = await Promise.all([currentOrShuffled(places.ruleInPlay()), answer]);
    const rule = places.ruleInPlay();
    return first.game.rule === rule && places.isFree(rule) ? first : currentOrShuffled(rule);
  }

  /** @param {{ deal?: string | null, rule?: Rule }} link */
  async function seekFirst({ deal, rule }) {
    const answer = places.isFree(places.ruleInPlay()) && ifAnswered(server.fetchPlayer());
    if (rule && !deal) {
      await answer;
      return seekRule(rule);
    }
    const named = deal && (await linked(deal, rule, answer).catch(unanswered));
    if (named) return () => choose(latest(named), { replayFirst: true });
    const layout = await leftOff(answer);
    return () => {
      session.lay(latest(layout), { by: "load" });
      if (deal) session.news.emit("needs_server");
    };
  }

  /** @param {Rule} rule */
  async function seekRule(rule) {
    const layout = await currentOrShuffled(rule);
    return () => choose(layout, { by: "rule" });
  }

  return {
    settled,
    ruleInPlay,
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

    /**
     * A new game begins at once. One that the player has waits at Continue or Replay.
     * @param {string} deal
     * @param {Rule} rule
     * @param {"continue" | "replay"} [intent]
     */
    open: (deal, rule, intent) =>
      whenFound(async () => {
        const layout = await find(deal, rule, intent === "replay");
        const { counter, step } = layout.game;
        const from = { replay: 0, continue: step, unsaid: counter ? undefined : 0 };
        // To stay under the rule in play is no choice of it.
        const lay = rule === ruleInPlay() ? layNamed : choose;
        return () => lay(layout, { playFrom: from[intent ?? "unsaid"], replayFirst: !intent });
      }),

    newDeal() {
      const { rule } = settings.now();
      const lay = (/** @type {Timeline} */ timeline) => {
        const layout = layoutOf(timeline, rule, "shuffled");
        session.lay(layout, { playFrom: layout.game.step });
      };
      const spare = timelines.takeSpare();
      if (spare) return lay(spare);
      whenFound(async () => lay.bind(null, (await timelines.shuffle(1))[0]), "no_spares");
    },

    dealThatComesOut: () =>
      whenFound(async () => {
        const { rule } = settings.now();
        const { timeline, game } = layoutOf((await timelines.shuffle(1, rule))[0], rule, "picked");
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
        const layout = await find(scene.game.deal, carry_on, true);
        return () => session.lay(layout, { playFrom: Math.max(layout.game.step, step) });
      });
    },

    bringBack() {
      const scene = session.scene();
      const game = games.read(scene?.offer?.key);
      if (!scene?.offer || !game) return;
      const { step, chosen } = scene.offer;
      whenFound(async () => {
        const layout = await saved(game);
        return () => {
          session.lay(layout, { playFrom: step ?? layout.game.step });
          if (game.rule !== scene.game.rule) settings.choose({ rule: chosen });
        };
      });
    },

    /**
     * The server has spoken. It may have moved this game, or have one in place of an untouched one.
     * @param {Game[]} current
     */
    async followServer(current) {
      current.forEach(places.fillIfFree);
      session.follow();
      const shown = session.scene()?.game;
      const game = places.current(places.ruleInPlay());
      if (!shown || shown.counter || shown.origin !== "shuffled" || !game?.counter) return;
      const layout = await saved(game).catch(unanswered);
      if (layout && !awaited && session.scene()?.game === shown)
        session.lay(layout, { by: "load" });
    },
  };
}
