// Classifies a wrong answer, and chooses the help to give for it.

/** @import { Angles, Hand, Time } from "./time.js" */

import { markHands, ON_NUMERAL } from "./marking.js";
import { anglesOf, degreesApart, nextHour, numeralOfLongHand, turnBetween } from "./time.js";

/**
 * A slip is the kind of a mistake:
 * - `swapped`: each hand was taken for the other.
 * - `not_yet`: the next hour was given, as in 4:45 for 3:45.
 * - `left_behind`: the short hand was left on the hour's numeral after half past.
 * - `numeral`: the long hand's numeral was taken for the minutes, as in 3:05 for 3:25.
 * - `hour`, `minutes`: that part was wrong for some other reason.
 * @typedef {"swapped" | "not_yet" | "left_behind" | "numeral" | "hour" | "minutes"} Slip
 *
 * @typedef {object} Mistake A wrong answer.
 * @property {Slip} slip
 * @property {Record<Hand, boolean>} isRight Whether the hour and the minutes were each right.
 * @property {Time} [given] The answer, if it was given as a time and not by setting the hands.
 *
 * @typedef {object} Help What to show after a wrong answer. Only the slip is explained in words.
 * @property {Slip} slip
 * @property {Time} [given] The last answer, if it was given as a time.
 * @property {Hand} hand The hand to highlight.
 * @property {boolean} hour Whether to highlight the hour's numeral and shade its part of the face.
 * @property {boolean} fives Whether to count the minutes round the rim.
 * @property {boolean} run Whether to run the hands to the time from the full hour.
 * @property {boolean} answer Whether to highlight the answer itself.
 */

/**
 * Marks an answer in Find the hour.
 * @param {Time} asked
 * @param {Time} given
 * @returns {Mistake | null} Null if the answer is right.
 */
export function mistakeInFinding(asked, given) {
  if (given.hour === asked.hour) return null;
  return { slip: "hour", isRight: { hour: false, minute: true }, given };
}

/**
 * Marks an answer in Read the clock.
 * @param {Time} asked
 * @param {Time} given
 * @returns {Mistake | null} Null if the answer is right.
 */
export function mistakeInReading(asked, given) {
  const isRight = { hour: given.hour === asked.hour, minute: given.minute === asked.minute };
  if (isRight.hour && isRight.minute) return null;
  return { slip: slipInReading(asked, given), isRight, given };
}

/**
 * @param {Time} asked
 * @param {Time} given
 * @returns {Slip}
 */
function slipInReading(asked, given) {
  if (given.hour === asked.hour) return isNumeralOf(asked, given.minute) ? "numeral" : "minutes";
  const isHourFromLongHand = given.hour === numeralOfLongHand(asked);
  if (isHourFromLongHand && numeralOfLongHand(given) === asked.hour) return "swapped";
  // This comes first so that 11:05 for 10:55 is taken for "five to eleven", and not for a swap.
  if (asked.minute > 0 && given.hour === nextHour(asked)) return "not_yet";
  // The hour alone is enough to suggest a swap, as the level may have no key for swapped minutes.
  return isHourFromLongHand ? "swapped" : "hour";
}

/**
 * Marks the hands in Set the clock.
 * @param {Time} asked
 * @param {Angles} angles
 * @returns {Mistake | null} Null if the hands are right.
 */
export function mistakeInSetting(asked, angles) {
  const isRight = markHands(asked, angles);
  if (isRight.hour && isRight.minute) return null;
  return { slip: slipInSetting(asked, angles, isRight), isRight };
}

/**
 * @param {Time} asked
 * @param {Angles} angles
 * @param {Mistake["isRight"]} isRight
 * @returns {Slip}
 */
function slipInSetting(asked, angles, isRight) {
  const longHand = { minute: angles.minute / 6 };
  if (isRight.hour) return isNumeralOf(longHand, asked.minute) ? "numeral" : "minutes";
  const pastNumeral = turnBetween(30 * asked.hour, angles.hour);
  if (Math.abs(pastNumeral) <= ON_NUMERAL) return "left_behind";
  const wanted = anglesOf(asked);
  const isEachInTheOthersPlace =
    degreesApart(angles.hour, wanted.minute) < 15 && degreesApart(angles.minute, wanted.hour) < 30;
  if (isEachInTheOthersPlace && !isRight.minute) return "swapped";
  const isAtNextHour = pastNumeral >= 30 - ON_NUMERAL && pastNumeral < 60;
  return asked.minute > 0 && isAtNextHour ? "not_yet" : "hour";
}

/**
 * Whether the long hand points to the numeral with this number. A child who takes the numeral for
 * the minutes reads 3:25 as 3:05, and sets 3:10 with the long hand on the 10.
 * @param {Pick<Time, "minute">} longHand
 * @param {number} number
 */
const isNumeralOf = (longHand, number) =>
  longHand.minute % 5 === 0 && numeralOfLongHand(longHand) === number;

/**
 * Returns the help to show, which gives more away with each wrong answer.
 * @param {Mistake[]} mistakes The wrong answers to one question so far. There is at least one.
 * @returns {Help}
 */
export function helpFor(mistakes) {
  const stage = mistakes.length;
  const { slip, isRight, given } = mistakes[stage - 1];
  return {
    slip,
    given,
    hand: isRight.hour ? "minute" : "hour",
    hour: stage >= 2 && !isRight.hour,
    fives: !isRight.minute && stage >= (isRight.hour ? 2 : 3),
    run: stage === 3,
    answer: stage >= 4,
  };
}
