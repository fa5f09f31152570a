// Marks an answer in Set the clock: whether the hands show the time that was asked for.

/** @import { Angles, Hand, Time } from "./time.js" */

import { turnBetween } from "./time.js";

// A short hand within this many degrees of a numeral counts as pointing at it.
export const ON_NUMERAL = 8;

/**
 * Returns the range in which the short hand is right, in degrees past the hour's numeral. Up to
 * half past, the hand may be left on the numeral. After that it must have moved on, and it may be
 * only a little beyond its exact position, because the next numeral is near.
 * @param {Time} asked
 */
export function rangeOfShortHand({ minute }) {
  const truePlace = minute / 2;
  if (minute <= 30) return { from: -ON_NUMERAL, to: truePlace + 10 };
  return { from: ON_NUMERAL, to: Math.max(truePlace + 4.5, 25) };
}

/**
 * Whether each hand is right.
 * @param {Time} asked
 * @param {Angles} angles
 * @returns {Record<Hand, boolean>}
 */
export function markHands(asked, angles) {
  const { from, to } = rangeOfShortHand(asked);
  const pastNumeral = turnBetween(30 * asked.hour, angles.hour);
  return {
    hour: from <= pastNumeral && pastNumeral <= to,
    minute: angles.minute === 6 * asked.minute,
  };
}
