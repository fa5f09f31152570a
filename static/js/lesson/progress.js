// How far a child has got through a deal.

/** @import { Deal } from "./deals.js" */
/** @import { Entry } from "./entry.js" */
/** @import { Setting } from "./setting.js" */
/** @import { Mistake } from "./slips.js" */

import { ROUND } from "./questions.js";

/**
 * @typedef {object} Progress
 * @property {Deal} deal
 * @property {number} round The index of the round, from 0.
 * @property {number[]} toAsk The indexes of the round's remaining questions. The first is the
 *   current one.
 * @property {(boolean | null)[]} gold For each question of the round, whether it was answered right
 *   first time, or null if it has not been answered.
 * @property {number} answered How many right answers have been given.
 * @property {Mistake[]} tries The wrong answers to the current question.
 * @property {Entry} [entry] The answer so far in Read the clock.
 * @property {Setting} [setting] The state of the hands in Set the clock, once the child has moved
 *   them.
 * @property {Progress} [wiped] The progress that Start again discarded. It is kept for undoing that
 *   until the next right answer.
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
 * Whether over a third of the round's questions were missed at first. The child is then invited to
 * try those again before going on.
 * @param {Progress} progress
 */
export const needsAnotherTry = (progress) => notGold(progress).length > ROUND / 3;
