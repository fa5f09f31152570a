// Handles the player's requests for a game: a new deal, a numbered deal, another rule, a replay,
// Carry on, or the previous deal. Each function finds the game, which may need the server, and then
// "lays" it: it calls `session.lay` to put the game on the table.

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
  /**
   * Emitted when the wait for a deal ends, with its outcome.
   * @type {ReturnType<typeof signal<Outcome>>}
   */
  const settled = signal();
  /**
   * The request for a deal that is still loading, or null if there is none.
   * @type {{ cancelMessage: () => void } | null}
   */
  let awaited = null;

  /**
   * The deal and rule in the page's URL. They are remembered so that a retry after a failure opens
   * the same deal.
   * @type {{ deal?: string | null, rule?: Rule }}
   */
  let urlGame = {};

  const chosenRule = () => settings.now().rule;

  /** @param {Outcome} outcome */
  function settle(outcome) {
    awaited?.cancelMessage();
    awaited = null;
    settled.emit(outcome);
    return outcome;
  }

  /**
   * Waits for a deal and lays it, unless the player has cancelled or asked for another meanwhile.
   * If the deal cannot be fetched, emits the notice named by `failureMessage`.
   * @template Found
   * @param {Promise<Found>} finding The search for the deal.
   * @param {(found: Found) => void} lay Puts what was found on the table.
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
    // Start a sync, because a failed sync keeps retrying and reports when the server is back.
    sync.refresh();
    return settle("failed");
  }

  /**
   * Opens a specific deal. By default a new game starts at once, and a game that has been played
   * before waits for Continue, or for Replay if it is at its end.
   * @param {string} deal A deal's number, or its 52 cards.
   * @param {Rule} rule
   * @param {"continue" | "replay"} [intent] Starts play at once, from the saved step or from step
   *   0.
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
   * Changes the rule in Settings, and lays that rule's current game. Nothing else on the page
   * chooses a rule: opening a deal under another rule leaves the setting alone.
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
   * Lays the page's first game: the one that the URL names. If the URL names none, or that deal
   * cannot be fetched, lays the game where the player left off.
   */
  function openPage(link = urlGame) {
    urlGame = link;
    const { deal, rule } = link;
    // A URL that names only a rule selects and saves that rule.
    if (rule && !deal) return chooseRule(rule);
    return whenFound(finder.first(deal, rule), ({ fromUrl, left, today }) => {
      if (fromUrl) return session.lay(fromUrl);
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

  /** Lays a shuffled deal that the server guarantees can be completed under the chosen rule. */
  function sureDeal() {
    const rule = chosenRule();
    return whenFound(timelines.shuffle(rule), (timeline) => {
      const { game } = finder.gameOf(timeline, rule, "picked");
      session.lay({ timeline, game: { ...game, comes_out: true } }, { step: game.step });
    });
  }

  /**
   * Handles Carry on: continues a stopped deal under the next rule, which allows more restarts.
   * @param {LoadedGame} stopped
   */
  function carryOn(stopped) {
    const { carry_on, step } = endingOf(stopped);
    if (!carry_on || stopped.game.step < step) return;
    const finding = finder.named(stopped.game.deal, carry_on, { waitsForServer: true });
    whenFound(finding, ({ game, timeline }) => {
      // Only deals that stopped are carried on, so they are a biased sample under the next rule.
      // Marking the new game as "picked" leaves it out of the comparison with the odds.
      const origin = game.playedAt ? game.origin : "picked";
      session.lay({ timeline, game: { ...game, origin } }, { step: Math.max(game.step, step) });
    });
  }

  /**
   * Lays the game that is being offered: the previous deal, or else one that another device played
   * or overruled.
   * @param {Scene} scene
   */
  function bringBack({ offer }) {
    const game = games.read(offer?.key);
    if (!offer || !game) return;
    whenFound(finder.upToDate(game), (loaded) => {
      // An offer that has `places` is an undo record. Any other is a game from another device.
      if ("places" in offer)
        session.lay(loaded, { undoRecord: offer, step: offer.steps[offer.key] });
      else session.lay(loaded, { step: offer.step });
    });
  }

  /** Stops waiting for a deal. Does nothing if there is no game on the table to return to. */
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
