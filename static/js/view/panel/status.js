// The rule, the deal, the progress, the theme, and the mark that says a save is not on the server.

import { dayOfDeal } from "../../game/days.js";
import { all, byId, hide, setAttributes, setText } from "../dom.js";
import { afterFirstFrame } from "../table/flights.js";

/** @param {Parts} parts */
export function createStatus({ words: { t, deal }, session, rounds }) {
  const mark = byId("save-mark");
  /** @type {string | null} */
  let trouble = null;
  mark.addEventListener("click", () => trouble && session.news.emit(trouble));

  return {
    /** @param {Scene} scene */
    draw({ game, position, reason }) {
      if (reason) {
        setText(byId("rule-name"), t(`rule.${game.rule}`));
        for (const name of all(".deal-name")) setText(name, deal(game.deal));
        byId("deal-name").classList.toggle("day", dayOfDeal(game.deal, Date.now()) !== null);
      }
      afterFirstFrame(() => {
        setText(byId("progress"), t("table.progress", { sorted: position.sorted }));
        byId("progress-made").style.transform = `scaleX(${position.sorted / 52})`;
      });
    },

    showTrouble() {
      if (rounds.trouble() === trouble) return;
      trouble = rounds.trouble();
      hide(mark, !trouble);
      if (!trouble) return;
      setAttributes(mark, { "aria-label": t(`mark.${trouble}`), title: t(`message.${trouble}`) });
      // Being offline is ordinary. Only a save that may be lost is worth an interruption.
      if (trouble !== "device_only") session.news.emit(trouble);
    },

    /** @param {string} theme The browser's own bars have a colour for each of the device's themes. */
    showTheme(theme) {
      for (const bar of all("meta[data-scheme]")) {
        const { scheme } = bar.dataset;
        const chosen = theme === scheme ? "all" : "not all";
        const media = theme === "device" ? `(prefers-color-scheme: ${scheme})` : chosen;
        setAttributes(bar, { media });
      }
    },
  };
}
