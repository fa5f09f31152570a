// Read aloud in the lesson, and its Say it again button.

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
  const button = byId("say-again");
  const speech = createSpeech(texts.language, isOn, () => button.classList.remove("lit"));
  let again = "";

  /**
   * @param {string} text
   * @param {string} [inFull] What Say it again repeats, such as the question followed by the help.
   */
  function say(text, inFull = text) {
    again = inFull;
    hide(button, !isOn() || !speech.isAvailable());
    button.classList.toggle("lit", !speech.hasSpoken());
    speech.say(aloud(texts, text));
  }

  /** A browser drops what is said before the first press, or before its voices have loaded. */
  function sayIfUnheard() {
    if (!speech.hasSpoken()) say(again);
  }

  button.addEventListener("click", () => say(again));
  for (const type of ["touchend", "keyup", "click"]) addEventListener(type, sayIfUnheard);
  window.speechSynthesis?.addEventListener?.("voiceschanged", sayIfUnheard);

  return { ...speech, say };
}
