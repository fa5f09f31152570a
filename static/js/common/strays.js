// Presses that the player cannot have meant, because they came too soon after the last.

/**
 * What a press would do.
 * @typedef {object} Aim
 * @property {unknown} meaning Two presses that would do the same have the same.
 * @property {boolean} [repeats] It is meant to be pressed in a run, as a move or Undo is.
 * @property {string} [pile] The pile under it, on which a finger's bounce would be a second move.
 * @property {boolean} [followsMove] A move brings it, so it is unseen just after one, anywhere.
 */

/**
 * @typedef {object} Timing
 * @property {{ x: number, y: number }} at
 * @property {number} down When it began, in milliseconds.
 * @property {number} up
 * @property {boolean} [isSingleClick] A mouse says for itself which of its clicks are double.
 */

/** In pixels: how far a finger may slide, or land from where it last did, and mean the same spot. */
export const SLIDE = 25;
const BOUNCE_MS = 50;
// Too short to have seen what a press brought, and aimed at it.
const GUARD_MS = 350;

/**
 * @param {Aim & Timing} press
 * @param {Aim & Timing} last The last that counted, so that strays never prolong the guard.
 */
export function isStray(press, last) {
  const gap = press.down - last.up;
  if (gap >= GUARD_MS) return false;
  const isSameSpot = Math.hypot(press.at.x - last.at.x, press.at.y - last.at.y) <= SLIDE;
  if (press.meaning !== last.meaning) {
    return isSameSpot || Boolean(press.followsMove && last.meaning === "move");
  }
  if (gap < BOUNCE_MS && press.pile && press.pile === last.pile) return true;
  return isSameSpot && !press.repeats && !press.isSingleClick;
}
