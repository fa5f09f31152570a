// How the hands move: independently in Set the clock, and geared together on the free clock.

/** @import { Angles, Hand } from "./time.js" */

import { anglesOf, later, nearestAngle, settled, timeAt, turnBetween, wrap } from "./time.js";

/**
 * The rules for moving the hands. Each function takes the hands' angles and returns the new ones.
 * @typedef {object} Mechanism
 * @property {number} level The minutes between the times that the lesson uses.
 * @property {Angles} steps How far one press of an arrow key moves each hand.
 * @property {(angles: Angles, hand: Hand, to: number) => Angles} send Moves a hand to a tapped
 *   angle.
 * @property {(angles: Angles, hand: Hand, to: number) => Angles} drag Moves a hand with a finger.
 * @property {(angles: Angles, hand: Hand) => Angles} settle Snaps the hands into place when a drag
 *   ends.
 * @property {(angles: Angles, hand: Hand, by: number) => Angles} step Moves a hand by one arrow
 *   key.
 */

// A tap up to this many degrees before the middle of a numeral still counts as that hour.
const HALF_A_NUMERAL = 8;
// A geared short hand snaps to at least this many minutes, as a finger cannot place it more
// exactly.
const FINEST_BY_SHORT_HAND = 15;

/**
 * Hands like those of a paper clock: each stays where it is put, and neither moves the other. The
 * long hand snaps to a numeral, or to a minute mark at the single-minute level. At the O'clock
 * level the long hand returns to twelve, and the short hand snaps to a numeral.
 * @param {number} level
 * @returns {Mechanism}
 */
export function looseHands(level) {
  const isOClock = level === 60;
  const steps = isOClock ? { hour: 30, minute: 360 } : { hour: 15, minute: level === 1 ? 6 : 30 };

  /** @type {Mechanism["drag"]} */
  const drag = (angles, hand, to) => ({ ...angles, [hand]: wrap(to, 360) });

  /** @param {Angles} angles */
  const settle = ({ hour, minute }) => ({
    hour: isOClock ? nearestAngle(hour, steps.hour) : hour,
    minute: nearestAngle(minute, steps.minute),
  });

  return {
    level,
    steps,
    drag,
    settle,
    send: (angles, hand, to) => settle(drag(angles, hand, to)),
    step: (angles, hand, by) =>
      drag(angles, hand, nearestAngle(angles[hand], steps[hand]) + by * steps[hand]),
  };
}

/**
 * Hands that always show a real time. Dragging either one turns the other, and a tap changes only
 * the hour or only the minutes.
 * @param {number} level
 * @returns {Mechanism}
 */
export function gearedHands(level) {
  return {
    level,
    steps: { hour: 30, minute: 6 * level },
    send(angles, hand, to) {
      const { hour, minute } = timeAt(angles.hour);
      if (hand === "hour") return anglesOf({ hour: timeAt(to + HALF_A_NUMERAL).hour, minute });
      return anglesOf({ hour, minute: nearestAngle(to, 6 * level) / 6 });
    },
    drag(angles, hand, to) {
      if (hand === "hour") return anglesOf(timeAt(to));
      return anglesOf(later(timeAt(angles.hour), turnBetween(angles.minute, to) / 6));
    },
    settle(angles, hand) {
      const minutes = hand === "hour" ? Math.max(level, FINEST_BY_SHORT_HAND) : level;
      return anglesOf(settled(timeAt(angles.hour), minutes));
    },
    step: (angles, hand, by) =>
      anglesOf(later(timeAt(angles.hour), by * (hand === "hour" ? 60 : level))),
  };
}
