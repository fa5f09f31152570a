// Which of a device's voices to read with.

import { readLocale } from "../../platform/locale.js";

// Apple lists its joke and robot voices first. Safari gives their kind, and Chrome only their names.
const NOVELTY_KINDS = /eloquence|synthesis\.voice\.(?!Alex)/;
const NOVELTY_NAMES =
  `Albert,Bad News,Bahh,Bells,Boing,Bubbles,Cellos,Eddy,Flo,Fred,Good News,Grandma,
Grandpa,Jester,Junior,Kathy,Organ,Ralph,Reed,Rocko,Sandy,Shelley,Superstar,Trinoids,Whisper,Wobble,
Zarvox`.split(/,\s*/);

/** @param {SpeechSynthesisVoice} voice */
const isNovelty = ({ name, voiceURI }) =>
  NOVELTY_KINDS.test(voiceURI) || NOVELTY_NAMES.includes(name.split(" (")[0]);

/**
 * An ordinary voice in the page's language. One on the device comes first, since it cannot lag;
 * then one in the reader's own accent; then the device's default.
 * @type {(voices: SpeechSynthesisVoice[], language: string, readers: readonly string[]) => SpeechSynthesisVoice | undefined}
 */
export function chooseVoice(voices, language, readers) {
  const accent = readers.map(readLocale).find((locale) => locale.language === language)?.region;
  /** @param {SpeechSynthesisVoice} voice */
  const merit = (voice) =>
    4 * Number(voice.localService) +
    2 * Number(readLocale(voice.lang).region === accent) +
    Number(Boolean(voice.default));
  const usable = voices.filter((it) => it.lang.split(/[-_]/)[0] === language && !isNovelty(it));
  return usable.sort((a, b) => merit(b) - merit(a))[0];
}
