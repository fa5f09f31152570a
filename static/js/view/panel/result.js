import { endingOf, positionOf } from "../../game/cursor.js";
import { dayOfDeal } from "../../game/days.js";
import { afterPaint, byId, hide, setText } from "../dom.js";

// With so few cards left a deal was close, and with so many it stopped early.
const CLOSE = 5;
const EARLY = 30;

/** Complete, and not merely because its rule restarts until it is. */
export const isWon = (/** @type {Scene} */ { game, position }) =>
  position.phase === "complete" && (game.rule !== "full-practice" || position.restarts === 0);

/** @type {(scene: Scene, words: Words) => string} */
export function headingOf({ game, position: { down } }, { t }) {
  if (game.rule === "full-practice") return t("result.exercise");
  if (down === 0) return t("result.complete");
  if (down <= CLOSE) return t("result.close", { count: down });
  return t(down >= EARLY ? "result.early" : "result.stopped", { count: down });
}

/** @type {(scene: Scene, words: Words) => string} The score as a line of text. */
function scoreOf({ game, position: { sorted, groups, restarts } }, { t }) {
  const complete = [groups, t("result.groups", { count: groups })].join(t("table.space"));
  const figures = [t("table.progress", { sorted }), complete];
  if (game.rule !== "classic") figures.push(t("records.ended_restarts", { count: restarts }));
  return figures.join(t("table.comma"));
}

/**
 * How usual an ending is, counted in deals.
 * @param {Scene} scene
 * @param {Words} words
 */
export function howUsual(scene, { t }) {
  const { phase, restarts, share_below, share_same } = endingOf(scene);
  if (isWon(scene)) return t("result.won", { deals: Math.round(1 / share_same) });
  const measure = phase === "complete" && restarts > 0 ? "fewer" : "sooner";
  const count = Math.round(100 * share_below);
  if (count === 0) return t(`result.${measure}_rare`);
  if (count === 100) return t(`result.${measure}_all`);
  return t(`result.${measure}`, { count });
}

/**
 * @param {Words} words
 * @returns {(scene: Scene) => void}
 */
export function createResult(words) {
  const { t } = words;
  const panel = byId("result");

  /** @param {Scene} scene */
  function fill(scene) {
    const { game, position, newBest } = scene;
    panel.classList.toggle("won", isWon(scene));
    setText(byId("result-heading"), headingOf(scene, words));
    // While the dial tells the last card's time, it has no room for the score.
    byId("score").classList.toggle("unseen", scene.time !== null);
    const [remark, aside = ""] = [
      scene.time ? scoreOf(scene, words) : "",
      position.down ? t(`result.why_${game.rule}`) : "",
      scene.suggestsOneTap ? t("result.one_tap") : howUsual(scene, words),
    ].filter(Boolean);
    setText(byId("result-remark"), remark);
    setText(byId("result-aside"), aside);
    for (const figure of /** @type {const} */ (["sorted", "down", "groups", "restarts"])) {
      const count = position[figure];
      setText(byId(`result-${figure}`), count);
      setText(byId(`result-${figure}-name`), t(`result.${figure}`, { count }));
    }
    hide(byId("figure-restarts"), game.rule === "classic");
    hide(byId("new-best"), !newBest);
  }

  /** @param {Scene} scene */
  function offerActions(scene) {
    const { game, replayFirst, offersToday, offer, oneTap } = scene;
    const todayFirst = scene.isNewDay && !replayFirst;
    const suggests = scene.suggestsOneTap && !oneTap;
    hide(byId("result-replay"), !replayFirst);
    hide(byId("result-new"), replayFirst);
    byId("result-new").classList.toggle("primary", !todayFirst);
    hide(byId("result-today-first"), !todayFirst);
    hide(byId("result-today"), !offersToday || todayFirst);
    hide(byId("result-one-tap"), !suggests);
    // A phone's row holds five.
    hide(byId("result-calendar"), !dayOfDeal(game.deal, Date.now()) || offer || suggests);
    hide(byId("result-back"), !offer);
    hide(byId("result-carry-on"), !endingOf(scene).carry_on);
  }

  /** While the last card is in hand it is laid out unseen, so that the press has only to show it. */
  function rehearse(/** @type {Scene} */ scene) {
    if (!panel.hidden) return;
    fill({ ...scene, position: positionOf(scene, endingOf(scene).step) });
    offerActions(scene);
    panel.classList.add("rehearsed");
  }

  return (scene) => {
    const { game, over } = scene;
    if (game.step === endingOf(scene).step - 1) afterPaint(() => rehearse(scene));
    else panel.classList.toggle("rehearsed", false);
    if (!over && panel.hidden) return;
    hide(panel, !over);
    for (const id of ["status", "controls", "keys"]) byId(id).classList.toggle("away", over);
    byId("new-deal").classList.toggle("away", over && !scene.replayFirst);
    byId("line").classList.toggle("at-result", over);
    if (!over) return;
    fill(scene);
    offerActions(scene);
  };
}
