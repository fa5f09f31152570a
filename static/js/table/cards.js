import { byId, html, svg } from "../dom.js";

const drawings = /** @type {HTMLTemplateElement} */ (byId("faces")).content;

/** For each rank, its small face and its large one. */
const faces = new Map(
  [...drawings.querySelectorAll("[data-rank]")].map((pair) => [
    pair.getAttribute("data-rank"),
    [...pair.children],
  ]),
);

/**
 * @param {string} card
 * @param {boolean} large Pips or a figure, in place of one big rank and suit.
 */
export function face([rank, suit], large) {
  const drawing = /** @type {Element} */ (faces.get(rank)?.[large ? 1 : 0]);
  const drawn = document.importNode(drawing, true);
  drawn.setAttribute("data-suit", suit);
  for (const pip of drawn.querySelectorAll(".pip")) pip.setAttribute("href", `#suit-${suit}`);
  return drawn;
}

export const back = () => svg("use", { href: "#back" });

/**
 * A card that is on no pile. It is a layer of the held card's size, which the browser can move
 * and scale without drawing it again.
 * @param {Element} art Centred on the origin.
 */
export function loose(art) {
  const layer = html("div", svg("svg", { viewBox: "-50 -70 100 140" }, art));
  layer.className = "loose";
  return layer;
}
