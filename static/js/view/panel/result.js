// The result panel: its heading and sentence, the score on the dial, and what to do next.

import { afterPaint, byId, hide, setText } from "../../common/dom.js";
import { endingOf, positionOf } from "../../game/cursor.js";

// A deal was close if at most CLOSE cards are face down, and stopped early if at least EARLY are.
const CLOSE = 5;
const EARLY = 30;
// For a player's first few deals, the result explains why the deal stopped instead of comparing it.
const NEWCOMERS_DEALS = 3;
// A stopped deal is compared with others only if it went further than this percentage of them.
const LEAST_COMPARED = 10;
// Full sorting is compared only if it needed fewer restarts than this percentage of deals.
const LEAST_COMPARED_BY_RESTARTS = 50;

/**
 * Whether a deal is won. Full sorting completes every deal, so there it must have had no restart.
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
 * The sentence under the heading of a deal that sorted every card.
 * @param {Scene} scene
 * @param {Words} words
 */
function describeCompletion(scene, { t }) {
  const { share_below, share_same } = endingOf(scene);
  // The player asked for a deal that comes out, so no odds apply to it.
  if (scene.game.comes_out) return t("result.sure");
  if (isWon(scene)) return t("result.won", { deals: Math.round(1 / share_same) });
  const count = Math.round(100 * (1 - share_below - share_same));
  if (count < LEAST_COMPARED_BY_RESTARTS) return t("result.all_sorted");
  return t("result.fewer", { count });
}

/**
 * The sentence under the heading of a deal that stopped.
 * @param {Scene} scene
 * @param {Words} words
 * @param {boolean} isNewcomer
 */
function describeStop(scene, { t, sentences }, isNewcomer) {
  const count = Math.round(100 * endingOf(scene).share_below);
  if (!isNewcomer && count >= LEAST_COMPARED) return t("result.further", { count });
  const reassurance = isNewcomer && !scene.newBest && t("result.shuffle");
  return sentences(t(`result.why_${scene.game.rule}`), reassurance);
}

/** @param {Needs<"words" | "records">} parts */
export function createResult({ words, records }) {
  const { t } = words;
  const panel = byId("result");

  /** @param {Scene} scene */
  function sentenceOf(scene) {
    if (scene.position.down === 0) return describeCompletion(scene, words);
    return describeStop(scene, words, records.finished() <= NEWCOMERS_DEALS);
  }

  /** @param {Scene} scene */
  function fill(scene) {
    const { game, position, newBest, replayFirst } = scene;
    panel.classList.toggle("won", isWon(scene));
    setText(byId("result-heading"), headingOf(scene, words));
    setText(byId("new-best"), newBest ? t("result.new_best") + t("table.space") : "");
    setText(byId("result-sentence"), sentenceOf(scene));
    setText(byId("result-sorted"), position.sorted);
    setText(byId("result-groups"), t("result.groups", { count: position.groups }));
    setText(byId("result-restarts"), t("records.ended_restarts", { count: position.restarts }));
    hide(byId("result-restarts"), game.rule === "classic");

    hide(byId("result-replay"), !replayFirst);
    hide(byId("result-new"), replayFirst);
    hide(byId("result-carry-on"), !endingOf(scene).carry_on);
    panel.classList.toggle("has-offer", Boolean(scene.offer));
    if (scene.offer) setText(byId("result-back"), words.offer(scene.offer));
  }

  /**
   * Fills in and lays out the result invisibly while the last card is held, so that the final press
   * only has to make it visible.
   * @param {Scene} scene
   */
  function prerender(scene) {
    if (!panel.hidden) return;
    fill({ ...scene, offer: undefined, position: positionOf(scene, endingOf(scene).step) });
    panel.classList.add("prerendered");
  }

  /**
   * Chooses the header's button. While the result has its own New deal, the header offers today's
   * deal or the calendar instead.
   * @param {Scene} scene
   */
  function showHeaderButton({ over, replayFirst, offersToday }) {
    const daily = offersToday ? "header-today" : "header-calendar";
    const shown = over && !replayFirst ? daily : "new-deal";
    for (const id of ["new-deal", "header-today", "header-calendar"]) {
      byId(id).classList.toggle("away", id !== shown);
    }
  }

  return {
    /** @param {Scene} scene */
    draw(scene) {
      const { game, over } = scene;
      if (game.step === endingOf(scene).step - 1) afterPaint(() => prerender(scene));
      else panel.classList.toggle("prerendered", false);
      if (!over && panel.hidden) return;
      hide(panel, !over);
      byId("status").classList.toggle("away", over);
      showHeaderButton(scene);
      byId("line").classList.toggle("at-result", over);
      if (over) fill(scene);
    },
  };
}
