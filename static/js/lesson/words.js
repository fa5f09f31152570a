// What the lesson says. No time here is written as "3:45", so all of it can be read aloud.

/** @import { Texts } from "../common/texts.js" */
/** @import { Activity } from "./address.js" */
/** @import { Question } from "./questions.js" */
/** @import { Help } from "./slips.js" */
/** @import { Hand, Time } from "./time.js" */

import { nextHour, numeralOfLongHand, startOfRun } from "./time.js";

/**
 * Such as "quarter to four".
 * @param {Texts} texts
 * @param {Time} time
 */
export function inWords({ t }, time) {
  const hour = t(`lesson_hour.${time.hour}`);
  return t(`lesson_time.${time.minute}`, { hour, next: t(`lesson_hour.${nextHour(time)}`) });
}

/**
 * From five minutes on, a time is also said by its figures, as in "three forty-five". That is first.
 * @param {Texts} texts
 * @param {Time} time
 * @param {number} level
 */
export function inBothWays(texts, time, level) {
  const { t, has } = texts;
  const byFigures = `lesson_figures.${time.minute}`;
  const isTaught = level <= 5 && has(byFigures);
  const first = isTaught ? [t(byFigures, { hour: t(`lesson_hour.${time.hour}`) })] : [];
  return [...new Set([...first, inWords(texts, time)])];
}

/**
 * For a voice, which may misread a figure that is written with a word, as Japanese hours are.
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
  const [words, other] = inBothWays(texts, time, level);
  return texts.t(other ? "lesson_say.right_both" : "lesson_say.right", { time: words, other });
}

/**
 * Where a hand is, for a child who cannot see it.
 * @param {Texts} texts
 * @param {Hand} hand
 * @param {Time} time
 */
export function placeOfHand({ t }, hand, time) {
  const numeral = hand === "hour" ? time.hour : numeralOfLongHand(time);
  const past = hand === "hour" ? time.minute : time.minute % 5;
  const values = { numeral, next: (numeral % 12) + 1, count: past };
  return t(`lesson_hand.${hand}_${past === 0 ? "at" : "between"}`, values);
}

/**
 * @param {Texts} texts
 * @param {Time} time
 */
export const placesOfHands = (texts, time) =>
  `${placeOfHand(texts, "hour", time)} ${placeOfHand(texts, "minute", time)}`;

/**
 * @param {Texts} texts
 * @param {Activity} activity
 * @param {Question} question
 * @param {number} level
 */
export function promptFor(texts, activity, { card, time }, level) {
  const { t } = texts;
  if (activity === "read_clock") return t("lesson_say.read");
  if (activity === "set_clock")
    return t("lesson_say.set", { time: inBothWays(texts, time, level)[0] });
  const values = { numeral: time.hour, rank: t(`rank.${card[0]}`) };
  return t("AJQ".includes(card[0]) ? "lesson_say.find_letter" : "lesson_say.find", values);
}

/**
 * @param {Texts} texts
 * @param {Activity} activity
 * @param {Time} asked
 * @param {Time} given
 * @param {Help} help
 */
export function adviceFor(texts, activity, asked, given, help) {
  const { t } = texts;
  /** @param {number} hour */
  const oClock = (hour) => inWords(texts, { hour, minute: 0 });
  const values = {
    numeral: asked.hour,
    next: nextHour(asked),
    given: given.hour,
    time: inWords(texts, asked),
    next_hour: oClock(nextHour(asked)),
    from: oClock(startOfRun(asked).hour),
  };
  return t(`lesson_${activity}.${adviceName(help, asked)}`, values);
}

/**
 * The first stage names the slip, and each of the others says what it shows.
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
