// The card in the player's hand, and where it is dragged.

/** @import { Point, Position } from "../types.js" */

import { byId, setAttributes } from "../dom.js";
import { cardName, t } from "../words.js";
import { face } from "./cards.js";
import { geometry, piles } from "./layout.js";

const held = byId("held");
const heldFace = /** @type {Element} */ (held.querySelector("svg"));

/** How far the held card has been dragged. */
let draggedBy = { x: 0, y: 0 };
/** @type {Pick<Position, "held" | "destination">} */
let drawn = { held: null, destination: null };

/** @param {typeof drawn} position */
export function drawHeld(position) {
  const { held: card, destination } = position;
  if (card !== drawn.held) {
    // A card that has left the hand keeps its picture, for motion to carry away.
    if (card) heldFace.replaceChildren(face(card, true));
    setAttributes(held, {
      "aria-label": card && t("table.held", { card: cardName(card) }),
      "aria-hidden": card ? null : "true",
    });
  }
  drawn = position;
  if (!destination) return;
  const { x, y } = inHand(destination);
  held.style.transform = `translate(${x}px, ${y}px)`;
}

/**
 * Where the held card is, or has just been.
 * @param {string} destination
 */
export function inHand(destination) {
  const spot = geometry.held(destination);
  return { ...spot, x: spot.x + draggedBy.x, y: spot.y + draggedBy.y };
}

/** @param {Point} by */
export function dragHeld(by) {
  draggedBy = by;
  drawHeld(drawn);
}

export const releaseHeld = () => dragHeld({ x: 0, y: 0 });

/**
 * The pile that the dragged card is dropped on: its destination if the card's centre is there,
 * or else the pile under the pointer.
 * @param {{ clientX: number, clientY: number }} pointer
 */
export function droppedOn({ clientX, clientY }) {
  const card = held.getBoundingClientRect();
  const underCard = pileAt(card.x + card.width / 2, card.y + card.height / 2);
  return underCard === drawn.destination ? underCard : pileAt(clientX, clientY);
}

/**
 * @param {number} x
 * @param {number} y
 */
function pileAt(x, y) {
  const under = document.elementsFromPoint(x, y);
  return [...piles].find(([, pile]) => under.includes(pile))?.[0];
}
