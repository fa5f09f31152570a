// Where everything stands, in pixels from the centre of the table.
//
// Lengths are shares of the table's size, so zooming in never shrinks a card.

import { hourOf, RANKS } from "../../common/ranks.js";

/**
 * @typedef {{ x: number, y: number }} Point
 * @typedef {Point & { width: number, height: number }} Box Its `x` and `y` are its centre's.
 * @typedef {ReturnType<typeof measure>} Geometry
 */

// In card widths, as templates/art/pile.html draws a pile.
const CARD_HEIGHT = 1.4;
const PILE = { width: 1.29, height: 1.78 };
const CARD_ABOVE_CENTRE = 0.13;
const GAP = 0.04;
export const HANDS = { hour: 1.76, minute: 2.5, width: 0.46 };
// The held card's width, and how far its centre is from the clock's.
const SEAT = { round: { width: 1.5, x: 1.65 }, cushion: { width: 1.38, x: 1.57 } };
// At these hours the hour hand points to the right.
const RIGHT_HALF = [..."A2345"];

// From this size a true circle leaves the cards large enough. Below it the case is a cushion: a
// superellipse, whose `exponent` would be 2 for a circle.
const ROUND_FROM = 520;
const COS_30 = Math.sqrt(3) / 2;
// `across` is how far out one, two and three o'clock stand, as shares of the ring's half width.
const ROUND = { exponent: 2, stretch: 1, bezel: 0.014, across: [0, 0.5, COS_30, 1] };
const CUSHION = { exponent: 2.6, stretch: 1.22, bezel: 0.008, across: [0, 0.47, 0.89, 1] };
// The width of the ring that carries the numerals, which clockmakers call the chapter ring.
const CHAPTER = 0.055;
// As a share of half the felt: just enough for a 44 px pile on a 320 px phone.
// The held card gets the rest of the width.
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
 * Clockwise from twelve, in radians.
 * @param {number} angle
 * @param {number} distance
 * @returns {Point}
 */
export const towards = (angle, distance) => ({
  x: distance * Math.sin(angle),
  y: -distance * Math.cos(angle),
});

/**
 * As an SVG path.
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
   * So far inside the edge of the case.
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
   * The angle of an hour's pile, or of a place between two. Any hour from 0 to 12 will do.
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
    /** The radius of the clear space that the piles stand round. */
    dial: Math.min(...[..."QA23"].map((rank) => nearestCorner(pile(rank)))) - 2 * GAP * card,
    /**
     * The crowns' window, beyond the hour hand's reach.
     * @type {Box}
     */
    kings: { x: 0, y: 2.02 * card, width: 1.4 * card, height: 0.44 * card },

    /**
     * The held card's place while the hands show an hour.
     * @param {string | null} [hour]
     * @returns {Box}
     */
    seat: (hour) => ({
      x: (RIGHT_HALF.includes(hour ?? "") ? -seat.x : seat.x) * card,
      y: 0,
      width: seat.width * card,
      height: CARD_HEIGHT * seat.width * card,
    }),

    /**
     * A pile's top card.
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
     * A numeral's place, or between hours a minute's.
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
 * Two and three o'clock are half the ring's radius apart, and one o'clock reaches furthest.
 * @param {number} radius The felt's.
 */
function roundRing(radius) {
  const ring = 2 * (PILE.height + GAP);
  const card = radius / Math.hypot((ring + PILE.width) / 2, ring * COS_30 + PILE.height / 2);
  return { card, ring: { x: ring * card, y: ring * card } };
}

/**
 * The largest piles that fit: one and two o'clock side by side, two and three one above the other.
 * @param {Point} felt Half of its width and height.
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
