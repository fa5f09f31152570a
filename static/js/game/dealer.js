// What a player can ask to have on the table. Each finds its game, and ends in `session.lay`.

import { ignoreFailure } from "../platform/api.js";
import { signal } from "../platform/signal.js";
import { endingOf } from "./cursor.js";
import { dealOfDay } from "./days.js";

// A shorter wait for a deal goes unnoticed, so no message is shown for it.
const SILENT_WAIT_MS = 200;

/**
 * @typedef {"laid" | "failed" | "cancelled"} Outcome
 * @param {Core} core
 */
export function createDealer(core) {
  const { clock, games, bookmarks, timelines, settings, finder, rounds, session } = core;
  /** @type {ReturnType<typeof signal<Outcome>>} */
  const settled = signal();
  /** @type {{ cancelMessage: () => void } | null} The deal that is on its way. */
  let awaited = null;

  const ruleInPlay = () => session.scene()?.game.rule ?? bookmarks.ruleInPlay();
  const chosenRule = () => bookmarks.chosenRule(ruleInPlay());

  /** @param {Outcome} outcome */
  function settle(outcome) {
    awaited?.cancelMessage();
    awaited = null;
    settled.emit(outcome);
    return outcome;
  }

  /**
   * Lays a deal that may take a while to come, unless the player has since asked for another.
   * @type {<T>(finding: Promise<T>, lay: (found: T) => void, failure?: string) => Promise<Outcome>}
   */
  async function whenFound(finding, lay, failureMessage = "needs_server") {
    if (awaited) settle("cancelled");
    const wait = { cancelMessage: clock.after(SILENT_WAIT_MS, () => session.news.emit("dealing")) };
    awaited = wait;
    const found = await finding.catch(ignoreFailure);
    if (awaited !== wait) return "cancelled";
    if (found) lay(found);
    else {
      session.news.emit(failureMessage);
      // The rounds then go on trying, and say when the server is back.
      rounds.refresh();
    }
    return settle(found ? "laid" : "failed");
  }

  /** @type {typeof session.lay} For a player who has chosen a rule along with the game. */
  function layAndChoose(loaded, { chosen = loaded.game.rule, ...how }) {
    session.lay(loaded, { ...how, chosen });
    if (settings.now().rule !== chosen) settings.choose({ rule: chosen });
  }

  /** @type {(rule: Rule) => typeof session.lay} To ask for another rule's game chooses that rule. */
  const layUnder = (rule) => (rule === ruleInPlay() ? session.lay : layAndChoose);

  /** @type {(deal: string, rule?: Rule) => Promise<Outcome>} Only a new game begins at once. */
  const open = (deal, rule = chosenRule()) =>
    whenFound(finder.named(deal, rule), (loaded) =>
      layUnder(rule)(loaded, { step: loaded.game.playedAt ? undefined : 0 }),
    );

  /** @param {Timeline} timeline */
  function playShuffled(timeline) {
    const loaded = finder.gameOf(timeline, chosenRule(), "shuffled");
    session.lay(loaded, { step: loaded.game.step });
  }

  /** @typedef {{ deal?: string | null, rule?: Rule, hasWays?: boolean }} Link The page's address. */

  /** @type {(linked: LoadedGame, link: Link) => void} With ways to play, the rule is the tab's alone. */
  function layLinked(linked, { deal, hasWays }) {
    const chosen = hasWays ? chosenRule() : linked.game.rule;
    if (hasWays) settings.useInThisTab({ ...settings.fromLink(), rule: linked.game.rule });
    const lay = hasWays ? session.lay : layAndChoose;
    lay(linked, { reason: deal ? "choice" : "rule", chosen });
  }

  /** @type {(link: Link) => Promise<{ linked?: LoadedGame, left?: LoadedGame }>} */
  async function findFirst({ deal, rule }) {
    const answer = finder.askServerIfNew();
    // The answer may hold the player's rule, or their game under the link's.
    if (Boolean(deal) !== Boolean(rule)) await answer;
    if (rule && !deal) return { linked: await finder.current(rule) };
    const finding = deal ? finder.named(deal, rule ?? bookmarks.ruleInPlay()) : undefined;
    const [linked] = await Promise.all([finding?.catch(ignoreFailure), deal && answer]);
    return linked ? { linked } : { left: await finder.leftOff(answer) };
  }

  return {
    settled,
    ruleInPlay,
    chosenRule,
    open,
    isAwaiting: () => awaited !== null,

    /** Stops waiting for a deal, unless the table is empty without it. */
    cancel() {
      if (!awaited || !session.scene()) return;
      session.amend();
      settle("cancelled");
    },

    /** @param {Link} link Without one, or if it cannot be had, what the player left. */
    openPage: (link = {}) =>
      whenFound(findFirst(link), ({ linked, left }) => {
        if (linked) layLinked(linked, link);
        if (left) session.lay(left, { reason: "reload" });
        if (left && link.deal) session.news.emit("needs_server");
      }),

    openRule: (/** @type {Rule} */ rule) =>
      whenFound(finder.current(rule), (it) => layAndChoose(it, { reason: "rule" }), "no_spares"),

    openToday: () => open(dealOfDay(new Date(clock.now()))),

    /** @type {(deal: string, rule: Rule) => Promise<Outcome>} */
    resume: (deal, rule) =>
      whenFound(finder.named(deal, rule), (it) => layUnder(rule)(it, { step: it.game.step })),

    /** @type {(deal: string, rule: Rule) => Promise<Outcome>} */
    replay: (deal, rule) =>
      whenFound(finder.named(deal, rule, true), (it) => layUnder(rule)(it, { step: 0 })),

    newDeal() {
      const spare = timelines.takeSpare();
      if (spare) playShuffled(spare);
      else whenFound(timelines.shuffle(), playShuffled, "no_spares");
    },

    dealThatIsComplete: () =>
      whenFound(timelines.shuffle(chosenRule()), (timeline) => {
        const { game } = finder.gameOf(timeline, chosenRule(), "picked");
        session.lay({ timeline, game: { ...game, comes_out: true } }, { step: game.step });
      }),

    /** @param {LoadedGame} ended It goes on under the next rule, which is not thereby chosen. */
    carryOn(ended) {
      const { carry_on, step } = endingOf(ended);
      if (!carry_on || ended.game.step < step) return;
      whenFound(finder.named(ended.game.deal, carry_on, true), ({ game, timeline }) => {
        // Only deals that stop are carried on, so even a day's is no fair sample under that rule.
        const origin = game.playedAt ? game.origin : "picked";
        const how = { step: Math.max(game.step, step), chosen: chosenRule() };
        session.lay({ timeline, game: { ...game, origin } }, how);
      });
    },

    /** @param {Scene} scene */
    bringBack({ offer }) {
      const game = games.read(offer?.key);
      if (!offer || !game) return;
      whenFound(finder.saved(game), (loaded) =>
        layUnder(game.rule)(loaded, { step: offer.step ?? loaded.game.step, chosen: offer.chosen }),
      );
    },
  };
}
