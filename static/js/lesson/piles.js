// Draws the piles round the lesson's clock. The table is 400 units square, centred on the pivot.

import { drawBack, drawFace, inCardBox } from "../common/cards.js";
import { byId, html, svg } from "../common/dom.js";
import { HOURS, hourOf } from "../common/ranks.js";
import { towards } from "./face.js";

const CARD = { width: 29, height: 40.6 };
// The face's radius plus a small margin.
const CLEAR = 153;
const FAN_DEGREES = 4;

/**
 * Returns the centre of a rank's pile: as near to the face as an upright card can be without
 * touching.
 * @param {string} rank
 */
function placeOf(rank) {
  const { x, y } = towards(30 * hourOf(rank), 1);
  const reach = (Math.abs(x) * CARD.width + Math.abs(y) * CARD.height) / 2;
  return towards(30 * hourOf(rank), Math.max(CLEAR + reach, 174));
}

/**
 * @param {string[]} gathered The cards that are on their piles.
 * @param {boolean} isBare Whether the clock is bare. The piles at its hidden numerals are then
 *   drawn face down, because their ranks would give the hours away.
 */
export function drawPiles(gathered, isBare) {
  const piles = HOURS.map((rank) => {
    const cards = gathered.filter((card) => card[0] === rank);
    const isTurned = isBare && hourOf(rank) % 3 !== 0;
    const layers = cards.map((card) => (isTurned ? drawBack() : drawFace(card, "plain")));
    const { x, y } = placeOf(rank);
    // The fan opens away from the face.
    const side = x > 1 ? 1 : -1;
    const fan = [drawBack(), ...layers].slice(-4).map((layer, index, { length }) => {
      const tilt = side * FAN_DEGREES * (length - 1 - index);
      return svg("g", { transform: `rotate(${tilt} 0 60)` }, layer);
    });
    const transform = `translate(${x} ${y}) scale(${CARD.width / 100})`;
    return svg("g", { transform, class: cards.length === 4 ? "complete" : "" }, ...fan);
  });
  byId("piles").replaceChildren(...piles);
}

/**
 * Animates a card from where it is shown to its pile.
 * @param {string} card
 * @param {DOMRect} from
 * @param {number} ms
 */
export function flyToPile(card, from, ms) {
  const to = byId("piles").children[HOURS.indexOf(card[0])].getBoundingClientRect();
  const flyer = byId("flights").appendChild(html("div", inCardBox(drawFace(card, "bold"))));
  /** @param {DOMRect} box */
  const over = ({ x, y, width, height }) => ({
    transform: `translate(${x + width / 2}px, ${y + height / 2}px) scale(${height / 140})`,
  });
  const flight = flyer.animate([over(from), over(to)], { duration: ms, easing: "ease-in-out" });
  flight.onfinish = () => flyer.remove();
}
