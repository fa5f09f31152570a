// Computes the curved arrows between piles on the map in Details. No arrow crosses a third pile.

import { hourOf } from "../common/ranks.js";
import { direction, towards } from "../view/table/geometry.js";

// In the map's units: the radius of the ring of piles, and the radius of one pile's circle.
export const RING = 100;
export const STOP = 13;
// The distance from the centre to an arrow's midpoint, indexed by how many hours the arrow spans.
const MIDPOINT_RADIUS = [0, 84, 64, 56, 48, 40, 46];
// An anticlockwise arrow bends this much further in, to stay clear of the opposite arrow.
const ANTICLOCKWISE_INSET = 14;
const POINTS = 96;

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @type {(hour: number, radius: number) => Point} */
const polar = (hour, radius) => towards((hour * Math.PI) / 6, radius);

/**
 * Returns the two control points of the cubic Bézier curve between two piles.
 * @param {string} from
 * @param {string} to
 * @returns {Point[]}
 */
function controlPoints(from, to) {
  const [a, b] = [hourOf(from), hourOf(to)];
  if (from === to)
    return a ? [polar(a + 1.3, 52), polar(a - 1.3, 52)] : [polar(-1.4, 62), polar(1.4, 62)];
  // Arrows to and from the kings bend in opposite directions, so that they do not overlap.
  if (to === "K") return Array(2).fill(polar(a + 0.25, RING / 2));
  if (from === "K") return Array(2).fill(polar(b - 0.25, RING / 2));
  const clockwise = (b - a + 12) % 12;
  // The shorter distance round the dial, which is negative if it is anticlockwise.
  const hours = clockwise > 6 ? clockwise - 12 : clockwise;
  const midpoint = polar(
    a + hours / 2,
    MIDPOINT_RADIUS[Math.abs(hours)] - (hours < 0 ? ANTICLOCKWISE_INSET : 0),
  );
  const [start, end] = [direction(from, RING), direction(to, RING)];
  // Find the control point of the quadratic curve through the midpoint, and convert it to cubic.
  const control = {
    x: 2 * midpoint.x - (start.x + end.x) / 2,
    y: 2 * midpoint.y - (start.y + end.y) / 2,
  };
  return [start, end].map(({ x, y }) => ({
    x: (x + 2 * control.x) / 3,
    y: (y + 2 * control.y) / 3,
  }));
}

/**
 * Returns points along an arrow, from the edge of one pile to the edge of the other.
 * @param {string} from
 * @param {string} to
 */
export function arrow(from, to) {
  const ends = [direction(from, RING), direction(to, RING)];
  const curve = [ends[0], ...controlPoints(from, to), ends[1]];
  const points = Array.from({ length: POINTS + 1 }, (_, index) => {
    const [t, s] = [index / POINTS, 1 - index / POINTS];
    const weights = [s ** 3, 3 * s * s * t, 3 * s * t * t, t ** 3];
    /** @param {"x" | "y"} axis */
    const along = (axis) => weights.reduce((sum, weight, at) => sum + weight * curve[at][axis], 0);
    return { x: along("x"), y: along("y") };
  });
  return points.filter((point) => ends.every((end) => distance(point, end) > STOP + 1.5));
}
