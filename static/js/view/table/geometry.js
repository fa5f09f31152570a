// Computes where everything on the table is, in pixels from the table's centre.
//
// Lengths are proportions of the table's size, so zooming in never shrinks a card.

import { hourOf, RANKS } from "../../common/ranks.js";

/**
 * @typedef {{ x: number, y: number }} Point
 * @typedef {Point & { width: number, height: number }} Box A rectangle whose `x` and `y` are its
 *   centre.
 * @typedef {ReturnType<typeof measure>} Geometry
 */

// These lengths are in card widths, and match the drawing in templates/art/pile.html.
const CARD_HEIGHT = 1.4;
const PILE = { width: 1.29, height: 1.78 };
const CARD_ABOVE_CENTRE = 0.13;
const GAP = 0.04;
export const HANDS = { hour: 1.76, minute: 2.5, width: 0.46 };
// The seat is where the held card rests. These are its width and its distance from the centre.
const SEAT = { round: { width: 1.5, x: 1.65 }, cushion: { width: 1.38, x: 1.57 } };
// At these hours the hour hand points to the right.
const RIGHT_HALF = [..."A2345"];

// On a table of at least this many pixels, a round clock leaves the cards large enough. A smaller
// table gets a cushion shape: a superellipse, whose `exponent` would be 2 for a circle.
const ROUND_FROM = 520;
const COS_30 = Math.sqrt(3) / 2;
// `across` is the x position of twelve, one, two and three o'clock, as a share of the ring's half
// width.
const ROUND = { exponent: 2, stretch: 1, bezel: 0.014, across: [0, 0.5, COS_30, 1] };
const CUSHION = { exponent: 2.6, stretch: 1.22, bezel: 0.008, across: [0, 0.47, 0.89, 1] };
// The width of the ring that carries the numerals, which clockmakers call the chapter ring.
const CHAPTER = 0.055;
// The greatest card width, as a share of half the felt's width. It is just enough for a 44 px pile
// on a 320 px phone, and leaves the rest of the width for the held card.
const WIDEST_CARD = 0.2478;

/**
 * A pile's place on a circle. The king's is the centre.
 * @param {string} rank
 * @returns {Point}
 */
export function direction(rank, radius = 1) {
  if (rank === "K") return { x: 0, y: 0 };
  return towards((hourOf(rank) * Math.PI) / 6, radius);
}

/**
 * Converts polar coordinates to a point.
 * @param {number} angle The angle in radians, clockwise from twelve.
 * @param {number} distance
 * @returns {Point}
 */
export const towards = (angle, distance) => ({
  x: distance * Math.sin(angle),
  y: -distance * Math.cos(angle),
});

/**
 * Returns SVG path data for straight lines through some points.
 * @param {Point[]} points
 */
export const pathThrough = (points) =>
  `M${points.map(({ x, y }) => `${x.toFixed(2)} ${y.toFixed(2)}`).join("L")}`;

/**
 * How far the point lies outside the box.
 * @param {Box} box
 * @param {Point} point
 * @returns {number}
 */
export const distanceOutside = ({ x, y, width, height }, point) =>
  Math.max(Math.abs(point.x - x) - width / 2, Math.abs(point.y - y) - height / 2, 0);

/**
 * @param {number} width
 * @param {number} height
 */
