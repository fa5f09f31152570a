// Card faces, copied from the drawings in the page.

import { byId, svg } from "./dom.js";

/** @type {(face: Element, suit: string) => void} */
export function giveSuit(face, suit) {
  face.setAttribute("data-suit", suit);
  for (const pip of face.querySelectorAll(".pip")) pip.setAttribute("href", `#suit-${suit}`);
}

/**
 * A whole card, as an SVG that fills its box.
 * @param {string} card
 * @param {"large" | "small"} size
 */
export function drawCard([rank, suit], size) {
  const { content } = /** @type {HTMLTemplateElement} */ (byId("faces"));
  const drawing = /** @type {Element} */ (content.querySelector(`[data-${size}="${rank}"]`));
  const card = document.importNode(drawing, true);
  giveSuit(/** @type {Element} */ (card.firstElementChild), suit);
  return card;
}

/** Any art that is centred on the origin, in a card's box. */
export const inCardBox = (/** @type {Element} */ art) =>
  svg("svg", { viewBox: byId("back-side").getAttribute("viewBox") ?? "" }, art);
