// Pure functions for what a tap, a drag or a key does to the hands. None of them knows which time
// was asked for, so they cannot help the child towards the answer.

/** @import { Angles, Hand, Time } from "./time.js" */
/** @import { Mechanism } from "./mechanisms.js" */

import { anglesOf, degreesApart } from "./time.js";

/**
 * The state of the hands that the child is setting.
 * @typedef {object} Setting
 * @property {Angles} angles Where the hands are.
 * @property {Hand} lit The selected hand, which is highlighted and which a tap moves.
 * @property {boolean} hasLightPassed Whether the selection has stopped switching automatically. It
 *   switches to the other hand after the first placing only.
 *
 * @typedef {object} Spot A point on the face, whose radius is 100.
 * @property {number} angle In degrees, clockwise from twelve.
 * @property {number} radius The distance from the pivot.
 */

// Presses within this distance of the pivot are ignored, as a small movement would spin a hand.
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
 * Selects the wrong hand after a wrong answer. If both are wrong, the short hand is selected, and
 * the selection switches to the long one once the short one is placed.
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
 * Selects a hand. At the O'clock level the long hand has only one place, so the short hand stays
 * selected.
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
 * Returns the state after the selected hand has been placed, leaving the hands at these angles.
 * @param {Setting} setting
 * @param {Angles} angles
 * @param {Mechanism} mechanism
 */
function placed({ lit, hasLightPassed }, angles, mechanism) {
  const other = lit === "hour" ? "minute" : "hour";
  return lighting({ angles, lit, hasLightPassed: true }, hasLightPassed ? lit : other, mechanism);
}

/**
 * Returns the state after a tap, which moves the selected hand to the tapped spot.
 * @param {Setting} setting
 * @param {Spot} spot
 * @param {Mechanism} mechanism
 */
export function tapped(setting, { angle, radius }, mechanism) {
  if (radius < HUB) return setting;
  return placed(setting, mechanism.send(setting.angles, setting.lit, angle), mechanism);
}

/**
 * Returns the state during a drag, which selects the dragged hand and moves it with the finger.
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
 * Returns the state after a drag ends and the hands have snapped into place.
 * @param {Setting} setting The state at the drag's last move.
 * @param {Mechanism} mechanism
 */
export const dropped = (setting, mechanism) =>
  placed(setting, mechanism.settle(setting.angles, setting.lit), mechanism);
