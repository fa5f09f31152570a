// What a player can ask to have on the table. Each finds its game, and ends in `session.lay`.

import { ignoreFailure } from "../platform/api.js";
import { signal } from "../platform/signal.js";
import { endingOf } from "./cursor.js";
import { todaysDeal } from "./days.js";

// A shorter wait for a deal goes unnoticed, so no message is shown for it.
const SILENT_WAIT_MS = 200;

/** @typedef {"laid" | "failed" | "cancelled"} Outcome */

/**
 * @param {Needs<
 *   | "time" | "games" | "settings" | "sync"
 *   | "timelines" | "session" | "finder"
 * >} parts
 */
export function createDealer({ time, games, settings, sync, timelines, session, finder }) {
  /** @type {ReturnType<typeof signal<Outcome>>} */
  const settled = signal();
  /**
   * The wait for a deal that is on its way.
   * @type {{ cancelMessage: () => void } | null}
   */
  let awaited = null;

  /**
   * The page's link, which a second try after a failure must open too.
   * @type {{ deal?: string | null, rule?: Rule }}
   */
  let pageLink = {};

  const chosenRule = () => settings.now().rule;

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
   * @returns {Promise<Outcome>}
   */
  async function whenFound(finding, lay, failureMessage = "needs_server") {
    if (awaited) settle("cancelled");
    const wait = {
      cancelMessage: time.after(SILENT_WAIT_MS, () => session.notices.emit("dealing")),
    };
    awaited = wait;
    const found = await finding.catch(ignoreFailure);
    if (awaited !== wait) return "cancelled";
    if (found) {
      lay(found);
      return settle("laid");
    }
    session.notices.emit(failureMessage);
    // The rounds then go on trying, and say when the server is back.
    sync.refresh();
    return settle("failed");
  }

  /**
   * Unless told otherwise, a new game begins at once, and one that has been played waits.
   * @param {string} deal
   * @param {Rule} rule
   * @param {"continue" | "replay"} [intent]
   */
  function open(deal, rule = chosenRule(), intent = undefined) {
    const finding = finder.named(deal, rule, { waitsForServer: intent === "replay" });
    return whenFound(finding, (loaded) => {
      if (intent === "replay" || !loaded.game.playedAt) replay(loaded);
      else session.lay(loaded, { step: intent === "continue" ? loaded.game.step : undefined });
    });
  }

  /** @param {LoadedGame} loaded */
  function replay(loaded) {
    session.lay(loaded, { step: 0 });
  }

  /**
   * The one way in which the chosen rule changes. Its game comes onto the table.
   * @param {Rule} rule
   */
  function chooseRule(rule) {
    /** @param {LoadedGame} loaded */
    function lay(loaded) {
      if (chosenRule() !== rule) settings.choose({ rule });
      session.lay(loaded, { reason: "rule" });
    }
    return whenFound(finder.current(rule), lay, "no_spares");
  }

  /**
   * What the page's address names. Without a link, or if it cannot be had, what the player left.
   */
  function openPage(link = pageLink) {
    pageLink = link;
    const { deal, rule } = link;
    if (rule && !deal) return chooseRule(rule);
    return whenFound(finder.first(deal, rule), ({ linked, left, today }) => {
      if (linked) return session.lay(linked);
      if (left) session.lay(left, { reason: "reload" });
      if (today) session.lay(today, { reason: "follow" });
      if (deal) session.notices.emit("needs_server");
    });
  }

  function newDeal() {
    /** @param {Timeline} timeline */
    function lay(timeline) {
      const loaded = finder.gameOf(timeline, chosenRule(), "shuffled");
      session.lay(loaded, { step: loaded.game.step });
    }
    const spare = timelines.takeSpare();
    if (spare) lay(spare);
    else whenFound(timelines.shuffle(), lay, "no_spares");
  }

  /** A deal that is sure to be complete under the chosen rule. */
  function sureDeal() {
    const rule = chosenRule();
    return whenFound(timelines.shuffle(rule), (timeline) => {
      const { game } = finder.gameOf(timeline, rule, "picked");
      session.lay({ timeline, game: { ...game, comes_out: true } }, { step: game.step });
    });
  }

  /**
   * Goes on with a stopped deal under the next rule.
   * @param {LoadedGame} stopped
   */
  function carryOn(stopped) {
    const { carry_on, step } = endingOf(stopped);
    if (!carry_on || stopped.game.step < step) return;
    const finding = finder.named(stopped.game.deal, carry_on, { waitsForServer: true });
    whenFound(finding, ({ game, timeline }) => {
      // Only deals that stop are carried on, so even a day's is no fair sample under that rule.
      const origin = game.playedAt ? game.origin : "picked";
      session.lay({ timeline, game: { ...game, origin } }, { step: Math.max(game.step, step) });
    });
  }

  /** @param {Scene} scene */
  function bringBack({ offer }) {
    const game = games.read(offer?.key);
    if (!offer || !game) return;
    whenFound(finder.upToDate(game), (loaded) => {
      if ("places" in offer)
        session.lay(loaded, { undoRecord: offer, step: offer.steps[offer.key] });
      else session.lay(loaded, { step: offer.step });
    });
  }

  /** Stops waiting for a deal, unless the table is empty without it. */
  function cancel() {
    if (!awaited || !session.scene()) return;
    session.amend();
    settle("cancelled");
  }

  return {
    settled,
    isAwaiting: () => awaited !== null,
    cancel,
    openPage,
    open,
    openToday: () => open(todaysDeal(time)),
    chooseRule,
    newDeal,
    sureDeal,
    replay,
    carryOn,
    bringBack,
  };
}
