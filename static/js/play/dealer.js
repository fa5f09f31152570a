// Finding the game to put on the table: a saved one, a spare, or one that the player names.

/** @import { Game, Origin, Rule, Timeline } from "../types.js" */

import { asFailure, fetchTimeline, request, timelineFor } from "../save/api.js";
import * as entries from "../save/entries.js";
import { choose, settings } from "../save/settings.js";
import { fetchShuffled, takeSpare, topUpSpares } from "../save/spares.js";
import { tabsGame } from "../save/store.js";
import { greet, syncSoon } from "../save/sync.js";
import { showNoGame } from "../screen/controls.js";
import { tell } from "../screen/message.js";
import { hasText, t } from "../words.js";
import { isMidDeal } from "./cursor.js";
import { follow, lay, scene } from "./session.js";

// The game plays without the answer, so a slow server is not worth a long wait.
const LOOKUP_PATIENCE_MS = 3000;

/**
 * @param {string | null} name
 * @returns {name is Rule}
 */
export const isRule = (name) => hasText(`rule.${name}`);

export const ruleInPlay = () => scene?.game.entry.rule ?? settings().rule;

/**
 * Lays a game, and makes its rule the chosen one.
 * @type {typeof lay}
 */
export function layUnderItsRule(game, how) {
  if (settings().rule !== game.entry.rule) {
    choose({ rule: game.entry.rule });
    syncSoon();
  }
  lay(game, how);
}

/** Opens the deal that the address names, or else the one that was on the table. */
export async function openPage() {
  const link = new URLSearchParams(location.search);
  const [deal, named] = [link.get("deal"), link.get("rule")];
  const tabs = location.search ? null : entries.savedGame(tabsGame());
  if (tabs) return lay(tabs);

  // With no save here, the server may still have one. If not, a first deal will be wanted.
  if (entries.isTableFree(settings().rule)) {
    await Promise.all([greet().catch(asFailure), deal === null && topUpSpares(1)]);
  }
  const rule = isRule(named) ? named : settings().rule;
  let news = named !== null && !isRule(named) ? t("bad_deal.bad_rule") : "";
  if (deal !== null && !news) {
    try {
      return layUnderItsRule(await findDeal(deal, rule, "picked"), { replayFirst: true });
    } catch (error) {
      news = t(asFailure(error).status === 400 ? "message.bad_link" : "message.needs_server");
    }
  }
  if (!(await openRule(rule))) {
    showNoGame();
    news = t("message.needs_server");
  }
  if (news) tell(news);
}

/**
 * Shows a rule's own layout, or a new one.
 * @param {Rule} rule
 * @returns {Promise<boolean>} False if that needs the server and it does not answer.
 */
export async function openRule(rule) {
  const entry = entries.entryOf(entries.tableOf(rule).current ?? "");
  const timeline = entry && (await timelineFor(entry).catch(nothing));
  const game = timeline ? { entry, timeline } : await shuffled(rule);
  if (game) layUnderItsRule(game);
  return game !== null;
}

/** After the server has spoken: it may have moved this game, or filled an unused table. */
export function followServer() {
  follow();
  if (scene?.game.entry.stamp !== 0) return;
  const { key, rule } = scene.game.entry;
  const game = entries.savedGame(entries.tableOf(rule).current);
  if (game && game.entry.key !== key) lay(game);
}

export async function newDeal() {
  const game = await shuffled(ruleInPlay());
  if (game) lay(game, { play: true });
  else tell(t("message.no_spares"));
}

export function bringBack() {
  const game = entries.savedGame(entries.tableOf(ruleInPlay()).previous);
  if (game) lay(game, { play: true });
}

/** Continues a stopped deal, from the same layout, under the next more lenient rule. */
export function carryOn() {
  if (!scene?.over) return;
  const { timeline } = scene.game;
  const { carry_on, step } = timeline.endings[ruleInPlay()];
  if (!carry_on) return;
  const game = entries.gameFor(timeline, carry_on, "picked");
  // A game that has already been carried further is not wound back.
  const isFurther = isMidDeal(game) && game.entry.step > step;
  layUnderItsRule(game, isFurther ? {} : { play: true, step });
}

/**
 * The player's game for a deal, here or on the server, or else a new one.
 * @param {number | string} deal As typed; the server reads it.
 * @param {Rule} rule
 * @param {Origin} origin
 * @returns {Promise<Game>}
 */
export async function findDeal(deal, rule, origin) {
  const isIt = (/** @type {{ key: string, deal: number | string }} */ entry) =>
    `${entry.deal}` === `${deal}`.replace("#", "") || entry.key.endsWith(`:${deal}`);
  const kept = entries.savedGame(entries.allEntries().find(isIt)?.key);
  const timeline = kept?.timeline ?? (await fetchTimeline(deal));
  const query = `rule=${rule}&deal=${entries.cardsOf(timeline)}`;
  const found = await request("GET", `/games?${query}`, { patienceMs: LOOKUP_PATIENCE_MS }).catch(
    nothing,
  );
  const theirs = found?.games[0];
  return theirs ? entries.adopt(theirs, timeline) : entries.gameFor(timeline, rule, origin);
}

/** @param {Rule} rule */
async function shuffled(rule) {
  /** @type {Timeline | undefined} */
  const timeline = takeSpare() ?? (await fetchShuffled(1).catch(nothing))?.[0];
  return timeline ? entries.gameFor(timeline, rule, "shuffled") : null;
}

/** @param {unknown} error */
function nothing(error) {
  asFailure(error);
  return null;
}
