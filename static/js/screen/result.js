/** @import { Ending, Rule, Scene } from "../types.js" */

import { byId, setText } from "../dom.js";
import { t } from "../words.js";

/** @param {Scene} scene */
export function showResult({ game, position, mode, over }) {
  const panel = byId("result");
  panel.hidden = !over || mode === "waiting";
  if (panel.hidden) return;

  const { rule } = game.entry;
  const ending = game.timeline.endings[rule];
  setText(byId("result-heading"), t(`result.${heading(rule, ending)}`));
  setText(byId("result-usual"), howUsual(rule, ending));
  for (const figure of /** @type {const} */ (["sorted", "down", "groups", "restarts"])) {
    setText(byId(`result-${figure}`), position[figure]);
  }
  byId("carry-on").hidden = ending.carry_on === null;
  byId("open-why").hidden = rule !== "classic" || ending.phase !== "stopped";
}

/**
 * @param {Rule} rule
 * @param {Ending} ending
 */
function heading(rule, { phase }) {
  if (rule === "full-practice") return "exercise";
  return rule === "classic" && phase === "stopped" ? "fourth_king" : phase;
}

/**
 * @param {Rule} rule
 * @param {Ending} ending
 */
function howUsual(rule, { phase, sorted, restarts, share_below, share_same }) {
  if (rule === "full-practice") {
    if (restarts === 0) return t("result.needs_none", { share: roughly(share_same) });
    return t("result.needs_fewer", { count: restarts, share: roughly(share_below) });
  }
  const values = { sorted, rule: t(`result.${rule}`) };
  if (phase === "complete") return t("result.comes_out", { ...values, share: roughly(share_same) });
  if (share_below === 0) return t("result.stops_soonest", values);
  return t("result.stops_sooner", { ...values, share: roughly(share_below) });
}

/** @param {number} share */
function roughly(share) {
  if (share < 0.01) return t("result.under_one");
  if (share > 0.99) return t("result.over_ninety_nine");
  return t("result.about", { percent: Math.round(100 * share) });
}
