// The shape of an arrow between two piles on a small dial. It passes no other pile.

import { hourOf } from "../common/ranks.js";
import { direction, towards } from "../view/table/geometry.js";

export const RING = 100;
export const STOP = 13;
// How far from the centre an arrow turns, by how many hours it spans.
const TURNS_AT = [0, 84, 64, 56, 48, 40, 46];
// An arrow against the clock turns further in, clear of its reverse.
const AGAINST = 14;
const POINTS = 96;

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @type {(hour: number, radius: number) => Point} */
const polar = (hour, radius) => towards((hour * Math.PI) / 6, radius);

/**
 * The two inner points of a cubic curve.
 * @param {string} from
 * @param {string} to
 * @returns {Point[]}
 */
function pulls(from, to) {
  const [a, b] = [hourOf(from), hourOf(to)];
  if (from === to)
    return a ? [polar(a + 1.3, 52), polar(a - 1.3, 52)] : [polar(-1.4, 62), polar(1.4, 62)];
  // Arrows to and from the kings bend opposite ways, so that they do not overlap.
  if (to === "K") return Array(2).fill(polar(a + 0.25, RING / 2));
  if (from === "K") return Array(2).fill(polar(b - 0.25, RING / 2));
  const clockwise = (b - a + 12) % 12;
  // The shorter way round, which is negative if it is against the clock.
  const hours = clockwise > 6 ? clockwise - 12 : clockwise;
  const turn = polar(a + hours / 2, TURNS_AT[Math.abs(hours)] - (hours < 0 ? AGAINST : 0));
  const [start, end] = [direction(from, RING), direction(to, RING)];
  // The control point of the parabola through the turn, as a cubic's pair.
  const pull = { x: 2 * turn.x - (start.x + end.x) / 2, y: 2 * turn.y - (start.y + end.y) / 2 };
  return [start, end].map(({ x, y }) => ({ x: (x + 2 * pull.x) / 3, y: (y + 2 * pull.y) / 3 }));
}

/**
 * Points along the arrow, from one pile's edge to the other's.
 * @param {string} from
 * @param {string} to
 */
export function arrow(from, to) {
  const ends = [direction(from, RING), direction(to, RING)];
  const curve = [ends[0], ...pulls(from, to), ends[1]];
  const points = Array.from({ length: POINTS + 1 }, (_, index) => {
    const [t, s] = [index / POINTS, 1 - index / POINTS];
    const weights = [s ** 3, 3 * s * s * t, 3 * s * t * t, t ** 3];
    /** @param {"x" | "y"} axis */
    const along = (axis) => weights.reduce((sum, weight, at) => sum + weight * curve[at][axis], 0);
    return { x: along("x"), y: along("y") };
  });
  return points.filter((point) => ends.every((end) => distance(point, end) > STOP + 1.5));
}
