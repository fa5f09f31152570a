// Draws the lesson's clock: its hands, and the minute counts round its rim. Its radius is 100
// units.

/** @import { Angles, Hand, Time } from "./time.js" */

import { all, byId, setAttributes, svg } from "../common/dom.js";
import { anglesOf, later, NOON, turnBetween } from "./time.js";

const FIVES_RADIUS = 108;
const MARKS_RADIUS = 89;
const FIVES_APPEAR_EVERY_MS = 180;

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {number} angle In degrees, clockwise from twelve.
 * @param {number} radius
 */
export function towards(angle, radius) {
  const radians = (angle * Math.PI) / 180;
  return { x: radius * Math.sin(radians), y: -radius * Math.cos(radians) };
}

/**
 * Converts a point on the screen to an angle, and a distance from the pivot in the face's units.
 * @param {{ x: number, y: number }} point
 */
export function spotOnFace(point) {
  const { x, y, width, height } = byId("face").getBoundingClientRect();
  const [across, down] = [point.x - x - width / 2, point.y - y - height / 2];
  return {
    angle: (Math.atan2(across, -down) * 180) / Math.PI,
    radius: (200 * Math.hypot(across, down)) / width,
  };
}

/** The hands' angles as they are now drawn. */
let drawn = anglesOf(NOON);
let nextFrame = 0;

export const drawnAngles = () => drawn;

/**
 * Draws the hands at these angles, and stops any animation of them.
 * @param {Angles} angles
 */
export function drawHands(angles) {
  cancelAnimationFrame(nextFrame);
  drawn = angles;
  for (const [hand, angle] of Object.entries(angles)) {
    for (const layer of all(`[data-turns=${hand}]`)) layer.style.transform = `rotate(${angle}deg)`;
  }
}

/** @param {Time} time */
export const showHands = (time) => drawHands(anglesOf(time));

/** @param {Hand | null} hand */
export const lightHand = (hand) => setAttributes(byId("face"), { "data-lit": hand });

/**
 * Animates the hands for a given time.
 * @param {number} ms
 * @param {(share: number) => Angles} anglesAt Returns the angles for a fraction of the animation,
 *   from 0 to 1.
 */
function moveHands(ms, anglesAt) {
  const began = performance.now();
  const step = () => {
    const share = Math.min((performance.now() - began) / ms, 1);
    drawHands(anglesAt(share));
    if (share < 1) nextFrame = requestAnimationFrame(step);
  };
  step();
}

/**
 * Animates each hand to its angle by the shorter direction.
 * @param {Angles} to
 * @param {number} ms
 */
export function swingHands(to, ms) {
  if (reducedMotion.matches) return drawHands(to);
  const from = drawn;
  moveHands(ms, (share) => {
    const eased = 1 - (1 - share) ** 3;
    return {
      hour: from.hour + eased * turnBetween(from.hour, to.hour),
      minute: from.minute + eased * turnBetween(from.minute, to.minute),
    };
  });
}

/**
 * Animates the hands through some minutes, as a real clock's hands would move.
 * @param {Time} from
 * @param {number} minutes
 * @param {number} ms
 */
export function runHands(from, minutes, ms) {
  moveHands(ms, (share) => anglesOf(later(from, share * minutes)));
}

/**
 * Shows the minutes being counted round the rim, in fives and then in ones.
 * @param {number | null} minute The minute to count up to, or null to clear the counts.
 */
export function countRoundRim(minute) {
  const counts = [];
  for (let count = 0; minute !== null && count <= minute; count++) {
    if (count % 5 === 0) counts.push(drawFive(count));
    else if (count > minute - (minute % 5)) counts.push(drawOne(count));
  }
  for (const [index, count] of counts.entries()) {
    count.style.animationDelay = `${index * FIVES_APPEAR_EVERY_MS}ms`;
  }
  // The counts overlap the piles, so fade the piles, whose ranks could be mistaken for counts.
  byId("piles").classList.toggle("faded", counts.length > 0);
  byId("fives").replaceChildren(...counts);
}

/** @param {number} minute */
function drawFive(minute) {
  const { x, y } = towards(6 * minute, FIVES_RADIUS);
  const figure = svg("text", { x, y: y + 4.3 }, `${minute}`);
  return svg("g", {}, svg("circle", { cx: x, cy: y, r: 10.5 }), figure);
}

/** @param {number} minute */
function drawOne(minute) {
  const { x, y } = towards(6 * minute, MARKS_RADIUS);
  return svg("circle", { cx: x, cy: y, r: 3.4 });
}

/**
 * Draws a small clock that shows a time. Its radius is 100 units.
 * @param {Time} time
 */
export function smallClock(time) {
  const { hour, minute } = anglesOf(time);
  return svg(
    "g",
    { class: "small-clock" },
    svg("use", { href: "#small-face" }),
    svg("path", { class: "long", d: "M0 0V-74", transform: `rotate(${minute})` }),
    svg("path", { class: "short", d: "M0 0V-48", transform: `rotate(${hour})` }),
    svg("circle", { r: 9 }),
  );
}
