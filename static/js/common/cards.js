// Draws card faces as SVG. A card is 100 by 140 units, centred on the origin.

import { all, byId, svg } from "./dom.js";

/**
 * @typedef {keyof typeof DESIGNS} Design
 * @typedef {[x: number, y: number, size: number]} Pip A suit symbol's centre and size. A negative
 *   size draws it upside down.
 * @typedef {(rank: string, suit: string) => Element[]} Draw
 */

const CARD_BOX = "-50 -70 100 140";

// Where each rank has its pips: the rows that have a pip on both sides, and the rows that have one
// in the middle. A row's position runs from -1 at the top to 1 at the bottom.
const TWO_ROWS = [-1, 1];
const THREE_ROWS = [-1, 0, 1];
const FOUR_ROWS = [-1, -1 / 3, 1 / 3, 1];
/** @type {Record<string, { sides: number[], middle: number[] }>} */
const PIP_ROWS = {
  A: { sides: [], middle: [0] },
  2: { sides: [], middle: TWO_ROWS },
  3: { sides: [], middle: THREE_ROWS },
  4: { sides: TWO_ROWS, middle: [] },
  5: { sides: TWO_ROWS, middle: [0] },
  6: { sides: THREE_ROWS, middle: [] },
  7: { sides: THREE_ROWS, middle: [-1 / 2] },
  8: { sides: THREE_ROWS, middle: [-1 / 2, 1 / 2] },
  9: { sides: FOUR_ROWS, middle: [0] },
  T: { sides: FOUR_ROWS, middle: [-2 / 3, 2 / 3] },
};

/** @param {string} rank */
export const labelOf = (rank) => rank.replace("T", "10");

/**
 * Draws all the pips as a single path, which paints faster than one element for each.
 * @param {string} suit
 * @param {Pip[]} pips
 * @param {string} [name] The path's CSS class.
 * @returns {Element}
 */
function drawPips(suit, pips, name = "pips") {
  const shape = byId(`suit-${suit}`).getAttribute("d") ?? "";
  const outlines = pips.map(([x, y, size]) =>
    shape.replace(/(-?[\d.]+) (-?[\d.]+)/g, (_, across, down) =>
      [x + (across * size) / 20, y + (down * size) / 20].map((each) => each.toFixed(1)).join(" "),
    ),
  );
  return svg("path", { class: name, d: outlines.join("") });
}

/** @type {(rank: string, x: number, y: number, size: number, widest: number) => Element} */
function drawRank(rank, x, y, size, widest) {
  const text = svg("text", { class: "index", x, y, "font-size": size }, labelOf(rank));
  // The widest ranks get a fixed width, so that they fit in any font.
  if ("TQKA".includes(rank)) {
    text.setAttribute("textLength", `${Math.min(widest, size * (rank === "T" ? 1 : 0.76))}`);
    text.setAttribute("lengthAdjust", "spacingAndGlyphs");
  }
  return text;
}

/** @type {(rank: string) => Pip[]} */
function pipsOf(rank) {
  const { sides, middle } = PIP_ROWS[rank];
  const size = "9T".includes(rank) ? 18 : 20;
  /** @type {(x: number, row: number) => Pip} */
  const pip = (x, row) => [x, 46 * row, row > 0 ? -size : size];
  const outer = sides.flatMap((row) => [pip(-16.5, row), pip(16.5, row)]);
  return [...outer, ...middle.map((row) => pip(0, row))];
}

/**
 * Returns a pip, and a copy of it upside down in the opposite corner.
 * @type {(...pip: Pip) => Pip[]}
 */
const inCorners = (x, y, size) => [1, -1].map((sign) => [sign * x, sign * y, sign * size]);

/**
 * Draws the middle of a traditional card: its pips, or its court figure and an upside-down copy.
 * @param {string} rank
 * @param {string} suit
 */
function drawMiddle(rank, suit) {
  if (rank === "A") {
    const rings = [26, 29].map((r) => svg("circle", { class: "wreath", r }));
    return [...rings, drawPips(suit, [[0, 0, 33]])];
  }
  if (rank in PIP_ROWS) return [drawPips(suit, pipsOf(rank))];
  return [
    svg("rect", { class: "frame", x: -31, y: -62, width: 62, height: 124, rx: 2 }),
    svg("use", { href: `#court-${rank}` }),
    svg("use", { href: `#court-${rank}`, transform: "rotate(180)" }),
    drawPips(suit, inCorners(-22.5, -52, 12)),
  ];
}

/**
 * Makes a design that has the rank and suit in two opposite corners, as traditional cards do.
 * @type {(sizes: { x: number, rank: number, suit: number, middle: number }) => Draw}
 */
const withCorners = (sizes) => (rank, suit) => {
  const baseline = -64 + 0.72 * sizes.rank;
  const suitY = baseline + 0.16 * sizes.rank + sizes.suit / 2;
  const [upper, lower] = [0, 1].map(() =>
    drawRank(rank, -sizes.x, baseline, sizes.rank, 2 * (47.5 - sizes.x)),
  );
  lower.setAttribute("transform", "rotate(180)");
  const middle = svg("g", { class: "middle", transform: `scale(${sizes.middle})` });
  middle.append(...drawMiddle(rank, suit));
  return [middle, upper, lower, drawPips(suit, inCorners(-sizes.x, suitY, sizes.suit), "suit")];
};

/**
 * Draws the rank and suit across the top, above half a court figure or one large pip.
 * @type {Draw}
 */
function drawBold(rank, suit) {
  const index = drawRank(rank, -21, -20, 60, 47);
  if (rank in PIP_ROWS) {
    const [large, small] = [drawPips(suit, [[0, 27, 66]], "suit"), drawPips(suit, [[27, -42, 27]])];
    return [index, large, small];
  }
  const figure = svg("use", { href: `#court-${rank}`, transform: "translate(0 69) scale(1.3)" });
  return [index, drawPips(suit, [[25, -41, 42]], "suit"), figure];
}

/** @satisfies {Record<string, Draw>} */
const DESIGNS = {
  /** For the cards of a large pile. */
  real: withCorners({ x: 38.5, rank: 27, suit: 15, middle: 0.92 }),
  /** For the held card, when the piles use `real`. */
  jumbo: withCorners({ x: 35.5, rank: 36, suit: 21, middle: 0.75 }),
  /** For the cards of a small pile, and for Large print. */
  plain: (rank, suit) => [drawRank(rank, 0, -11, 62, 70), drawPips(suit, [[0, 33, 43]], "suit")],
  /** For the held card, when the piles use `plain`. */
  bold: drawBold,
};

/**
 * @param {string} card
 * @param {Design} design
 */
export function drawFace(card, design) {
  const [rank, suit] = card;
  const paper = all("#back :is(.shade, .paper)").map((part) => part.cloneNode());
  const attributes = { class: `face ${design}`, "data-card": card, "data-suit": suit };
  return svg("g", attributes, ...paper, ...DESIGNS[design](rank, suit));
}

export const drawBack = () => svg("use", { href: "#back" });

/** Wraps shapes that are centred on the origin in an `<svg>` with a card's proportions. */
export const inCardBox = (/** @type {Element[]} */ ...art) =>
  svg("svg", { viewBox: CARD_BOX }, ...art);
