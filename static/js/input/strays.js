// Presses that the player cannot have meant, because they came too soon after the last.

/**
 * @typedef {object} Press
 * @property {Point} at
 * @property {number} down When it began, in milliseconds.
 * @property {number} up
 * @property {string} meaning What it would do, such as "move" or "undo".
 * @property {string} [pile] The pile under a finger or a pen.
 * @property {boolean} onResult On one of the buttons that a result brings.
 * @property {boolean} onSuggestion On the result's suggestion, where Reveal and Place were.
 */

const BOUNCE_MS = 50;
// Too short to have seen what a press brought, and aimed at it.
const GUARD_MS = 350;
// Longer than the gap between the taps of a player who is in a rhythm.
const RHYTHM_MS = 1000;
const SAME_SPOT_PX = 16;

/**
 * @param {Press} press
 * @param {Press} last The last that counted.
 */
export function isStray(press, last) {
  const gap = press.down - last.up;
  if (gap < BOUNCE_MS && press.pile && press.pile === last.pile) return true;
  if (gap < RHYTHM_MS && press.onSuggestion && last.meaning === "move") return true;
  if (gap >= GUARD_MS || press.meaning === last.meaning) return false;
  const isSameSpot = Math.hypot(press.at.x - last.at.x, press.at.y - last.at.y) < SAME_SPOT_PX;
  return isSameSpot || (press.onResult && last.meaning === "move");
}
