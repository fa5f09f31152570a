// The free clock ("A clock to turn"): geared hands with their time in figures and words. It asks no
// questions.

/** @import { Texts } from "../common/texts.js" */
/** @import { MovableHands } from "./hands.js" */
/** @import { Setting } from "./setting.js" */
/** @import { Voice } from "./voice.js" */

import { byId, setAttributes } from "../common/dom.js";
import { countRoundRim } from "./face.js";
import { showSetting } from "./hands.js";
import { gearedHands } from "./mechanisms.js";
import { showTime } from "./panel.js";
import { lighting, settingAt } from "./setting.js";
import { keepInTab, keptInTab } from "./tab.js";
import { timeAt } from "./time.js";
import { wordingsOf } from "./words.js";

/**
 * The long hand is lit until the other is chosen, so that no tap changes the hour by surprise.
 * @type {Setting}
 */
const START = { ...settingAt({ hour: 10, minute: 0 }), lit: "minute", hasLightPassed: true };

/**
 * @param {Texts} texts
 * @param {Voice} voice
 * @param {number} level
 */
export function beginFreeClock(texts, voice, level) {
  const mechanism = gearedHands(level);
  /** @type {{ setting: Setting, isCovered: boolean, hasMinutes: boolean }} */
  let state = keptInTab() ?? {
    setting: lighting(START, START.lit, mechanism),
    isCovered: false,
    hasMinutes: false,
  };

  /** @type {MovableHands["follow"]} */
  function follow(angles) {
    const time = timeAt(angles.hour);
    showTime(time, wordingsOf(texts, time, level));
  }

  /** @param {Partial<typeof state>} changes */
  function change(changes) {
    state = { ...state, ...changes };
    const { setting, isCovered, hasMinutes } = state;
    keepInTab(state);
    showSetting(texts, setting, mechanism);
    follow(setting.angles);
    byId("asked").classList.toggle("covered", isCovered);
    setAttributes(byId("cover"), { "aria-pressed": `${isCovered}` });
    setAttributes(byId("show-minutes"), { "aria-pressed": `${hasMinutes}` });
    if ("hasMinutes" in changes) countRoundRim(hasMinutes ? 55 : null);
    else
      voice.say(isCovered ? "" : wordingsOf(texts, timeAt(setting.angles.hour), level).join(". "));
  }

  change(state);
  return {
    /** @returns {MovableHands} */
    hands: () => ({
      mechanism,
      follow,
      setting: state.setting,
      set: (setting) => change({ setting }),
    }),
    toggleCover: () => change({ isCovered: !state.isCovered }),
    toggleMinutes: () => change({ hasMinutes: !state.hasMinutes }),
  };
}
