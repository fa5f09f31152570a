import { byId, svg } from "../dom.js";

const faces = /** @type {HTMLTemplateElement} */ (byId("faces")).content;

/**
 * @param {string} card
 * @param {boolean} large Pips or a figure, in place of one big rank and suit.
 */
export function face(card, large) {
  const [rank, suit] = card;
  const sizes = faces.querySelectorAll(`[data-rank="${rank}"] > .face`);
  const drawn = /** @type {SVGElement} */ (document.importNode(sizes[large ? 1 : 0], true));
  drawn.dataset.suit = suit;
  for (const pip of drawn.querySelectorAll(".pip")) pip.setAttribute("href", `#suit-${suit}`);
  return drawn;
}

export const back = () => svg("use", { href: "#back" });
