// Chooses which of a device's voices Read aloud uses.

import { readLocale } from "../platform/locale.js";

// Apple lists its joke and robot voices first, and they must be skipped. Chrome gives only their
// names, and Safari may translate the names, so a voice's identifier is checked too.
const NOVELTIES = `Albert BadNews Bahh Bells Boing Bubbles Cellos Deranged Eddy Flo Fred GoodNews
  Grandma Grandpa Hysterical Jester Junior Kathy Organ PipeOrgan Princess Ralph Reed Rocko Sandy
  Shelley Superstar Trinoids Whisper Wobble Zarvox`.split(/\s+/);
const NOVELTY_IDENTIFIER = new RegExp(`eloquence|\\.(${NOVELTIES.join("|")})$`);

/** @param {SpeechSynthesisVoice} voice */
function isNovelty({ name, voiceURI }) {
  const shortName = name.split(" (")[0].replaceAll(" ", "");
  return NOVELTIES.includes(shortName) || NOVELTY_IDENTIFIER.test(voiceURI);
}

/**
 * Returns an ordinary voice in the page's language. It prefers a local voice, which has no network
 * delay, then one with the user's regional accent, and then the device's default.
 * @param {SpeechSynthesisVoice[]} voices
 * @param {string} language
 * @param {readonly string[]} readersLocales
 * @returns {SpeechSynthesisVoice | undefined}
 */
export function chooseVoice(voices, language, readersLocales) {
  const accent = readersLocales.map(readLocale).find((it) => it.language === language)?.region;
  /** @param {SpeechSynthesisVoice} voice */
  const merit = (voice) =>
    (voice.localService ? 4 : 0) +
    (readLocale(voice.lang).region === accent ? 2 : 0) +
    (voice.default ? 1 : 0);
  /** @param {SpeechSynthesisVoice} voice */
  const speaksIt = ({ lang }) => lang !== "" && readLocale(lang).language === language;
  const usable = voices.filter((voice) => speaksIt(voice) && !isNovelty(voice));
  return usable.sort((a, b) => merit(b) - merit(a))[0];
}
