// Fits the clock and its piles to the room that the screen leaves them.

import { byId, setAttributes } from "../dom.js";
import { CARD, measure } from "./geometry.js";

export const cloth = byId("cloth");

/** Each pile's drawing, by its rank. */
export const piles = new Map(
  [...cloth.querySelectorAll("svg")]
    .filter(({ dataset }) => dataset.pile)
    .map((pile) => [pile.dataset.pile ?? "", pile]),
);

export let geometry = measure(320, 400);

/** @param {() => void} redraw Called after each change of size. */
export function keepFitted(redraw) {
  new ResizeObserver(([{ contentRect }]) => {
    const { width, height } = contentRect;
    if (width === 0 || height === 0) return;
    geometry = measure(width, height);
    fitClock(width, height);
    fitCards();
    redraw();
  }).observe(cloth);
}

/**
 * @param {number} width
 * @param {number} height
 */
function fitClock(width, height) {
  const { rim, outline, dial } = geometry;
  setAttributes(byId("clock"), { viewBox: `${-width / 2} ${-height / 2} ${width} ${height}` });
  setAttributes(byId("rim"), { d: outline(rim / 2), "stroke-width": rim });
  setAttributes(byId("rim-shadow"), { d: outline(rim), transform: `translate(0 ${rim / 2})` });
  setAttributes(byId("rim-line"), { d: outline(0) });
  setAttributes(byId("dial"), { transform: `scale(${dial / 100})` });
  resize(byId("hands"), 2 * dial, 2 * dial);
}

// Each element is told its own size. A custom property would restyle everything within them too.
function fitCards() {
  const { scale, countScale, heldScale } = geometry;
  for (const [rank, pile] of piles) {
    const { x, y } = geometry.pile(rank);
    pile.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
    /** @type {SVGElement} */ (pile.querySelector(".counts")).style.scale = `${countScale}`;
  }
  for (const id of ["held", "flights"]) {
    resize(byId(id), CARD.width * heldScale, CARD.height * heldScale);
  }
}

/**
 * @param {HTMLElement} element
 * @param {number} width
 * @param {number} height
 */
function resize({ style }, width, height) {
  Object.assign(style, { width: `${width}px`, height: `${height}px` });
}
