// Where everything stands, in pixels from the centre of the table.

/** @import { Point } from "../types.js" */

const HOURS = "A23456789TJQ";
// Half of a pile's cell and the width of a card, in the units that the templates draw them in.
const CELL = { x: 30, y: 45 };
export const CARD = { width: 100, height: 140, onPile: 0.46, lift: 7.5 };
// The counts' type size in those units, the smallest it may be in pixels, and its least scale.
const COUNTS = { size: 18, smallest: 12.5, least: 0.76 };
const GAP = 2;
// From this size a true circle leaves the cards large enough. Below it the case bulges.
const ROUND_FROM = 520;
const COS_30 = Math.sqrt(3) / 2;

/**
 * @typedef {Point & { scale: number }} Spot Where a card lies, and how large.
 * @typedef {ReturnType<typeof measure>} Geometry
 */

/**
 * A pile's place on a circle of radius 1. The king's is the centre.
 * @param {string} rank
 * @returns {Point}
 */
export function direction(rank) {
  const angle = (hourOf(rank) * Math.PI) / 6;
  return hourOf(rank) ? { x: Math.sin(angle), y: -Math.cos(angle) } : { x: 0, y: 0 };
}

/**
 * From 1 to 12, or 0 for the centre.
 * @param {string} rank
 */
export const hourOf = (rank) => HOURS.indexOf(rank) + 1;

/**
 * @param {number} width
 * @param {number} height
 */
export function measure(width, height) {
  const round = Math.min(width, height) >= ROUND_FROM;
  const stretch = round ? 1 : 1.25;
  const rim = round ? Math.min(width, height) / 56 : Math.min(width, height) > 350 ? 5 : 3;
  const inside = {
    x: Math.min(width, height * stretch) / 2 - rim,
    y: Math.min(height, width * stretch) / 2 - rim,
  };
  const { scale, ring } = round ? roundRing(inside.x) : tightRing(inside);
  const cell = { x: CELL.x * scale, y: CELL.y * scale };

  /** @param {string} rank */
  const pile = (rank) => ({ x: direction(rank).x * ring.x, y: direction(rank).y * ring.y });
  const quarter = [..."QA23"].map(pile).map(({ x, y }) => ({ x: Math.abs(x), y: Math.abs(y) }));
  const nearest = quarter.map(({ x, y }) =>
    Math.hypot(Math.max(x - cell.x, 0), Math.max(y - cell.y, 0)),
  );
  const corners = quarter.map(({ x, y }) => ({ x: x + cell.x, y: y + cell.y }));
  const shape = superellipse(round ? 2 : bulgeAround(corners, inside));

  // The held card fills the room between the centre pile and the piles at one and two o'clock.
  const room = COS_30 * ring.x - 2 * cell.x;
  const headroom = 2 * (COS_30 * ring.y - cell.y);
  const heldScale = Math.min((room - 8 * scale) / CARD.width, headroom / (1.12 * CARD.height));

  return {
    scale,
    rim,
    pile,
    heldScale,
    countScale: Math.min(1, Math.max(COUNTS.least, COUNTS.smallest / (COUNTS.size * scale))),
    dial: Math.min(...nearest) - 3 * scale,
    /** @param {number} outset */
    outline: (outset) => path(shape, inside.x + outset, inside.y + outset),
    /** @type {(rank: string) => Spot} */
    top: (rank) => ({
      x: pile(rank).x,
      y: pile(rank).y - CARD.lift * scale,
      scale: CARD.onPile * scale,
    }),
    /**
     * Away from its destination, so that it never hides the clock's hand.
     * @type {(destination: string) => Spot}
     */
    held: (destination) => ({
      x: (cell.x + room / 2) * (direction(destination).x > 0.1 ? -1 : 1),
      y: 0,
      scale: heldScale,
    }),
  };
}

/**
 * Two and three o'clock are half the ring's height apart, and one o'clock reaches furthest.
 * @param {number} radius
 */
function roundRing(radius) {
  const reach = 4 * (CELL.y + GAP);
  const scale = radius / (Math.hypot(reach / 2 + CELL.x, reach * COS_30 + CELL.y) + GAP);
  return { scale, ring: { x: reach * scale, y: reach * scale } };
}

/**
 * The largest cells that fit: one and two o'clock side by side, two and three one above the other.
 * @param {Point} inside
 */
function tightRing(inside) {
  const [x, y] = [inside.x - 1, inside.y - 1];
  const apart = COS_30 - 0.5;
  const scale = Math.min(
    (apart * x - GAP / 2) / ((2 + apart) * CELL.x),
    (0.5 * y - GAP / 2) / (2.5 * CELL.y),
  );
  return { scale, ring: { x: x - CELL.x * scale, y: y - CELL.y * scale } };
}

/**
 * The roundest superellipse that holds every corner.
 * @param {Point[]} corners
 * @param {Point} inside
 */
function bulgeAround(corners, inside) {
  let power = 2;
  const sticksOut = (/** @type {Point} */ { x, y }) =>
    (x / inside.x) ** power + (y / inside.y) ** power > 1;
  while (power < 4 && corners.some(sticksOut)) power += 0.05;
  return power;
}

/**
 * @param {number} power
 * @returns {Point[]} Points on it, at most 1 from either axis.
 */
function superellipse(power) {
  return Array.from({ length: 180 }, (_, index) => {
    const [x, y] = [Math.cos((index * Math.PI) / 90), Math.sin((index * Math.PI) / 90)];
    const reach = (Math.abs(x) ** power + Math.abs(y) ** power) ** (-1 / power);
    return { x: x * reach, y: y * reach };
  });
}

/**
 * @param {Point[]} shape
 * @param {number} halfWidth
 * @param {number} halfHeight
 */
function path(shape, halfWidth, halfHeight) {
  const corners = shape.map(
    ({ x, y }) => `${(x * halfWidth).toFixed(2)} ${(y * halfHeight).toFixed(2)}`,
  );
  return `M${corners.join("L")}Z`;
}
