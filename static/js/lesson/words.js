// What the lesson says. Nothing here has a time in figures, so all of it can be read aloud.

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
 */
export function promptFor(texts, activity, { card, time }) {
  const { t } = texts;
  if (activity === "read_clock") return t("lesson_say.read");
  if (activity === "set_clock") return t("lesson_say.set", { time: inWords(texts, time) });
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
    long: numeralOfLongHand(activity === "set_clock" ? given : asked),
    time: inWords(texts, asked),
    next_hour: oClock(nextHour(asked)),
    from: oClock(startOfRun(asked).hour),
  };
  return t(`lesson_${activity}.${adviceName(help, asked)}`, values);
}

/**
 * A slip that has a name of its own is named again beside the second stage's shading.
 * @param {Help} help
 * @param {Time} asked
 */
function adviceName({ slip, wedge, fives, run }, asked) {
  if (run) return "run";
  if (slip === "hour" && wedge) return "wedge";
  if (slip === "minutes" && asked.minute === 0) return "o_clock";
  if (slip === "minutes" && fives) return asked.minute % 5 === 0 ? "fives" : "fives_and_ones";
  return slip;
}
