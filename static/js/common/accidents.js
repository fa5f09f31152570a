// Recognises a press that came too soon after the previous one to have been meant, such as the
// second half of a double tap.

/**
 * What a press would do, as far as is needed to tell whether it was accidental.
 * @typedef {object} Intent
 * @property {unknown} meaning Two presses that would do the same thing have the same value here.
 * @property {boolean} [repeats] The control is meant to be pressed repeatedly, as Undo is.
 * @property {string} [pile] The rank of the pile under a finger. A finger that bounces on a pile
 *   would otherwise make a second move.
 * @property {boolean} [followsMove] The control appears after a move, as the result's buttons do.
 */

/**
 * Where and when a press happened.
 * @typedef {object} Timing
 * @property {{ x: number, y: number }} at Where the pointer is now, or where it lifted.
 * @property {number} down When the press began, in milliseconds.
 * @property {number} up When the press ended, in milliseconds.
 * @property {boolean} [isSingleClick] The browser says that this is not part of a double click.
 */

/** A finger that slides up to this many pixels, or lands this near its last tap, means one spot. */
export const SLIDE = 25;
// A second touch on the same pile within this time is the finger bouncing.
const BOUNCE_MS = 50;
// A press that follows another within this time may be accidental, because nobody can see what the
// first press brought up and aim at it so quickly.
const GUARD_MS = 350;

/**
 * Whether a press should be ignored.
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
