// What a tap, a drag or a key does to the hands.
//
// The hands are geared, and one of them is lit: a tap sends that one. Where what a child did could
// be meant two ways, as a numeral and the place just before it can, it is taken the right way.

/** @import { Help } from "./slips.js" */
/** @import { Hand, Time } from "./time.js" */

import { anglesOf, later, minutesBetween, NOON, settled, turnBetween } from "./time.js";

/**
 * @typedef {object} Setting
 * @property {Time} time
 * @property {Hand} lit
 * @property {boolean} hasLightPassed It passes from the first hand placed to the other, once.
 * @property {Time | null} withHourRight The time when the child last had the hour right, if they do.
 *
 * @typedef {object} Task
 * @property {number} level
 * @property {Time} [asked] A clock to turn has none.
 * @property {Help | null} [help] What the face shows of the answer.
 *
 * @typedef {object} Spot On the face, whose radius is 100.
 * @property {number} angle In degrees, clockwise from twelve.
 * @property {number} radius
 *
 * @typedef {object} Drag
 * @property {Hand} hand
 * @property {number} angle The finger's.
 * @property {Time} time Where the gears have got to.
 */

// In degrees: how far out a finger may be, and how near to a numeral a drop or a tap is on it.
const FINGER = 4.5;
const ON_NUMERAL = { drop: 5, tap: 10 };
// Over the pivot, a small slip of the finger would spin a hand.
const HUB = 14;
// How far from a hand a press is on it, and by how much one hand must be the nearer.
const GRIP = 14;
const OVERLAP = 8;
const LENGTH = { hour: 62, minute: 100 };
// From here outwards a tap is on the lit hand's scale, though a hand may lie across it.
const SCALE_FROM = { hour: 44, minute: 62 };

/** @param {Hand} hand */
const otherThan = (hand) => (hand === "hour" ? "minute" : "hour");

/**
 * @param {number} one
 * @param {number} other
 */
const degreesApart = (one, other) => Math.abs(turnBetween(one, other));

/**
 * The hands begin apart, and in another hour than the one that is asked.
 * @param {Time} [asked]
 * @returns {Setting}
 */
export const startingSetting = (asked) => ({
  time: { hour: asked?.hour === 10 ? 2 : 10, minute: 0 },
  lit: "hour",
  hasLightPassed: false,
  withHourRight: null,
});

/**
 * After a wrong answer, the hand that is wrong is lit. If both are, the light passes again.
 * @param {Time} time
 * @param {Time} asked
 * @returns {Setting}
 */
export function settingAfterSlip(time, asked) {
  const isHourRight = time.hour === asked.hour;
  return {
    time,
    lit: isHourRight ? "minute" : "hour",
    hasLightPassed: isHourRight || time.minute === asked.minute,
    withHourRight: isHourRight ? time : null,
  };
}

/**
 * Where an hour's part of the face begins. It is 30° wide, and an o'clock's is centred.
 * @param {Time} time
 */
export const startOfPart = ({ hour, minute }) => 30 * hour - (minute === 0 ? 15 : 0);

/**
 * The hand that a press is on.
 * @param {Spot} spot
 * @param {Time} time
 * @param {Hand} [favoured] The one that it is on where they overlap.
 * @returns {Hand | null}
 */
export function handUnder({ angle, radius }, time, favoured = "hour") {
  /** @param {Hand} hand */
  function distanceFrom(hand) {
    const apart = degreesApart(angle, anglesOf(time)[hand]);
    const isBeside = apart < 90 && radius <= LENGTH[hand];
    return isBeside ? radius * Math.sin((apart * Math.PI) / 180) : Infinity;
  }
  const other = otherThan(favoured);
  const isOnFavoured = distanceFrom(favoured) < Math.min(GRIP, distanceFrom(other) + OVERLAP);
  if (isOnFavoured) return favoured;
  return distanceFrom(other) < GRIP ? other : null;
}

/**
 * At o'clock the long hand has only one place to be, so the light never leaves the short one.
 * @param {Setting} setting
 * @param {Hand} hand
 * @param {Task} task
 * @returns {Setting}
 */
export const lighting = (setting, hand, { level }) => ({
  ...setting,
  lit: level === 60 ? "hour" : hand,
});

/**
 * A hand has been put somewhere, which makes this time.
 * @param {Setting} setting
 * @param {Hand} hand
 * @param {Time} time On one of the level's marks.
 * @param {Task} task
 * @returns {Setting}
 */
export function placed(setting, hand, time, task) {
  const { asked } = task;
  const next = setting.hasLightPassed ? hand : otherThan(hand);
  const lit = { ...lighting(setting, next, task), hasLightPassed: true };
  if (hand === "hour")
    return { ...lit, time, withHourRight: time.hour === asked?.hour ? time : null };
  // The long hand may go to its place either way round, and not undo an hour that was put right.
  const { withHourRight } = setting;
  const isWithinATurn = withHourRight && Math.abs(minutesBetween(withHourRight, time)) < 60;
  return { ...lit, time: isWithinATurn && time.minute === asked?.minute ? asked : time };
}

