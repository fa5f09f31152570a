// The result: its heading and reason, the score on the dial, and what to do next.

import { afterPaint, all, byId, hide, setText } from "../../common/dom.js";
import { endingOf, positionOf } from "../../game/cursor.js";
import { dayOfDeal } from "../../game/days.js";

// With so few cards left a deal was close, and with so many it stopped early.
const CLOSE = 5;
const EARLY = 30;
// A player's first few stops add that the shuffle decided it.
const REASSURED_DEALS = 3;
// After this many stops in a row, a deal that is sure to be complete is suggested.
const RUN_OF_STOPS = 3;

/**
 * Complete, and not merely because its rule restarts until it is.
 * @param {Scene} scene
 */
export const isWon = ({ game, position }) =>
  position.phase === "complete" && (game.rule !== "full-practice" || position.restarts === 0);

/**
 * @param {Scene} scene
 * @param {Words} words
 */
export function headingOf({ game, position: { down } }, { t }) {
  if (game.rule === "full-practice") return t("result.exercise");
  if (down === 0) return t("result.complete");
  if (down <= CLOSE) return t("result.close", { count: down });
  return t(down >= EARLY ? "result.early" : "result.stopped", { count: down });
}

/**
 * How usual an ending is, counted in deals.
 * @param {Scene} scene
 * @param {Words} words
 */
export function howUsual(scene, { t }) {
  const { phase, restarts, share_below, share_same } = endingOf(scene);
  // Such a deal was not left to chance, so no odds apply to it.
  if (scene.game.comes_out) return t("result.sure");
  if (isWon(scene)) return t("result.won", { deals: Math.round(1 / share_same) });
  const measure = phase === "complete" && restarts > 0 ? "fewer" : "sooner";
  const count = Math.round(100 * share_below);
  if (count === 0) return t(`result.${measure}_rare`);
  if (count === 100) return t(`result.${measure}_all`);
  return t(`result.${measure}`, { count });
}

/** @param {Needs<"words" | "records">} parts */
export function createResult({ words, records }) {
  const { t } = words;
  const panel = byId("result");
  const suggestions = all("#result-suggestion button");

  /** @param {Scene} scene */
  function reasonOf(scene) {
    if (scene.position.down === 0) return howUsual(scene, words);
    const isNewcomer = records.finished() <= REASSURED_DEALS;
    return words.sentences(t(`result.why_${scene.game.rule}`), isNewcomer && t("result.shuffle"));
  }

  /**
   * The id of the one button that is suggested, if any.
   * @param {Scene} scene
   */
  function suggestionFor(scene) {
    if (scene.offer) return "result-back";
    if (dayOfDeal(scene.game.deal, Date.now())) return "result-calendar";
    if (scene.suggestsOneTap && !scene.oneTap) return "result-one-tap";
    if (scene.position.down > 0 && records.stopsInARow() >= RUN_OF_STOPS) return "result-sure";
    return scene.offersToday ? "result-today" : null;
  }

  /** @param {Scene} scene */
  function fill(scene) {
    const { game, position, newBest, replayFirst } = scene;
    panel.classList.toggle("won", isWon(scene));
    setText(byId("result-heading"), headingOf(scene, words));
    setText(byId("result-reason"), reasonOf(scene));
    setText(byId("result-sorted"), position.sorted);
    setText(byId("result-groups"), t("result.groups", { count: position.groups }));
    setText(byId("result-restarts"), t("records.ended_restarts", { count: position.restarts }));
    hide(byId("result-restarts"), game.rule === "classic");
    hide(byId("new-best"), !newBest);
    setText(byId("result-day"), dayOfDeal(game.deal, Date.now()) ? words.deal(game.deal) : "");

    hide(byId("result-replay"), !replayFirst);
    hide(byId("result-new"), replayFirst);
    hide(byId("result-carry-on"), !endingOf(scene).carry_on);
    if (scene.offer) setText(byId("result-back-name"), words.offer(scene.offer));
    const suggested = suggestionFor(scene);
    byId("result-suggestion").classList.toggle("empty", !suggested);
    for (const button of suggestions) hide(button, button.id !== suggested);
  }

  /**
   * While the last card is in hand the result is laid out unseen, so the press has only to show it.
   * @param {Scene} scene
   */
  function rehearse(scene) {
    if (!panel.hidden) return;
    fill({ ...scene, offer: undefined, position: positionOf(scene, endingOf(scene).step) });
    panel.classList.add("rehearsed");
  }

  return {
    /** @param {Scene} scene */
    draw(scene) {
      const { game, over } = scene;
      if (game.step === endingOf(scene).step - 1) afterPaint(() => rehearse(scene));
      else panel.classList.toggle("rehearsed", false);
      if (!over && panel.hidden) return;
      hide(panel, !over);
      byId("status").classList.toggle("away", over);
      byId("new-deal").classList.toggle("away", over && !scene.replayFirst);
      byId("line").classList.toggle("at-result", over);
      if (over) fill(scene);
    },
  };
}
