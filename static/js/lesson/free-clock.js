// A clock to turn: the hands of Set the clock, with no question.

/** @import { Texts } from "../common/texts.js" */
/** @import { Clock } from "./hands.js" */
/** @import { Setting } from "./setting.js" */
/** @import { Voice } from "./voice.js" */

import { byId, setAttributes } from "../common/dom.js";
import { countRoundRim } from "./face.js";
import { showSetting } from "./hands.js";
import { showTime } from "./panel.js";
import { startingSetting } from "./setting.js";
import { keepInTab, keptInTab } from "./tab.js";
import { inBothWays } from "./words.js";

/**
 * @param {Texts} texts
 * @param {Voice} voice
 * @param {number} level
 */
export function beginFreeClock(texts, voice, level) {
  /** @type {{ setting: Setting, isCovered: boolean, hasMinutes: boolean }} */
  let state = keptInTab() ?? { setting: startingSetting(), isCovered: false, hasMinutes: false };
  const task = { level };
  /** @type {Clock["follow"]} */
  const follow = (time) => showTime(time, inBothWays(texts, time, level));

  /** @param {Partial<typeof state>} changes */
  function change(changes) {
    state = { ...state, ...changes };
    const { setting, isCovered, hasMinutes } = state;
    keepInTab(state);
    showSetting({ texts, setting, task });
    follow(setting.time);
    byId("asked").classList.toggle("covered", isCovered);
    setAttributes(byId("cover"), { "aria-pressed": `${isCovered}` });
    setAttributes(byId("show-minutes"), { "aria-pressed": `${hasMinutes}` });
    if ("hasMinutes" in changes) countRoundRim(hasMinutes ? 55 : null);
    else voice.say(isCovered ? "" : inBothWays(texts, setting.time, level).join(". "));
  }

  change(state);
  return {
    /** @returns {Clock} */
    clock: () => ({
      texts,
      task,
      follow,
      setting: state.setting,
      set: (setting) => change({ setting }),
    }),
    toggleCover: () => change({ isCovered: !state.isCovered }),
    toggleMinutes: () => change({ hasMinutes: !state.hasMinutes }),
  };
}
