// Read aloud, and its button.

/** @import { Texts } from "../common/texts.js" */

import { byId, hide } from "../common/dom.js";
import { createSpeech } from "../common/speech.js";
import { aloud } from "./words.js";

/**
 * @typedef {ReturnType<typeof createVoice>} Voice
 * @param {Texts} texts
 * @param {() => boolean} isOn
 */
export function createVoice(texts, isOn) {
  const speech = createSpeech(texts.language, isOn);
  const button = byId("say-again");
  let again = "";
  let hasPressed = false;
  /** A browser may drop what is said before the first press, or before its voices have come. */
  let isOwed = false;

  /**
   * @param {string} text
   * @param {string} [inFull] For saying again: the help with its question.
   */
  function say(text, inFull = text) {
    const canSpeak = isOn() && speech.isAvailable();
    again = inFull;
    isOwed = !hasPressed || !canSpeak;
    hide(button, !canSpeak);
    button.classList.toggle("lit", isOwed);
    speech.say(aloud(texts, text));
  }

  const sayWhatIsOwed = () => isOwed && say(again);

  button.addEventListener("click", () => say(again));
  for (const type of ["pointerdown", "keydown", "click"]) {
    addEventListener(type, () => (hasPressed = true), { capture: true });
  }
  for (const type of ["touchend", "keyup", "click"]) addEventListener(type, sayWhatIsOwed);
  window.speechSynthesis?.addEventListener?.("voiceschanged", sayWhatIsOwed);

  return { ...speech, say };
}
