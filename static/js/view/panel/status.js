// The rule, the deal, the progress, and the mark that says a save is not on the server.

import { all, byId, hide, setAttributes, setText } from "../../common/dom.js";
import { dayOfDeal } from "../../game/days.js";
import { afterFirstFrame } from "../table/flights.js";

/** @param {Needs<"words" | "settings" | "session" | "sync">} parts */
export function createStatus({ words: { t, deal }, settings, session, sync }) {
  const mark = byId("save-mark");
  /** @type {string | null} */
  let trouble = null;
  mark.addEventListener("click", () => trouble && session.notices.emit(trouble));

  function showRule() {
    const rule = session.scene()?.game.rule;
    if (!rule) return;
    setText(byId("rule-name"), t(`rule.${rule}`));
    hide(byId("rule-aside"), rule === settings.now().rule);
  }

  return {
    showRule,

    /** @param {Scene} scene */
    draw({ game, position, reason }) {
      if (reason) {
        showRule();
        for (const name of all(".deal-name")) setText(name, deal(game.deal));
        byId("deal-name").classList.toggle("day", dayOfDeal(game.deal, Date.now()) !== null);
      }
      afterFirstFrame(() => {
        setText(byId("progress"), t("table.progress", { sorted: position.sorted }));
        byId("progress-made").style.transform = `scaleX(${position.sorted / 52})`;
      });
    },

    showTrouble() {
      if (sync.trouble() === trouble) return;
      trouble = sync.trouble();
      hide(mark, !trouble);
      if (!trouble) return;
      setAttributes(mark, { "aria-label": t(`mark.${trouble}`), title: t(`message.${trouble}`) });
      // Being offline is normal, so show a notice only when a save may be lost.
      if (trouble !== "device_only") session.notices.emit(trouble);
    },
  };
}
