// Speaking with the device's own voice.

import { chooseVoice } from "./voices.js";

// WebKit may lose a sentence that is given before a cancel has taken effect.
const CANCEL_MS = 60;

/**
 * @typedef {ReturnType<typeof createSpeech>} Speech
 * @param {string} language
 * @param {() => boolean} isOn Whether Read aloud is. While it is not, speech is left alone.
 * @param {() => void} [onStart] Called whenever a sentence begins to be spoken.
 */
export function createSpeech(language, isOn, onStart = () => {}) {
  const synthesis = /** @type {SpeechSynthesis | undefined} */ (window.speechSynthesis);
  /** A browser drops speech until it has seen a press, and a swipe may not count as one. */
  let hasSpoken = false;
  /** The timer of a sentence that waits for a cancel, or 0. */
  let waiting = 0;

  /** Looked for each time, since voices may arrive late. Asking makes some browsers load them. */
  const findVoice = () => chooseVoice(synthesis?.getVoices() ?? [], language, navigator.languages);
  const isSpeaking = () => Boolean(synthesis?.speaking || synthesis?.pending);

  /** @param {string} text */
  function speak(text) {
    const voice = findVoice();
    if (!voice) return;
    const utterance = new SpeechSynthesisUtterance(text);
    utterance.onstart = () => {
      if (!text) return;
      hasSpoken = true;
      onStart();
    };
    synthesis?.speak(Object.assign(utterance, { voice, lang: voice.lang, volume: text ? 1 : 0 }));
  }

  function stop() {
    clearTimeout(waiting);
    waiting = 0;
    if (isSpeaking()) synthesis?.cancel();
  }

  /**
   * A new sentence cuts off the last, so the voice never falls behind the screen.
   * @param {string} text
   */
  function say(text) {
    if (!isOn() || document.hidden) return;
    const mustWait = isSpeaking() || waiting !== 0;
    stop();
    if (!text) return;
    if (!mustWait) return speak(text);
    waiting = setTimeout(() => {
      waiting = 0;
      speak(text);
    }, CANCEL_MS);
  }

  /**
   * WebKit drops all speech until one call has been made inside a press.
   * @param {Event} event
   */
  function unlock({ isTrusted }) {
    if (isTrusted && !hasSpoken && isOn()) speak("");
  }

  for (const type of ["pointerup", "touchend", "keydown", "click"]) addEventListener(type, unlock);
  addEventListener("pagehide", () => isOn() && stop());
  document.addEventListener("visibilitychange", () => document.hidden && isOn() && stop());
  if (isOn()) findVoice();

  return {
    say,
    stop,
    isSpeaking,
    hasSpoken: () => hasSpoken,
    isAvailable: () => findVoice() !== undefined,
  };
}
