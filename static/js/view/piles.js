// One pile's drawing. Its attributes say what it holds, and the stylesheet shows that.

/** @import { Scene } from "../game/session.js" */
/** @import { Design } from "./cards.js" */
/** @import { Words } from "./words.js" */

import { drawFace } from "./cards.js";
import { setAttributes, setText } from "./dom.js";

// In hundredths of a card's width: between the top corners of neighbours, and across a whole fan.
const FAN = { step: 12, widest: 28 };

/** @param {Element[]} cards From the bottom up. The top one stays upright, to be read. */
function spread(cards) {
  const under = cards.length - 1;
  const step = Math.min(FAN.step, FAN.widest / under);
  for (const [index, card] of cards.entries()) {
    const aside = (under - index) * step;
    const shift = (under * step) / 2 - 0.4 * aside;
    setAttributes(card, { transform: `translate(${shift}) rotate(${-0.245 * aside} 0 70)` });
  }
}

const flag = (/** @type {unknown} */ isSet) => (isSet ? "" : null);

/**
 * @param {Element} element
 * @param {string} rank
 * @param {Words} words
 * @returns {(scene: Scene, design: Design) => void}
 */
export function createPile(element, rank, { t, pile, sentences }) {
  const part = (/** @type {string} */ name) => /** @type {Element} */ (element.querySelector(name));
  const [peek, fan, cover] = [".peek", ".fan", ".cover"].map(part);
  const [downCount, sortedCount] = ["text.down", "text.sorted"].map(part);
  let drawn = "";

  /** @type {(sorted: string[], design: Design) => void} Keeps the faces that are already right. */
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

  return ({ position: { piles, source, held }, target, restartAt, aim }, design) => {
    const { down, sorted } = piles[rank];
    const isSource = rank === source;
    const roles = {
      "data-source": flag(isSource),
      "data-target": flag(rank === target),
      "data-left": flag(isSource && held && rank !== target),
      "data-restart": flag(rank === restartAt),
      "data-aim": flag(rank === aim),
    };
    // An action changes two or three piles, and the rest are left alone.
    const state = JSON.stringify([down, sorted, design, Object.values(roles)]);
    if (state === drawn) return;
    drawn = state;

    let top = sorted.length ? "face" : "nothing";
    if (down > 0 && (isSource || sorted.length === 0)) top = "back";
    const label = sentences(
      t("table.pile", { pile: pile(rank), group: t(`group.${rank}`), down, sorted: sorted.length }),
      sorted.length === 4 && t("table.complete"),
      isSource && t("table.source"),
      rank === target && t("table.destination"),
    );
    setAttributes(element, {
      ...roles,
      "data-down": down,
      "data-sorted": sorted.length,
      "data-top": top,
      "aria-label": label,
    });
    drawFan(sorted, design);
    if (top === "back") spread([...fan.children, cover]);
    else spread(down > 0 ? [peek, ...fan.children] : [...fan.children]);
    setText(downCount, down);
    setText(sortedCount, sorted.length);
  };
}
