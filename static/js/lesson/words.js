// Builds the lesson's sentences. They never write a time as "3:45", so that they can be read aloud.

/** @import { Texts } from "../common/texts.js" */
/** @import { Activity } from "./address.js" */
/** @import { Question } from "./questions.js" */
/** @import { Help } from "./slips.js" */
/** @import { Hand, Time } from "./time.js" */

import { anglesOf, nextHour, startOfRun, timeAt } from "./time.js";

/**
 * Returns a time in words, such as "quarter to four".
 * @param {Texts} texts
 * @param {Time} time
 */
export function inWords({ t }, time) {
  const hour = t(`lesson_hour.${time.hour}`);
  return t(`lesson_time.${time.minute}`, { hour, next: t(`lesson_hour.${nextHour(time)}`) });
}

/**
 * Returns the one or two wordings of a time. The five-minute and single-minute levels put the
 * digital wording first, as in "three forty-five" and "quarter to four".
 * @param {Texts} texts
 * @param {Time} time
 * @param {number} level
 */
export function wordingsOf(texts, time, level) {
  const { t, has } = texts;
  const byFigures = `lesson_figures.${time.minute}`;
  const isTaught = level <= 5 && has(byFigures);
  const first = isTaught ? [t(byFigures, { hour: t(`lesson_hour.${time.hour}`) })] : [];
  return [...new Set([...first, inWords(texts, time)])];
}

/**
 * The one wording that a question uses for its time: on the card, in the prompt and in the help.
 * @param {Texts} texts
 * @param {Time} time
 * @param {number} level
 */
export const asAsked = (texts, time, level) => wordingsOf(texts, time, level)[0];

/**
 * Spells out Japanese hours and minutes for speech, as a voice may misread a digit with a counter.
 * @param {Texts} texts
 * @param {string} text
 */
export function aloud({ t, has }, text) {
  const WRITTEN = /\d+(?:じ|[ふぷ]ん)/g;
  return text.replace(WRITTEN, (it) => (has(`lesson_aloud.${it}`) ? t(`lesson_aloud.${it}`) : it));
}

/**
 * @param {Texts} texts
 * @param {Time} time
 * @param {number} level
 */
export function praiseFor(texts, time, level) {
  const [words, other] = wordingsOf(texts, time, level);
  return texts.t(other ? "lesson_say.right_both" : "lesson_say.right", { time: words, other });
}

/**
 * Describes where a hand points, for screen readers.
 * @param {Texts} texts
 * @param {Hand} hand
 * @param {number} angle
 */
export function placeOfHand({ t }, hand, angle) {
  const numeral = timeAt(angle).hour;
  const past = (angle % 30) / 6;
  const values = { numeral, next: (numeral % 12) + 1, count: past };
  return t(`lesson_hand.${hand}_${past === 0 ? "at" : "between"}`, values);
}

/**
 * @param {Texts} texts
 * @param {Time} time
 */
export function placesOfHands(texts, time) {
  const { hour, minute } = anglesOf(time);
  return `${placeOfHand(texts, "hour", hour)} ${placeOfHand(texts, "minute", minute)}`;
}

/**
 * @param {Texts} texts
 * @param {Activity} activity
 * @param {Question} question
 * @param {number} level
 */
export function promptFor(texts, activity, { card, time }, level) {
  const { t } = texts;
  if (activity === "read_clock") return t("lesson_say.read");
  if (activity === "set_clock") return t("lesson_say.set", { time: asAsked(texts, time, level) });
  const values = { numeral: time.hour, rank: t(`rank.${card[0]}`) };
  return t("AJQ".includes(card[0]) ? "lesson_say.find_letter" : "lesson_say.find", values);
}

/**
 * @param {Texts} texts
 * @param {Activity} activity
 * @param {Time} asked
 * @param {number} level
 * @param {Help} help
 */
export function adviceFor(texts, activity, asked, level, help) {
  const { t } = texts;
  /** @param {number} hour */
  const oClock = (hour) => inWords(texts, { hour, minute: 0 });
  const numerals = { numeral: asked.hour, next: nextHour(asked) };
  const values = {
    ...numerals,
    place: t(`lesson_place.${placeName(asked)}`, numerals),
    given: help.given?.hour ?? "",
    time: asAsked(texts, asked, level),
    next_hour: oClock(nextHour(asked)),
    from: oClock(startOfRun(asked).hour),
  };
  return t(`lesson_${activity}.${adviceName(help, asked)}`, values);
}

/**
 * Returns the name of the text that says where the short hand belongs.
 * @param {Time} asked
 */
function placeName({ minute }) {
  if (minute === 0) return "on";
  return minute < 30 ? "just_past" : "between";
}

/**
 * Returns the name of the text that goes with some help. The first help explains the kind of
 * mistake, and later ones describe what is being shown.
 * @param {Help} help
 * @param {Time} asked
 */
function adviceName({ slip, hour, fives, run, answer }, { minute }) {
  if (answer) return "answer";
  if (run) return "run";
  if (hour) return minute === 0 ? "on_hour" : "past_hour";
  if (!fives) return slip;
  if (minute === 0) return "o_clock";
  return minute % 5 === 0 ? "fives" : "fives_and_ones";
}
