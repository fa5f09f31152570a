// Reading aloud, with the device's own voice.

import { headingOf } from "../panel/result.js";
import { chooseVoice } from "./voices.js";

// WebKit may lose a sentence that is given before a cancel has taken effect.
const CANCEL_MS = 60;

/** @param {Parts} parts */
export function createVoice({ words, settings }) {
  const { t, language } = words;
  const speech = /** @type {SpeechSynthesis | undefined} */ (window.speechSynthesis);
  // Browsers refuse to speak before the player has done something.
  let mayStart = false;
  for (const type of ["pointerdown", "keydown", "click"])
    addEventListener(type, () => (mayStart = true), { capture: true, once: true });

  let waiting = 0;

  /** Looked for each time, since voices may arrive late. */
  const findVoice = () => chooseVoice(speech?.getVoices() ?? [], language, navigator.languages);

  /** @param {string} text */
  function speak(text) {
    waiting = 0;
    const voice = findVoice();
    if (!voice || !text || !settings.now().voice) return;
    const spoken = text.replace(/\b[AJQK]\b/g, (letter) => t(`spoken.${letter}`));
    speech?.speak(Object.assign(new SpeechSynthesisUtterance(spoken), { voice, lang: voice.lang }));
  }

  /** A new sentence cuts off the last, so the voice never falls behind the play. */
  function say(/** @type {string} */ text) {
    if (!settings.now().voice || !mayStart) return;
    const isSpeaking = speech?.speaking || speech?.pending;
    if (!isSpeaking && !waiting) return speak(text);
    if (isSpeaking) speech.cancel();
    clearTimeout(waiting);
    waiting = setTimeout(speak, CANCEL_MS, text);
  }

  let wasOn = false;
  function followSetting() {
    const isOn = settings.now().voice;
    if (isOn === wasOn) return;
    wasOn = isOn;
    // Asking for the voices is what makes some browsers load them.
    if (isOn) findVoice();
    else speech?.cancel();
  }
  followSetting();
  settings.changed.on(followSetting);

  return {
    say,
    isAvailable: () => findVoice() !== undefined,

    /** @param {Scene} scene */
    sayResult(scene) {
      if (!scene.over || scene.cause !== "place") return;
      const heading = headingOf(scene, words).replace(/[!！]$/, "");
      say(t("spoken.result", { heading, sorted: scene.position.sorted }));
    },
  };
}
