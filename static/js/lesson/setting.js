// What a tap, a drag or a key does to the hands. Nothing here knows which time was asked for.

/** @import { Angles, Hand, Time } from "./time.js" */
/** @import { Mechanism } from "./mechanisms.js" */

import { anglesOf, degreesApart } from "./time.js";

/**
 * @typedef {object} Setting
 * @property {Angles} angles Where the hands are.
 * @property {Hand} lit The hand that a tap sends.
 * @property {boolean} hasLightPassed The light passes to the other hand after the first placing only.
 *
 * @typedef {object} Spot A point on the face, whose radius is 100.
 * @property {number} angle In degrees, clockwise from twelve.
 * @property {number} radius
 */

// This near to the pivot, a small slip of the finger would spin a hand.
const HUB = 14;
// How far from a hand a press is still on it.
const REACH = 14;
// The short hand lies on top, so the long one must be this much nearer to get a press.
const OVERLAP = 8;
const LENGTH = { hour: 62, minute: 100 };

/**
 * @param {Time} time
 * @returns {Setting}
 */
export const settingAt = (time) => ({ angles: anglesOf(time), lit: "hour", hasLightPassed: false });

/**
 * After a wrong answer, the hand that is wrong is lit. If both are wrong, the light passes again.
 * @param {Setting} setting
 * @param {Record<Hand, boolean>} isRight
 * @returns {Setting}
 */
export const settingAfterSlip = ({ angles }, isRight) => ({
  angles,
  lit: isRight.hour ? "minute" : "hour",
  hasLightPassed: isRight.hour || isRight.minute,
});

/**
 * The hand that a press is on, if any.
 * @param {Spot} spot
 * @param {Angles} angles
 * @returns {Hand | null}
 */
export function handUnder({ angle, radius }, angles) {
  /** @param {Hand} hand */
  function distanceFrom(hand) {
    const apart = degreesApart(angle, angles[hand]);
    const isBeside = apart < 90 && radius <= LENGTH[hand];
    return isBeside ? radius * Math.sin((apart * Math.PI) / 180) : Infinity;
  }
  if (distanceFrom("hour") < Math.min(REACH, distanceFrom("minute") + OVERLAP)) return "hour";
  return distanceFrom("minute") < REACH ? "minute" : null;
}

/**
 * At the O'clock level the long hand has only one place, so the short hand stays lit.
 * @param {Setting} setting
 * @param {Hand} hand
 * @param {Mechanism} mechanism
 * @returns {Setting}
 */
export const lighting = (setting, hand, { level }) => ({
  ...setting,
  lit: level === 60 ? "hour" : hand,
});

/**
 * The lit hand has been put somewhere, which leaves the hands at these angles.
 * @param {Setting} setting
 * @param {Angles} angles
 * @param {Mechanism} mechanism
 */
function placed({ lit, hasLightPassed }, angles, mechanism) {
  const other = lit === "hour" ? "minute" : "hour";
  return lighting({ angles, lit, hasLightPassed: true }, hasLightPassed ? lit : other, mechanism);
}

/**
 * A tap sends the lit hand.
 * @param {Setting} setting
 * @param {Spot} spot
 * @param {Mechanism} mechanism
 */
export function tapped(setting, { angle, radius }, mechanism) {
  if (radius < HUB) return setting;
  return placed(setting, mechanism.send(setting.angles, setting.lit, angle), mechanism);
}

/**
 * A drag lights the hand that it holds, which follows the finger.
 * @param {Setting} setting
 * @param {Hand} hand
 * @param {Spot} spot
 * @param {Mechanism} mechanism
 * @returns {Setting}
 */
export function dragged(setting, hand, { angle, radius }, mechanism) {
  const angles = radius < HUB ? setting.angles : mechanism.drag(setting.angles, hand, angle);
  return { ...setting, angles, lit: hand };
}

/**
 * @param {Setting} setting As the drag left it.
 * @param {Mechanism} mechanism
 */
export const dropped = (setting, mechanism) =>
  placed(setting, mechanism.settle(setting.angles, setting.lit), mechanism);
