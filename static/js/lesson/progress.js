// How far a child has got through a deal.

/** @import { Deal } from "./deals.js" */
/** @import { Entry } from "./entry.js" */
/** @import { Setting } from "./setting.js" */
/** @import { Mistake } from "./slips.js" */

import { ROUND } from "./questions.js";

/**
 * @typedef {object} Progress
 * @property {Deal} deal
 * @property {number} round From 0.
 * @property {number[]} toAsk Of the round's questions, by their places in it. The first is up.
 * @property {(boolean | null)[]} gold Whether each was right first time. Null until it is done.
 * @property {number} answered How many right answers have been given.
 * @property {Mistake[]} tries The wrong answers to the question that is up.
 * @property {Entry} [entry] In Read the clock, once the child has begun on it.
 * @property {Setting} [setting] Likewise in Set the clock.
 * @property {Progress} [wiped] What Start again took away, until a question is done.
 */

const PLACES = Array.from({ length: ROUND }, (_, place) => place);

/**
 * @param {Deal} deal
 * @returns {Progress}
 */
export function atStartOfRound(deal, round = 0, answered = 0) {
  return { deal, round, toAsk: PLACES, gold: PLACES.map(() => null), answered, tries: [] };
}

/**
 * @param {Progress} progress
 * @returns {Progress}
 */
export function afterRightAnswer({ deal, round, toAsk: [done, ...toAsk], gold, answered, tries }) {
  const marked = gold.map((isGold, place) => (place === done ? tries.length === 0 : isGold));
  return { deal, round, toAsk, gold: marked, answered: answered + 1, tries: [] };
}

/** @param {Progress} progress */
export const notGold = ({ gold }) => PLACES.filter((place) => !gold[place]);

/**
 * With over a third of a round not gold, it is better to try those again than to go on.
 * @param {Progress} progress
 */
export const needsAnotherTry = (progress) => notGold(progress).length > ROUND / 3;
