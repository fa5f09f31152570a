// Makes the questions from a deal. A card's rank is the hour, and the level gives the minutes.

/** @import { Time } from "./time.js" */

import { hourOf } from "../common/ranks.js";
import { twoDigits } from "./time.js";

/**
 * @typedef {object} Question
 * @property {string} card
 * @property {Time} time
 */

/** A level is named by the minutes between the times that it asks for, so 15 is quarter hours. */
export const LEVELS = [60, 30, 15, 5, 1];
export const ROUND = 12;
const SHARE_FROM_EARLIER_LEVELS = 1 / 3;

/**
 * @param {number} level
 * @returns {number[]} All the minutes that the level can ask for.
 */
export const minutesOf = (level) => Array.from({ length: 60 / level }, (_, mark) => mark * level);

/**
 * Returns a generator of pseudo-random numbers from 0 to below 1. It is seeded by the cards, so a
 * deal always has the same questions.
 * @param {string[]} route
 */
function chanceFrom(route) {
  let state = 0;
  for (const letter of route.join("")) state = (31 * state + letter.charCodeAt(0)) % 2147483646;
  state += 1;
  // The Lehmer generator, with Park and Miller's multiplier.
  return () => {
    state = (48271 * state) % 2147483647;
    return state / 2147483647;
  };
}

/**
 * Splits a deal into four rounds of twelve questions. Each round takes the deal's next card of
 * every rank, and the kings are left out.
 * @param {string[]} route The deal's 52 cards, in the order that they come up.
 * @param {number} level
 * @returns {Question[][]}
 */
export function roundsOf(route, level) {
  const chance = chanceFrom(route);
  const earlier = minutesOf(LEVELS[LEVELS.indexOf(level) - 1] ?? level);
  const fresh = minutesOf(level).filter((minute) => !earlier.includes(minute));
  /** @type {Question[][]} */
  const rounds = [[], [], [], []];
  for (const card of route.filter((each) => hourOf(each[0]) > 0)) {
    const hour = hourOf(card[0]);
    const pool = chance() < SHARE_FROM_EARLIER_LEVELS || fresh.length === 0 ? earlier : fresh;
    const minute = pool[Math.floor(chance() * pool.length)];
    const round = rounds.find((each) => each.every(({ time }) => time.hour !== hour));
    round?.push({ card, time: { hour, minute } });
  }
  return rounds;
}

/**
 * Returns the time that the hands start at in Set the clock. The hands are apart, and the short one
 * is far from the answer.
 * @param {Time} asked
 * @returns {Time}
 */
export const startingTime = ({ hour }) => ({ hour: hour === 9 || hour === 10 ? 2 : 10, minute: 0 });

/**
 * Returns the labels of the keys. They never depend on the question, so they give nothing away.
 * @param {"hour" | "minute"} part
 * @param {number} level
 */
export function keysFor(part, level) {
  if (part === "hour") return Array.from({ length: 12 }, (_, index) => `${index + 1}`);
  return level === 1 ? [..."1234567890"] : minutesOf(level).map(twoDigits);
}