export function measure(width, height) {
  const size = Math.min(width, height);
  const shape = size >= ROUND_FROM ? ROUND : CUSHION;
  const half = {
    x: Math.min(width, size * shape.stretch) / 2,
    y: Math.min(height, size * shape.stretch) / 2,
  };
  const bezel = shape.bezel * size;
  const chapter = CHAPTER * size;
  const felt = { x: half.x - bezel - chapter, y: half.y - bezel - chapter };
  const seat = shape === ROUND ? SEAT.round : SEAT.cushion;
  const { card, ring } = shape === ROUND ? roundRing(felt.x) : tightRing(felt);

  /**
   * Returns the point at an angle that lies `inset` pixels inside the edge of the clock's case.
   * @param {number} angle
   * @param {number} inset
   * @returns {Point}
   */
  function onCase(angle, inset) {
    const { x, y } = towards(angle, 1);
    const across = Math.abs(x / (half.x - inset)) ** shape.exponent;
    const down = Math.abs(y / (half.y - inset)) ** shape.exponent;
    return towards(angle, (across + down) ** (-1 / shape.exponent));
  }

  /** @type {(rank: string) => Box} */
  function pile(rank) {
    const { x, y } = direction(rank);
    const fromTheTop = hourOf(rank) % 6;
    const across = Math.sign(x) * shape.across[Math.min(fromTheTop, 6 - fromTheTop)];
    return {
      x: across * ring.x,
      y: y * ring.y,
      width: PILE.width * card,
      height: PILE.height * card,
    };
  }

  /**
   * Returns the angle of an hour's pile. A fractional hour from 0 to 12 gives an angle between
   * piles.
   * @param {number} hour
   */
  function angleOf(hour) {
    const [before, after] = [Math.floor(hour), Math.floor(hour) + 1].map((whole) => {
      const { x, y } = pile(RANKS[(whole + 11) % 12]);
      return Math.atan2(x, -y);
    });
    const span = (after - before + 2 * Math.PI) % (2 * Math.PI);
    return before + span * (hour % 1);
  }

  return {
    card,
    bezel,
    chapter,
    half,
    pile,
    angleOf,
    /** The radius of the clear space inside the ring of piles. */
    dial: Math.min(...[..."QA23"].map((rank) => nearestCorner(pile(rank)))) - 2 * GAP * card,
    /**
     * The window that shows the kings' crowns, beyond the tip of the hour hand.
     * @type {Box}
     */
    kings: { x: 0, y: 2.02 * card, width: 1.4 * card, height: 0.44 * card },

    /**
     * Returns where the held card rests, which is on the side away from the hour hand.
     * @param {string | null} [hour] The rank of the pile that the hour hand points to.
     * @returns {Box}
     */
    seat: (hour) => ({
      x: (RIGHT_HALF.includes(hour ?? "") ? -seat.x : seat.x) * card,
      y: 0,
      width: seat.width * card,
      height: CARD_HEIGHT * seat.width * card,
    }),

    /**
     * Returns the box of a pile's top card.
     * @param {string} rank
     * @returns {Box}
     */
    top: (rank) => ({
      x: pile(rank).x,
      y: pile(rank).y - CARD_ABOVE_CENTRE * card,
      width: card,
      height: CARD_HEIGHT * card,
    }),

    /**
     * Returns the box of an hour's numeral or, for a fractional hour, of a minute mark.
     * @param {number} hour
     * @returns {Box}
     */
    onChapter: (hour) => ({
      ...onCase(angleOf(hour), bezel + chapter / 2),
      width: chapter,
      height: chapter,
    }),

    /** @type {(inset: number) => Point[]} */
    outline: (inset) =>
      Array.from({ length: 180 }, (_, index) => onCase((index * Math.PI) / 90, inset)),
  };
}

/** @param {Box} box */
const nearestCorner = ({ x, y, width, height }) =>
  Math.hypot(Math.max(Math.abs(x) - width / 2, 0), Math.max(Math.abs(y) - height / 2, 0));

/**
 * Returns the card width and the ring's radii for a round clock. Two and three o'clock are half the
 * ring's radius apart vertically, and the pile at one o'clock reaches furthest out.
 * @param {number} radius The radius of the felt.
 */
function roundRing(radius) {
  const ring = 2 * (PILE.height + GAP);
  const card = radius / Math.hypot((ring + PILE.width) / 2, ring * COS_30 + PILE.height / 2);
  return { card, ring: { x: ring * card, y: ring * card } };
}

/**
 * Returns the card width and the ring's radii for a cushion-shaped clock. The cards are as large as
 * they can be with one and two o'clock side by side, and two o'clock above three.
 * @param {Point} felt Half of the felt's width and height.
 */
function tightRing(felt) {
  const margin = { x: PILE.width / 2 + 2 * GAP, y: PILE.height / 2 + GAP };
  const sideBySide = (PILE.width + GAP) / (CUSHION.across[2] - CUSHION.across[1]);
  const oneAboveTheOther = 2 * (PILE.height + GAP / 2);
  const fits = Math.min(felt.x / (sideBySide + margin.x), felt.y / (oneAboveTheOther + margin.y));
  const card = Math.min(fits, WIDEST_CARD * felt.x);
  // Spare height goes first to keeping twelve and six o'clock off the rim.
  const tall = Math.max(felt.y - (margin.y + 3 * GAP) * card, oneAboveTheOther * card);
  return { card, ring: { x: felt.x - margin.x * card, y: tall } };
}
