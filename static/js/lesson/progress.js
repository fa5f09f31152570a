// How far this tab has got. It is kept in the tab's history entry, which outlasts a reload, is
// not shared with a new tab, and works where storage is blocked.

/** @import { Deal } from "./deals.js" */

import { ROUND } from "./questions.js";

/**
 * @typedef {object} Progress
 * @property {Deal} deal
 * @property {boolean[]} firstTime For each question done, whether it was right first time.
 * @property {number} round From 0. It is over once all its questions are done.
 * @property {import("./time.js").Time[]} tries The wrong answers to the question that is up.
 */

/**
 * @param {Deal} deal
 * @returns {Progress}
 */
export const atFirstCard = (deal) => ({ deal, firstTime: [], round: 0, tries: [] });

/** @param {Progress} progress */
export const isRoundOver = ({ firstTime, round }) => firstTime.length >= ROUND * (round + 1);

/** @returns {Progress | undefined} */
export const savedProgress = () => history.state?.progress;

/** @param {Progress} progress */
export const saveProgress = (progress) => history.replaceState({ progress }, "");
