// Draws one pile. This module sets the pile's attributes and classes, and the stylesheet styles
// them.

/** @import { Design } from "../../common/cards.js" */

import { drawFace } from "../../common/cards.js";
import { setAttributes, setText } from "../../common/dom.js";

// The distance between the top corners of neighbouring cards, and the greatest width of a fan, in
// hundredths of a card's width.
const FAN = { step: 10, widest: 25 };

/**
 * Spreads a pile's cards into a fan.
 * @param {Element[]} cards The cards from the bottom up. The top one stays upright, to be readable.
 * @param {boolean} onABack Whether the bottom card is face down. It then sticks out twice as far,
 *   so that its colour can be seen.
 */
function spread(cards, onABack) {
  const steps = cards.length - 1 + Number(onABack);
  const step = Math.min(FAN.step, FAN.widest / steps);
  for (const [index, card] of cards.entries()) {
    const aside = step * (index === 0 ? steps : cards.length - 1 - index);
    const shift = (steps * step) / 2 - 0.55 * aside;
    setAttributes(card, { transform: `translate(${shift}) rotate(${-0.185 * aside} 0 70)` });
  }
}

/** @type {(drawing: Element, count: number) => void} */
function showCount(drawing, count) {
  setText(/** @type {Element} */ (drawing.lastChild), count);
  drawing.classList.toggle("zero", count === 0);
}

/** @param {unknown} isSet */
const flag = (isSet) => (isSet ? "" : null);

/**
 * @param {Element} element
 * @param {string} rank
 * @param {Words} words
 */
export function createPile(element, rank, { t, pile, sentences }) {
  /** @param {string} name */
  const part = (name) => /** @type {Element} */ (element.querySelector(name));
  const [peek, fan, cover] = [".peek", ".fan", ".cover"].map(part);
  const [downCount, sortedCount] = [".down", ".sorted"].map(part);
  // The state that `mark` last drew. An action changes two or three piles, and the rest are
  // skipped.
  let marked = "";

  /**
   * Draws the sorted cards, reusing the faces that are already there.
   * @param {string[]} sorted
   * @param {Design} design
   */
  function drawFan(sorted, design) {
    for (const [index, face] of [...fan.children].entries()) {
      if (!face.matches(`.${design}[data-card="${sorted[index]}"]`)) face.remove();
    }
    for (const [index, card] of sorted.entries()) {
      const face = fan.children[index];
      if (face?.getAttribute("data-card") !== card)
        fan.insertBefore(drawFace(card, design), face ?? null);
    }
  }

  return {
    /**
     * Sets the pile's data attributes, which control its outline, and its accessible name.
     * @param {Scene} scene
     */
    mark({ position: { piles, source, held, destination }, restartAt }) {
      const { down, sorted } = piles[rank];
      const isSource = rank === source;
      const roles = [source, destination, restartAt].map((each) => each === rank);
      const state = `${down} ${sorted.length} ${roles} ${isSource && held}`;
      if (state === marked) return;
      marked = state;

      const attributes = {
        "data-down": down,
        "data-sorted": sorted.length,
        "data-source": flag(isSource),
        "data-target": flag(rank === destination),
        "data-left": flag(isSource && held && rank !== destination),
        "data-restart": flag(rank === restartAt),
      };
      const counts = { down, sorted: sorted.length };
      const label = sentences(
        t("table.pile", { pile: pile(rank), group: t(`group.${rank}`), ...counts }),
        sorted.length === 4 && t("table.complete"),
        isSource && t("table.source"),
        rank === destination && t("table.destination"),
      );
      setAttributes(element, { ...attributes, "aria-label": label });
    },

    /**
     * Draws the pile's cards, and the counts under them.
     * @param {Scene} scene
     * @param {Design} design
     */
    lay({ position: { piles, source } }, design) {
      const { down, sorted } = piles[rank];
      const isCovered = down > 0 && (rank === source || sorted.length === 0);
      drawFan(sorted, design);
      const faces = [...fan.children];
      const peeks = down > 0 && !isCovered;
      if (isCovered) spread([...faces, cover], false);
      else spread(peeks ? [peek, ...faces] : faces, peeks);
      element.classList.toggle("covered", isCovered);
      element.classList.toggle("peeks", peeks);
      element.classList.toggle("vacant", down + sorted.length === 0);
      element.classList.toggle("complete", sorted.length === 4);
      showCount(downCount, down);
      showCount(sortedCount, sorted.length);
    },
  };
}
