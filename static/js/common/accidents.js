// Recognises a press that came too soon after the previous one to have been meant, such as the
// second half of a double tap.

/**
 * What a press would do.
 * @typedef {object} Intent
 * @property {unknown} meaning Two presses that would do the same thing have the same value here.
 * @property {boolean} [repeats] The control is meant to be pressed repeatedly, as Undo is.
 * @property {string} [pile] The pile under a finger, where a bounce would make a second move.
 * @property {boolean} [followsMove] The control appears after a move, as the result's buttons do.
 */

/**
 * Where and when a press happened.
 * @typedef {object} Timing
 * @property {{ x: number, y: number }} at Where the pointer is now, or where it lifted.
 * @property {number} down When the press began, in milliseconds.
 * @property {number} up When the press ended.
 * @property {boolean} [isSingleClick] The browser says that this is not part of a double click.
 */

/** A finger may slide this many pixels, or land this far from its last tap, and mean one spot. */
export const SLIDE = 25;
const BOUNCE_MS = 50;
// In less time than this, nobody can see what a press brought up and aim at it.
const GUARD_MS = 350;

/**
 * @param {Intent & Timing} press
 * @param {Intent & Timing} last The last press that counted. Ignored presses do not prolong the guard.
 */
export function isAccidental(press, last) {
  const gap = press.down - last.up;
  if (gap >= GUARD_MS) return false;
  const distance = Math.hypot(press.at.x - last.at.x, press.at.y - last.at.y);
  const isSecondOfTwo = distance <= SLIDE && !press.isSingleClick;
  if (press.meaning !== last.meaning) {
    return isSecondOfTwo || Boolean(press.followsMove && last.meaning === "move");
  }
  if (gap < BOUNCE_MS && press.pile && press.pile === last.pile) return true;
  return isSecondOfTwo && !press.repeats;
}
