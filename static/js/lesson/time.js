// Arithmetic on twelve-hour times and on the angles of a clock's hands.

/**
 * @typedef {object} Time
 * @property {number} hour From 1 to 12.
 * @property {number} minute From 0 to below 60. It has a fraction while a hand is moving.
 *
 * @typedef {"hour" | "minute"} Hand The short hand or the long hand.
 *
 * @typedef {Record<Hand, number>} Angles Each hand's angle, in degrees clockwise from twelve.
 */

const MINUTES_ROUND_THE_FACE = 720;

/** @type {Time} */
export const NOON = { hour: 12, minute: 0 };

/**
 * A remainder that is never negative.
 * @param {number} value
 * @param {number} size
 */
export const wrap = (value, size) => ((value % size) + size) % size;

/** @param {Time} time */
const minutesPastNoon = ({ hour, minute }) => 60 * (hour % 12) + minute;

/**
 * @param {Time} time
 * @param {number} minutes Negative for an earlier time.
 * @returns {Time}
 */
export function later(time, minutes) {
  const total = wrap(minutesPastNoon(time) + minutes, MINUTES_ROUND_THE_FACE);
  return { hour: Math.floor(total / 60) || 12, minute: total % 60 };
}

/** @param {Time} time */
export const nextHour = (time) => later(time, 60).hour;

/** @param {number} minute */
export const twoDigits = (minute) => `${minute}`.padStart(2, "0");

/**
 * Formats a time in digits, such as "3:45".
 * @param {Time} time
 */
export const inFigures = ({ hour, minute }) => `${hour}:${twoDigits(minute)}`;

/**
 * The numeral that the long hand points to, or has last passed.
 * @param {Pick<Time, "minute">} time
 */
export const numeralOfLongHand = ({ minute }) => Math.floor(minute / 5) || 12;

/**
 * @param {Time} time
 * @returns {Angles}
 */
export const anglesOf = (time) => ({ hour: minutesPastNoon(time) / 2, minute: 6 * time.minute });

/**
 * The time at which a real clock's short hand has this angle.
 * @param {number} angle
 */
export const timeAt = (angle) => later(NOON, 2 * angle);

/**
 * Returns the smaller rotation from one angle to another, from -180 to below 180 degrees.
 * @param {number} from
 * @param {number} to
 */
export const turnBetween = (from, to) => wrap(to - from + 180, 360) - 180;

/**
 * @param {number} one
 * @param {number} other
 */
export const degreesApart = (one, other) => Math.abs(turnBetween(one, other));

/**
 * The nearest multiple of a step, from 0 to below 360.
 * @param {number} angle
 * @param {number} step
 */
export const nearestAngle = (angle, step) => wrap(step * Math.round(angle / step), 360);

/**
 * Rounds a time to the nearest one that a level uses.
 * @param {Time} time
 * @param {number} level The minutes between the level's times.
 */
export const settled = ({ hour, minute }, level) =>
  later({ hour, minute: 0 }, level * Math.round(minute / level));

/**
 * Returns the full hour that a demonstration of a time starts from. For an o'clock it is the hour
 * before.
 * @param {Time} time
 */
export const startOfRun = (time) => later(time, -(time.minute || 60));
