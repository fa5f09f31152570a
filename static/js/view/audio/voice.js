// Read aloud in the game: speaks each message, and the result.

import { createSpeech } from "../../common/speech.js";
import { headingOf } from "../panel/result.js";

/** @param {Needs<"words" | "settings">} parts */
export function createVoice({ words, settings }) {
  const { t } = words;
  const speech = createSpeech(words.language, () => settings.now().voice);

  /** Browsers refuse to speak before the first press. */
  let mayStart = false;
  for (const type of ["pointerdown", "keydown", "click"]) {
    addEventListener(type, () => (mayStart = true), { capture: true, once: true });
  }

  let wasOn = settings.now().voice;
  settings.changed.on(() => {
    const isOn = settings.now().voice;
    if (wasOn && !isOn) speech.stop();
    wasOn = isOn;
  });

  /**
   * Speaks a text, with the letters A, J, Q and K replaced by the names of their ranks.
   * @param {string} text
   */
  function say(text) {
    if (mayStart) speech.say(text.replace(/\b[AJQK]\b/g, (letter) => t(`spoken.${letter}`)));
  }

  return {
    say,
    isAvailable: speech.isAvailable,

    /** @param {Scene} scene */
    sayResult(scene) {
      if (!scene.over || scene.cause !== "place") return;
      const heading = headingOf(scene, words).replace(/[!！]$/, "");
      say(t("spoken.result", { heading, sorted: scene.position.sorted }));
    },
  };
}
