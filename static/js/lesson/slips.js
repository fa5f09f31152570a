// What a wrong answer shows that the child has mistaken, and the help that it brings.

/** @import { Time } from "./time.js" */
/** @import { Activity } from "./address.js" */

import { nextHour, numeralOfLongHand } from "./time.js";

/**
 * @typedef {"swapped" | "not_yet" | "numeral" | "hour" | "minutes"} Slip
 *
 * @typedef {object} Help
 * @property {Slip} slip
 * @property {boolean} wedge The hour's part of the face is shaded.
 * @property {boolean} fives The minutes are counted round the rim.
 * @property {boolean} run The hands run to the time from the full hour.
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
  const isNextHour = asked.minute > 0 && given.hour === nextHour(asked);
  if (isNextHour && given.minute === asked.minute) return "not_yet";
  if (swapsTheHands(activity, asked, given)) return "swapped";
  return isNextHour ? "not_yet" : "hour";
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
 * The hour has been taken from the long hand's place. In setting, the long hand is also where the
 * short one belongs, which a level's few marks may not allow: then it is no swap.
 * @param {Activity} activity
 * @param {Time} asked
 * @param {Time} given
 */
function swapsTheHands(activity, asked, given) {
  if (given.hour !== numeralOfLongHand(asked)) return false;
  return activity !== "set_clock" || numeralOfLongHand(given) === asked.hour;
}

/**
 * @param {Activity} activity
 * @param {Time} asked
 * @param {Time[]} tries The wrong answers so far. There is at least one.
 * @returns {Help}
 */
export function helpFor(activity, asked, tries) {
  const given = tries[tries.length - 1];
  const isHourWrong = given.hour !== asked.hour;
  const run = tries.length >= 3;
  const isSecond = tries.length === 2;
  return {
    slip: slipOf(activity, asked, given),
    wedge: run || (isSecond && isHourWrong),
    fives: asked.minute > 0 && (run || (isSecond && !isHourWrong)),
    run,
  };
}
