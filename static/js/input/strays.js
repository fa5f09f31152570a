// Presses that the player cannot have meant, because they came too soon after the last.

/**
 * @typedef {object} Press
 * @property {Point} at
 * @property {number} down When it began, in milliseconds.
 * @property {number} up
 * @property {string} meaning What it would do, such as "move" or "undo".
 * @property {string} [pile] The pile under a finger or a pen.
 * @property {boolean} onResult On one of the buttons that a result brings.
 */

const BOUNCE_MS = 50;
// Too short to have seen what a press brought, and aimed at it.
const GUARD_MS = 350;
const SAME_SPOT_PX = 16;

/**
 * @param {Press} press
 * @param {Press} last The last that counted, so that strays never prolong the guard.
 */
export function isStray(press, last) {
  const gap = press.down - last.up;
  if (gap < BOUNCE_MS && press.pile && press.pile === last.pile) return true;
  if (gap >= GUARD_MS || press.meaning === last.meaning) return false;
  const isSameSpot = Math.hypot(press.at.x - last.at.x, press.at.y - last.at.y) < SAME_SPOT_PX;
  return isSameSpot || (press.onResult && last.meaning === "move");
}
