// The clock, its piles and the held card. A scene is drawn at once and in full.

/** @import { Scene } from "../game/session.js" */
/** @import { Point, Spot, Units } from "./geometry.js" */
/** @import { Words } from "./words.js" */

import { drawCard } from "./cards.js";
import { afterPaint, byId, hide, setAttributes } from "./dom.js";
import { hourOf, measure } from "./geometry.js";
import { createPile } from "./piles.js";

/** @type {(element: HTMLElement, width: number, height: number) => void} */
const resize = ({ style }, width, height) =>
  void Object.assign(style, { width: `${width}px`, height: `${height}px` });

/**
 * @typedef {ReturnType<typeof createTable>} Table
 * @param {Words} words
 */
export function createTable(words) {
  const [cloth, table, held, hand, kings] = ["cloth", "table", "held", "hand", "kings"].map(byId);
  /** @type {Units} */
  const units = JSON.parse(cloth.dataset.units ?? "");
  const elements = [...table.querySelectorAll("svg")].filter(({ dataset }) => dataset.pile);
  const piles = new Map(elements.map((pile) => [pile.dataset.pile ?? "", pile]));
  const drawPiles = elements.map((pile) => createPile(pile, words));
  let geometry = measure(320, 400, units);
  /** @type {Spot | null} Where a finger has the held card. */
  let carriedTo = null;
  let handAngle = 0;

  // Each element is told its own size. A custom property would restyle everything within it too.
  new ResizeObserver(([{ contentRect }]) => {
    const { width, height } = contentRect;
    if (width === 0 || height === 0) return;
    geometry = measure(width, height, units);
    const { rim, outline, dial, scale, countScale } = geometry;
    setAttributes(byId("clock"), { viewBox: `${-width / 2} ${-height / 2} ${width} ${height}` });
    setAttributes(byId("rim"), { d: outline(rim / 2), "stroke-width": rim });
    setAttributes(byId("rim-shadow"), { d: outline(rim), transform: `translate(0 ${rim / 2})` });
    setAttributes(byId("rim-line"), { d: outline(0) });
    for (const id of ["dial", "score"]) resize(byId(id), 2 * dial, 2 * dial);
    byId("score").style.fontSize = `${dial / 10}px`;
    for (const [rank, pile] of piles) {
      const { x, y } = geometry.pile(rank);
      pile.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
      pile.querySelector(".counts")?.setAttribute("transform", `scale(${countScale})`);
    }
    for (const layer of [held, byId("flights")]) {
      resize(layer, 2 * units.card.x * geometry.held.scale, 2 * units.card.y * geometry.held.scale);
    }
    placeHeld(geometry.held);
  }).observe(cloth);

  /** @param {Point} spot */
  function placeHeld({ x, y }) {
    held.style.transform = `translate(${x}px, ${y}px)`;
  }

  /** It swings the short way round, and draws in under the centre pile when no hour is due. */
  function pointHand(/** @type {Scene} */ { position, target, restartAt, aim }) {
    const hour = hourOf((position.held ? (aim ?? target) : (position.source ?? restartAt)) ?? "K");
    if (hour) handAngle += ((((hour * 30 - handAngle) % 360) + 540) % 360) - 180;
    hand.classList.toggle("holding", target !== null);
    hand.style.transform = `rotate(${handAngle}deg) scale(${hour ? 1 : 0.2})`;
  }

  return {
    piles,
    held,
    geometry: () => geometry,
    /** Where the held card is, or has just been dropped. */
    heldSpot: () => carriedTo ?? geometry.held,

    /** @param {Scene} scene */
    draw(scene) {
      const { phase, step, held: card, piles: all } = scene.position;
      if ((card ?? "") !== table.dataset.held) {
        byId("held-face").replaceChildren(...(card ? [drawCard(card, "large")] : []));
        setAttributes(held, {
          "aria-label": card && words.t("table.held", { card: words.card(card) }),
        });
        hide(held, !card);
      }
      setAttributes(table, { "data-phase": phase, "data-step": step, "data-held": card ?? "" });
      for (const drawPile of drawPiles) drawPile(scene);
      const home = all.K.sorted.length;
      setAttributes(kings, { "data-home": home, "aria-label": words.t("table.kings", { home }) });
      afterPaint(() => pointHand(scene));
    },

    /** @param {Point | null} point On the screen, for the card's centre. Null sends it home. */
    carry(point) {
      const { x, y, width, height } = cloth.getBoundingClientRect();
      carriedTo = point && {
        ...geometry.held,
        x: point.x - x - width / 2,
        y: point.y - y - height / 2,
      };
      placeHeld(carriedTo ?? geometry.held);
    },
  };
}
