// Speaks text with the browser's speech synthesis, for the Read aloud setting.

import { chooseVoice } from "./voices.js";

// WebKit may lose a sentence that is queued before a cancel has taken effect, so wait this long.
const CANCEL_MS = 60;

/**
 * @typedef {ReturnType<typeof createSpeech>} Speech
 * @param {string} language
 * @param {() => boolean} isOn Whether Read aloud is on. While it is off, nothing is spoken.
 * @param {() => void} [onStart] Called whenever a sentence begins to be spoken.
 */
export function createSpeech(language, isOn, onStart = () => {}) {
  const synthesis = /** @type {SpeechSynthesis | undefined} */ (window.speechSynthesis);
  /**
   * Whether any speech has started. Browsers drop speech until a press, and a swipe may not count.
   */
  let hasSpoken = false;
  /** The timer of a sentence that is waiting for a cancel to take effect, or 0. */
  let waiting = 0;

  /** Voices may load late, so this runs each time. Some browsers only load them once asked. */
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
   * Speaks a sentence, interrupting the previous one so that the voice keeps up with the screen.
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
   * Speaks an empty sentence, because WebKit drops all speech until one call is made during a
   * press.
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
