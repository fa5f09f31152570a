// The clock's face: its hands, and the help that is drawn on it. It is 100 units in radius.

/** @import { Hand, Time } from "./time.js" */

import { all, byId, hide, setAttributes, svg } from "../common/dom.js";
import { anglesOf, later, NOON, turnBetween } from "./time.js";

const FIVES_RADIUS = 101;
const MARKS_RADIUS = 89;
const FIVES_APPEAR_EVERY_MS = 180;

/** @param {Hand} hand */
export const handElement = (hand) => all(`[data-hand="${hand}"]`)[0];

/**
 * @param {number} angle In degrees, clockwise from twelve.
 * @param {number} radius
 */
export function towards(angle, radius) {
  const radians = (angle * Math.PI) / 180;
  return { x: radius * Math.sin(radians), y: -radius * Math.cos(radians) };
}

/**
 * Where a pointer is, as an angle and a distance from the pivot in the face's own units.
 * @param {{ clientX: number, clientY: number }} pointer
 */
export function pointOnFace({ clientX, clientY }) {
  const { x, y, width, height } = byId("face").getBoundingClientRect();
  const [across, down] = [clientX - x - width / 2, clientY - y - height / 2];
  return {
    angle: (Math.atan2(across, -down) * 180) / Math.PI,
    radius: (200 * Math.hypot(across, down)) / width,
  };
}

/** The hands' angles as they are drawn, and the frame that will next move them. */
let drawn = anglesOf(NOON);
let nextFrame = 0;

/** @param {Record<Hand, number>} angles */
function drawHands(angles) {
  drawn = angles;
  setAttributes(handElement("hour"), { transform: `rotate(${angles.hour})` });
  setAttributes(handElement("minute"), { transform: `rotate(${angles.minute})` });
}

/**
 * Any movement that is under way ends.
 * @param {Time} time
 */
export function showHands(time) {
  cancelAnimationFrame(nextFrame);
  drawHands(anglesOf(time));
}

/**
 * @param {number} ms
 * @param {(share: number) => Record<Hand, number>} anglesAt With how much of the way is done.
 */
function moveHands(ms, anglesAt) {
  cancelAnimationFrame(nextFrame);
  const began = performance.now();
  const step = () => {
    const share = Math.min((performance.now() - began) / ms, 1);
    drawHands(anglesAt(share));
    if (share < 1) nextFrame = requestAnimationFrame(step);
  };
  step();
}

/**
 * Each hand swings to a time by its shorter way.
 * @param {Time} time
 * @param {number} ms
 */
export function swingHands(time, ms) {
  const [from, to] = [drawn, anglesOf(time)];
  moveHands(ms, (share) => {
    const eased = 1 - (1 - share) ** 3;
    return {
      hour: from.hour + eased * turnBetween(from.hour, to.hour),
      minute: from.minute + eased * turnBetween(from.minute, to.minute),
    };
  });
}

/**
 * The hands run as a clock's do.
 * @param {Time} from
 * @param {number} minutes
 * @param {number} ms
 */
export function runHands(from, minutes, ms) {
  moveHands(ms, (share) => anglesOf(later(from, share * minutes)));
}

/**
 * Shades the part of the face that the short hand is in for the whole of an hour.
 * @param {number | null} hour
 * @param {boolean} isCentred For finding a numeral, the shade lies to both sides of it.
 */
export function shadeHour(hour, isCentred) {
  hide(byId("wedge"), hour === null);
  if (hour === null) return;
  setAttributes(byId("wedge"), { transform: `rotate(${30 * hour - (isCentred ? 15 : 0)})` });
}

/**
 * Counts round the rim in fives, and then in ones, as far as a minute.
 * @param {number | null} minute
 */
export function countFives(minute) {
  const counts = [];
  for (let count = 0; minute !== null && count <= minute; count++) {
    if (count % 5 === 0) counts.push(drawFive(count));
    else if (count > minute - (minute % 5)) counts.push(drawOne(count));
  }
  for (const [index, count] of counts.entries()) {
    count.style.animationDelay = `${index * FIVES_APPEAR_EVERY_MS}ms`;
  }
  // The counts lie over the piles, whose own figures would be confused with them.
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
 * A small picture of a time, 100 units in radius.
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
