// The rule, the deal, the progress, the theme, and the mark that says a save is not on the server.

/** @import { Scene } from "../game/session.js" */
/** @import { DEFAULTS } from "../sync/settings.js" */
/** @import { Words } from "./words.js" */

import { dayOfDeal } from "../game/days.js";
import { applyAppearance } from "../platform/appearance.js";
import { byId, hide, setAttributes, setText } from "./dom.js";
import { withTheMotion } from "./flights.js";

/**
 * @param {Words} words
 * @param {(news: string) => void} tell
 */
export function createStatus({ t, deal }, tell) {
  const mark = byId("save-mark");
  /** @type {string | null} */
  let marked = null;
  let named = "";
  mark.addEventListener("click", () => marked && tell(marked));

  return {
    /** @param {Scene} scene */
    draw({ game, position }) {
      if (named !== game.deal) {
        setText(byId("deal-name"), deal(game.deal));
        byId("deal-name").classList.toggle("day", dayOfDeal(game.deal, Date.now()) !== null);
        named = game.deal;
      }
      setText(byId("rule-name"), t(`rule.${game.rule}`));
      withTheMotion(() => {
        setText(byId("progress"), t("table.progress", { sorted: position.sorted }));
        byId("progress-made").style.transform = `scaleX(${position.sorted / 52})`;
      });
    },

    /** @param {string | null} trouble */
    mark(trouble) {
      if (trouble === marked) return;
      marked = trouble;
      hide(mark, !trouble);
      if (!trouble) return;
      setAttributes(mark, { "aria-label": t(`mark.${trouble}`), title: t(`message.${trouble}`) });
      // Being offline is ordinary. Only a save that may be lost is worth an interruption.
      if (trouble !== "device_only") tell(trouble);
    },

    /** @param {typeof DEFAULTS} settings */
    apply(settings) {
      const { theme, letter_keys } = settings;
      applyAppearance(settings);
      for (const hint of document.querySelectorAll(".letter-key")) hide(hint, !letter_keys);
      // The browser's own bars: one colour for each of the device's themes, unless one is chosen.
      for (const bar of document.querySelectorAll("meta[data-scheme]")) {
        const scheme = bar.getAttribute("data-scheme");
        const chosen = theme === scheme ? "all" : "not all";
        setAttributes(bar, {
          media: theme === "device" ? `(prefers-color-scheme: ${scheme})` : chosen,
        });
      }
    },
  };
}