/**
 * Whether the short hand is put on the asked hour's numeral, or where that time has it.
 * @param {number} angle
 * @param {Time} asked
 * @param {Task["help"]} help If it names the hour, all of the hour's part of the face will do.
 */
function isHoursPlace(angle, asked, help) {
  if (help?.hand === "hour" && degreesApart(angle, startOfPart(asked) + 15) <= 15) return true;
  return [30 * asked.hour, anglesOf(asked).hour].some((it) => degreesApart(angle, it) <= FINGER);
}

/**
 * While the long hand is at twelve, the short one turns the whole clock. Otherwise it keeps the
 * minutes, and goes to its nearest place.
 * @param {Time} time
 * @param {number} angle
 * @param {"tap" | "drop"} how
 * @param {number} level
 * @returns {Time}
 */
function byShortHand(time, angle, how, level) {
  const pointedAt = later(NOON, 2 * angle);
  const numeral = settled(pointedAt, 60).hour;
  const isOnNumeral = degreesApart(angle, 30 * numeral) <= ON_NUMERAL[how];
  if (isOnNumeral && (how === "tap" || time.minute <= 30)) return { ...time, hour: numeral };
  if (time.minute === 0) return settled(pointedAt, level);
  return later(time, 60 * Math.round(turnBetween(anglesOf(time).hour, angle) / 30));
}

/**
 * @param {Setting} setting
 * @param {number} angle
 * @param {"tap" | "drop"} how
 * @param {Task} task
 */
function placeShortHand(setting, angle, how, task) {
  const { level, asked, help } = task;
  const { minute } = setting.time;
  let time = byShortHand(setting.time, angle, how, level);
  if (asked && isHoursPlace(angle, asked, help)) {
    if (minute === asked.minute) time = asked;
    else if (time.hour !== asked.hour) time = { hour: asked.hour, minute: minute || 60 - level };
  }
  return placed(setting, "hour", time, task);
}

/**
 * The nearest of the level's marks. Single minutes are closer together than a finger is exact.
 * @param {Time} time
 * @param {Task} task
 */
function onAMark(time, { level, asked }) {
  const short = asked ? turnBetween(anglesOf(time).minute, anglesOf(asked).minute) : Infinity;
  return settled(Math.abs(short) <= FINGER ? later(time, short / 6) : time, level);
}

/**
 * @param {Setting} setting
 * @param {number} angle
 * @param {Task} task
 */
function sendLitHand(setting, angle, task) {
  if (setting.lit === "hour") return placeShortHand(setting, angle, "tap", task);
  const { minute } = onAMark(later(NOON, angle / 6), task);
  return placed(setting, "minute", { ...setting.time, minute }, task);
}

/**
 * A tap on a hand lights it, and one on a hand's outline sends it. Any other sends the lit hand.
 * @param {Setting} setting
 * @param {Spot} spot
 * @param {Task} task
 * @returns {Setting}
 */
export function tapped(setting, spot, task) {
  const { time, lit } = setting;
  const { asked, help } = task;
  if (spot.radius < HUB) return setting;
  if (asked && help?.answer) {
    const outline = handUnder(spot, asked, time.hour === asked.hour ? "minute" : "hour");
    if (outline) return placed(setting, outline, { ...time, [outline]: asked[outline] }, task);
  }
  const hand = handUnder(spot, time, otherThan(lit));
  if (hand && spot.radius < SCALE_FROM[lit]) return lighting(setting, hand, task);
  const sent = sendLitHand(setting, spot.angle, task);
  // The long hand lies across a numeral. A tap there is for that hour only if it is the asked one.
  const isForLongHand =
    hand === "minute" && lit === "hour" && asked && sent.time.hour !== asked.hour;
  return isForLongHand ? lighting(setting, hand, task) : sent;
}

/**
 * A drag that begins on no hand takes the one that is lit.
 * @param {Setting} setting
 * @param {Spot} spot
 * @returns {Drag}
 */
export function grabbed({ time, lit }, spot) {
  const hand = handUnder(spot, time) ?? lit;
  return { hand, time, angle: anglesOf(time)[hand] };
}

/**
 * @param {Setting} setting As it was before the drag.
 * @param {Drag} drag
 * @param {Spot} spot
 * @returns {Drag}
 */
export function dragged(setting, drag, { angle, radius }) {
  if (radius < HUB) return drag;
  const { hand, time } = drag;
  if (hand === "minute")
    return { hand, angle, time: later(time, turnBetween(drag.angle, angle) / 6) };
  return { hand, angle, time: setting.time.minute === 0 ? later(NOON, 2 * angle) : time };
}

/**
 * The hand that is held stays under the finger.
 * @param {Drag} drag
 */
export const anglesDuring = ({ hand, angle, time }) => ({ ...anglesOf(time), [hand]: angle });

/**
 * @param {Setting} setting As it was before the drag.
 * @param {Drag} drag
 * @param {Task} task
 * @returns {Setting}
 */
export function dropped(setting, { hand, angle, time }, task) {
  if (hand === "hour") return placeShortHand(setting, angle, "drop", task);
  return placed(setting, "minute", onAMark(time, task), task);
}
