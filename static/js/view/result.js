/** @import { Scene } from "../game/session.js" */
/** @import { Words } from "./words.js" */

import { endingOf, positionOf } from "../game/cursor.js";
import { afterPaint, byId, hide, setText } from "./dom.js";

/** Complete, and not merely because its rule restarts until it is. */
export const cameOut = (/** @type {Scene} */ { game, position }) =>
  position.phase === "complete" && (game.rule !== "full-practice" || position.restarts === 0);

/**
 * How usual an ending is, counted in deals.
 * @param {Scene} scene
 * @param {Words} words
 */
export function howUsual(scene, { t }) {
  const { phase, restarts, share_below, share_same } = endingOf(scene);
  if (cameOut(scene)) return t("result.comes_out", { deals: Math.round(1 / share_same) });
  const measure = phase === "complete" && restarts > 0 ? "fewer" : "sooner";
  const count = Math.round(100 * share_below);
  const degree = count === 0 ? "_rare" : count === 100 ? "_all" : "";
  return t(`result.${measure}${degree}`, { count });
}

/**
 * @param {Words} words
 * @returns {(scene: Scene) => void}
 */
export function createResult(words) {
  const [play, panel] = ["play", "result"].map(byId);

  /** @param {Scene} scene */
  function fill(scene) {
    const { game, position, newBest, replayFirst } = scene;
    const byKing = game.rule === "classic" && position.phase === "stopped";
    const heading =
      game.rule === "full-practice" ? "exercise" : byKing ? "last_king" : position.phase;
    setText(byId("result-heading"), words.t(`result.${heading}`));
    setText(byId("result-usual"), howUsual(scene, words));
    for (const figure of /** @type {const} */ (["sorted", "down", "groups", "restarts"])) {
      setText(byId(`result-${figure}`), position[figure]);
      setText(
        byId(`result-${figure}-name`),
        words.t(`result.${figure}`, { count: position[figure] }),
      );
    }
    hide(byId("figure-restarts"), game.rule === "classic");
    hide(byId("new-best"), !newBest);
    for (const button of document.querySelectorAll("[data-command=carryOn]")) {
      hide(button, !endingOf(scene).carry_on);
    }
    byId("result-replay").classList.toggle("primary", Boolean(replayFirst));
    byId("result-new").classList.toggle("primary", !replayFirst);
  }

  /** Laying it out once, unseen, while the last card is in hand loads its fonts ahead of the press. */
  function rehearse(/** @type {Scene} */ scene) {
    if (!panel.hidden) return;
    fill({ ...scene, position: positionOf(scene, endingOf(scene).step) });
    hide(panel, false);
    panel.getBoundingClientRect();
    hide(panel, true);
  }

  return (scene) => {
    const { game, over } = scene;
    if (game.step === endingOf(scene).step - 1) afterPaint(() => rehearse(scene));
    if (!over && panel.hidden) return;
    hide(panel, !over);
    play.classList.toggle("ended", over);
    play.classList.toggle("came-out", cameOut(scene));
    if (over) fill(scene);
  };
}
