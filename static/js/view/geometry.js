// Where everything stands, in pixels from the centre of the table.

import { RANKS } from "../game/cursor.js";

/**
 * @typedef {{ x: number, y: number }} Point
 * @typedef {Point & { scale: number }} Spot Where a card lies, and how large.
 * @typedef {ReturnType<typeof measure>} Geometry
 *
 * @typedef {object} Units What the templates draw in: see templates/art/units.html.
 * @property {Point} cell Half of a pile's box.
 * @property {Point} card Half of a card.
 * @property {number} on_pile A card's scale on a pile.
 * @property {number} lift How far above the pile's centre it lies.
 * @property {number} count The counts' type size.
 */

// The smallest that the counts may be in pixels, and their least scale on a large pile.
const COUNTS = { smallest: 12.5, least: 0.76 };
const GAP = 2;
// From this size a true circle leaves the cards large enough. Below it the case bulges.
const ROUND_FROM = 520;
const COS_30 = Math.sqrt(3) / 2;

/** From 1 to 12, or 0 for the centre. */
export const hourOf = (/** @type {string} */ rank) => (RANKS.indexOf(rank) + 1) % RANKS.length;

/**
 * A pile's place on a circle. The king's is the centre.
 * @param {string} rank
 * @returns {Point}
 */
export function direction(rank, radius = 1) {
  const angle = (hourOf(rank) * Math.PI) / 6;
  const reach = hourOf(rank) && radius;
  return { x: reach * Math.sin(angle), y: -reach * Math.cos(angle) };
}

/**
 * @param {number} width
 * @param {number} height
 * @param {Units} units
 */
export function measure(width, height, units) {
  const least = Math.min(width, height);
  const round = least >= ROUND_FROM;
  const stretch = round ? 1 : 1.25;
  const rim = round ? least / 56 : least > 350 ? 5 : 3;
  // The felt between the piles and the rim.
  const margin = least > 340 ? least / 55 : 3;
  const inside = {
    x: Math.min(width, height * stretch) / 2 - rim,
    y: Math.min(height, width * stretch) / 2 - rim,
  };
  const room = { x: inside.x - margin, y: inside.y - margin };
  const { scale, ring } = round ? roundRing(room.x, units.cell) : tightRing(room, units.cell);
  const cell = { x: units.cell.x * scale, y: units.cell.y * scale };

  /** @param {string} rank */
  const pile = (rank) => ({ x: direction(rank).x * ring.x, y: direction(rank).y * ring.y });
  const quarter = [..."QA23"].map(pile).map(({ x, y }) => ({ x: Math.abs(x), y: Math.abs(y) }));
  const nearest = quarter.map(({ x, y }) =>
    Math.hypot(Math.max(x - cell.x, 0), Math.max(y - cell.y, 0)),
  );
  const corners = quarter.map(({ x, y }) => ({ x: x + cell.x, y: y + cell.y }));
  const shape = superellipse(
    round ? 2 : bulgeAround(corners, { x: room.x + margin / 2, y: room.y + margin / 2 }),
  );

  // The held card fills the room between the centre pile and the piles at two and four o'clock.
  const beside = COS_30 * ring.x - 2 * cell.x;
  const heldScale = Math.min((beside / 2 - 3 * scale) / units.card.x, 0.84 * scale);

  return {
    scale,
    rim,
    pile,
    countScale: Math.min(1, Math.max(COUNTS.least, COUNTS.smallest / (units.count * scale))),
    dial: Math.min(...nearest) - 3 * scale,
    /** @param {number} outset */
    outline: (outset) => path(shape, inside.x + outset, inside.y + outset),
    /** @type {(rank: string) => Spot} */
    top: (rank) => ({
      ...pile(rank),
      y: pile(rank).y - units.lift * scale,
      scale: units.on_pile * scale,
    }),
    /** @type {Spot} */
    held: { x: cell.x + beside / 2, y: 0, scale: heldScale },
  };
}

/**
 * Two and three o'clock are half the ring's height apart, and one o'clock reaches furthest.
 * @param {number} radius
 * @param {Point} cell
 */
function roundRing(radius, cell) {
  const reach = 4 * (cell.y + GAP);
  const scale = radius / Math.hypot(reach / 2 + cell.x, reach * COS_30 + cell.y);
  return { scale, ring: { x: reach * scale, y: reach * scale } };
}

/**
 * The largest cells that fit: one and two o'clock side by side, two and three one above the other.
 * @param {Point} room
 * @param {Point} cell
 */
function tightRing({ x, y }, cell) {
  const apart = COS_30 - 0.5;
  const scale = Math.min(
    (apart * x - GAP / 2) / ((2 + apart) * cell.x),
    (0.5 * y - GAP / 2) / (2.5 * cell.y),
  );
  return { scale, ring: { x: x - cell.x * scale, y: y - cell.y * scale } };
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
