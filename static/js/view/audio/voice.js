// Reading aloud, with the device's own voice.

/** @import { Scene } from "../../game/scene.js" */
/** @import { Core } from "../../game/core.js" */
/** @import { Words } from "../words.js" */

import { headingOf } from "../panel/result.js";

/**
 * @param {Words} words
 * @param {Core} core
 */
export function createVoice(words, { settings }) {
  const { t, language } = words;
  const speech = /** @type {SpeechSynthesis | undefined} */ (window.speechSynthesis);
  // Browsers refuse to speak before the player has done something.
  let mayStart = false;
  for (const type of ["pointerdown", "keydown", "click"])
    addEventListener(type, () => (mayStart = true), { capture: true, once: true });

  /** Looked for each time, since voices may arrive late. One on the device cannot lag. */
  function findVoice() {
    const inLanguage = speech?.getVoices().filter(({ lang }) => lang.split(/[-_]/)[0] === language);
    const local = inLanguage?.filter(({ localService }) => localService);
    const choices = local?.length ? local : inLanguage;
    const isOwnAccent = (/** @type {SpeechSynthesisVoice} */ { lang }) =>
      lang === navigator.language;
    return choices?.find((voice) => voice.default) ?? choices?.find(isOwnAccent) ?? choices?.[0];
  }

  /** A new sentence cuts off the last, so the voice never falls behind the play. */
  function say(/** @type {string} */ text) {
    if (!settings.now().voice || !mayStart) return;
    speech?.cancel();
    const voice = findVoice();
    if (!voice || !text) return;
    const spoken = text.replace(/\b[AJQK]\b/g, (letter) => t(`spoken.${letter}`));
    const utterance = new SpeechSynthesisUtterance(spoken);
    utterance.lang = voice.lang;
    utterance.voice = voice;
    speech?.speak(utterance);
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
      const { sorted } = scene.position;
      say(t("spoken.result", { heading: headingOf(scene, words), sorted }));
    },
  };
}
