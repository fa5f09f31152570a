// One pile's drawing. Its attributes say what it holds, and the stylesheet shows that.

/** @import { Scene } from "../game/session.js" */
/** @import { Words } from "./words.js" */

import { giveSuit } from "./cards.js";
import { setAttributes, setText } from "./dom.js";

/**
 * @param {SVGElement} element
 * @param {Words} words
 * @returns {(scene: Scene) => void}
 */
export function createPile(element, { t, pile, sentences }) {
  const rank = element.dataset.pile ?? "";
  const [face, downCount, sortedCount] = [".face", "text.down", "text.sorted"].map(
    (name) => /** @type {Element} */ (element.querySelector(name)),
  );
  // An action changes two or three piles, and the rest are left alone.
  /** @type {unknown[]} */
  let drawn = [];

  return ({ position: { piles, source, held }, target, restartAt, aim }) => {
    const { down, sorted } = piles[rank];
    const isSource = rank === source;
    const state = [
      piles[rank],
      isSource,
      isSource && !held,
      rank === target,
      rank === restartAt,
      rank === aim,
    ];
    if (state.every((part, index) => part === drawn[index])) return;
    drawn = state;

    const covered = down > 0 && (isSource || sorted.length === 0);
    const suit = sorted.at(-1)?.[1];
    const flag = (/** @type {unknown} */ set) => (set ? "" : null);
    const attributes = {
      "data-down": down,
      "data-sorted": sorted.length,
      "data-top": covered ? "back" : suit ? "face" : "nothing",
      "data-source": flag(isSource),
      "data-target": flag(rank === target),
      "data-left": flag(isSource && held && rank !== target),
      "data-restart": flag(rank === restartAt),
      "data-aim": flag(rank === aim),
    };
    const label = sentences(
      t("table.pile", { pile: pile(rank), group: t(`group.${rank}`), down, sorted: sorted.length }),
      sorted.length === 4 && t("table.complete"),
      isSource && t("table.source"),
      rank === target && t("table.destination"),
    );
    setAttributes(element, { ...attributes, "aria-label": label });
    if (suit && face.getAttribute("data-suit") !== suit) giveSuit(face, suit);
    setText(downCount, down);
    setText(sortedCount, sorted.length);
  };
}
