// What a wrong answer shows that the child has mistaken, and the help that it brings.

/** @import { Hand, Time } from "./time.js" */
/** @import { Activity } from "./address.js" */

import { nextHour, numeralOfLongHand } from "./time.js";

/**
 * @typedef {"swapped" | "not_yet" | "numeral" | "hour" | "minutes"} Slip
 *
 * @typedef {object} Help All of it but the slip's name can be seen without reading.
 * @property {Slip} slip
 * @property {Hand} hand The one to look at is lit.
 * @property {boolean} hour The hour's numeral is lit, and its part of the face shaded.
 * @property {boolean} fives The minutes are counted round the rim.
 * @property {boolean} run The hands run to the time from the full hour.
 * @property {boolean} answer The answer itself is lit.
 */

/**
 * @param {Activity} activity
 * @param {Time} asked
 * @param {Time} given It is wrong.
 * @returns {Slip}
 */
export function slipOf(activity, asked, given) {
  if (activity === "find_hour") return "hour";
  if (given.hour === asked.hour) {
    return takesNumeralForMinutes(activity, asked, given) ? "numeral" : "minutes";
  }
  const isHourFromLongHand = given.hour === numeralOfLongHand(asked);
  if (isHourFromLongHand && numeralOfLongHand(given) === asked.hour) return "swapped";
  // So 11:05 for 10:55 is "five to eleven", and no swap.
  if (asked.minute > 0 && given.hour === nextHour(asked)) return "not_yet";
  // A level's few keys may not let a reader give the other half of a swap.
  return isHourFromLongHand && activity === "read_clock" ? "swapped" : "hour";
}

/**
 * Reading 3:25 as 3:05, or setting 3:10 with the long hand on the 10.
 * @param {Activity} activity
 * @param {Time} asked
 * @param {Time} given
 */
function takesNumeralForMinutes(activity, asked, given) {
  const [hands, figures] = activity === "set_clock" ? [given, asked] : [asked, given];
  return hands.minute % 5 === 0 && figures.minute === numeralOfLongHand(hands);
}

/**
 * @param {Activity} activity
 * @param {Time} asked
 * @param {Time[]} tries The wrong answers so far. There is at least one.
 * @returns {Help}
 */
export function helpFor(activity, asked, tries) {
  const given = tries[tries.length - 1];
  const stage = tries.length;
  const isHourWrong = given.hour !== asked.hour;
  const areMinutesWrong = given.minute !== asked.minute;
  return {
    slip: slipOf(activity, asked, given),
    hand: isHourWrong ? "hour" : "minute",
    hour: stage >= 2 && isHourWrong,
    fives: areMinutesWrong && stage >= (isHourWrong ? 3 : 2),
    run: stage === 3,
    answer: stage >= 4,
  };
}
