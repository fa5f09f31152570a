// One lesson as it goes: plain functions over one state. Each changes it, and then draws it.

/** @import { Speech } from "../common/speech.js" */
/** @import { Texts } from "../common/texts.js" */
/** @import { ChosenLesson } from "./address.js" */
/** @import { Entry } from "./entry.js" */
/** @import { Progress } from "./progress.js" */
/** @import { Question } from "./questions.js" */
/** @import { Time } from "./time.js" */

import { byId, hide, setAttributes, setText } from "../common/dom.js";
import { nextLesson } from "./address.js";
import { NO_ENTRY, timeOf } from "./entry.js";
import { countFives, handElement, runHands, shadeHour, showHands, swingHands } from "./face.js";
import { showAsked, showCard, showDots, showEntry, showKeys, showMessage } from "./panel.js";
import { drawPiles, flyToPile } from "./piles.js";
import { isRoundOver, saveProgress } from "./progress.js";
import { questionsOf, ROUND, startingTime } from "./questions.js";
import { celebrate, drawRound } from "./round.js";
import { helpFor } from "./slips.js";
import { isSameTime, NOON, startOfRun, twoDigits } from "./time.js";
import { adviceFor, inWords, placeOfHand, placesOfHands, promptFor } from "./words.js";

// A right answer stays long enough for a slow reader to see the time beside its words.
const RIGHT_MS = 1400;
// It stays while the voice is saying it too, but a voice that hangs does not hold the child up.
const VOICE_CHECKS = { every: 200, most: 15 };
const FLIGHT_MS = 450;
const RUN = { wait: 900, ms: 3000, rest: 2000 };
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @typedef {object} Play
 * @property {Texts} texts
 * @property {Speech} speech
 * @property {ChosenLesson} lesson
 * @property {Progress} progress
 * @property {Question[]} questions
 * @property {"asking" | "right" | "round"} phase
 * @property {Entry} entry In Read the clock.
 * @property {Time} hands Where the child has them. In Read the clock, the time that is asked.
 * @property {boolean} isDemonstrating In Set the clock, the hands are not where the child has them.
 * @property {string} said The last message, for saying again.
 * @property {number} timer What is to happen next by itself.
 */

/**
 * @param {Pick<Play, "texts" | "speech" | "lesson" | "progress">} given
 * @returns {Play}
 */
export function begin(given) {
  const questions = questionsOf(given.progress.deal.route, given.lesson.level);
  /** @type {Play} */
  const play = {
    ...given,
    questions,
    phase: "asking",
    entry: NO_ENTRY,
    hands: NOON,
    isDemonstrating: false,
    said: "",
    timer: 0,
  };
  goOn(play);
  return play;
}

/**
 * It is being left, so nothing more is to happen in it.
 * @param {Play} play
 */
export function end(play) {
  clearTimeout(play.timer);
  if (play.lesson.voice) play.speech.stop();
}

/** @param {Play} play */
const questionOf = (play) => play.questions[play.progress.firstTime.length];

/** @param {Play} play */
export const isDealOver = (play) => play.progress.firstTime.length === play.questions.length;

/**
 * @param {Play} play
 * @param {number} ms
 * @param {() => void} work It takes the place of whatever was to happen.
 */
function after(play, ms, work) {
  clearTimeout(play.timer);
  play.timer = setTimeout(work, ms);
}

/**
 * @param {Play} play
 * @param {Partial<Progress>} changes
 */
function record(play, changes) {
  play.progress = { ...play.progress, ...changes };
  saveProgress(play.progress);
}

/**
 * @param {Play} play
 * @param {Play["phase"]} phase
 */
function enterPhase(play, phase) {
  play.phase = phase;
  setAttributes(byId("lesson"), { "data-phase": phase });
}

/**
 * @param {Play} play
 * @param {string} text
 */
function say(play, text) {
  const { texts, lesson, progress } = play;
  const unseen = [];
  if (play.phase === "asking" && lesson.activity === "read_clock") {
    unseen.push(placesOfHands(texts, play.hands));
  }
  // A screen reader passes over the same words twice running, so a wrong answer would get none.
  const count = progress.tries.length;
  if (count > 1) unseen.push(texts.t("lesson_say.tries", { count }));
  play.said = text;
  showMessage(text, unseen.join(" "));
  play.speech.say(text);
}

/**
 * Shows the question that is up, or else the end of the round.
 * @param {Play} play
 */
function goOn(play) {
  const { deal, firstTime, round } = play.progress;
  const next = questionOf(play);
  saveProgress(play.progress);
  // A king has no question, and goes to its pile with the card before it.
  drawPiles(next ? deal.route.slice(0, deal.route.indexOf(next.card)) : deal.route, isBare(play));
  showDots(play.texts, firstTime.length - ROUND * round);
  if (isRoundOver(play.progress)) endRound(play);
  else ask(play);
  setAttributes(byId("lesson"), { "data-answered": firstTime.length });
}

/** @param {Play} play */
const isBare = (play) => play.lesson.bare_clock && !isDealOver(play);

/**
 * Where the hands are as a question begins. In Find the hour they stay at the last answer.
 * @param {Play} play
 */
function handsAtStart(play) {
  const { time } = questionOf(play);
  if (play.lesson.activity === "read_clock") return time;
  return play.lesson.activity === "set_clock" ? startingTime(time) : play.hands;
}

/** @param {Play} play */
function ask(play) {
  const { texts, lesson } = play;
  const question = questionOf(play);
  enterPhase(play, "asking");
  setHands(play, handsAtStart(play));
  showCard(texts, lesson.activity === "read_clock" ? null : question);
  if (lesson.activity === "set_clock") showAsked(texts, question);
  if (lesson.activity === "read_clock") setEntry(play, NO_ENTRY);
  showHelp(play, null);
  if (play.progress.tries.length) help(play);
  else say(play, promptFor(texts, lesson.activity, question));
}

/**
 * @param {Play} play
 * @param {Time} time
 */
export function setHands(play, time) {
  // The child has taken over from any demonstration.
  clearTimeout(play.timer);
  play.isDemonstrating = false;
  play.hands = time;
  showHands(time);
  if (play.lesson.activity !== "set_clock" || !Number.isInteger(time.minute)) return;
  for (const hand of /** @type {const} */ (["hour", "minute"])) {
    const place = placeOfHand(play.texts, hand, time);
    setAttributes(handElement(hand), { "aria-valuenow": time[hand], "aria-valuetext": place });
  }
}

/**
 * Takes the figures that have been given, and judges them once they are a whole time.
 * @param {Play} play
 * @param {Entry} entry
 */
export function setEntry(play, entry) {
  const { level } = play.lesson;
  const time = timeOf(entry, level);
  play.entry = entry;
  showEntry(entry, level);
  if (time) answer(play, time);
  else showKeys(play.texts, entry.hasHour ? "minute" : "hour", level);
}

/**
 * @param {Play} play
 * @param {Time} given
 */
export function answer(play, given) {
  const question = questionOf(play);
  const { firstTime, tries } = play.progress;
  if (isSameTime(given, question.time)) {
    record(play, { firstTime: [...firstTime, tries.length === 0], tries: [] });
    showRight(play, question);
  } else {
    record(play, { tries: [...tries, given] });
    if (play.lesson.activity === "read_clock") setEntry(play, NO_ENTRY);
    help(play);
    if (!reducedMotion.matches)
      byId("question").animate({ rotate: ["-2deg", "2deg", "0deg"] }, 300);
  }
}

/**
 * @param {Play} play
 * @param {import("./slips.js").Help | null} given
 */
function showHelp(play, given) {
  const time = given ? questionOf(play).time : NOON;
  shadeHour(given?.wedge ? time.hour : null, play.lesson.activity === "find_hour");
  countFives(given?.fives ? time.minute : null);
}

/** @param {Play} play */
function help(play) {
  const { activity } = play.lesson;
  const { tries } = play.progress;
  const { time } = questionOf(play);
  const given = helpFor(activity, time, tries);
  showHelp(play, given);
  say(play, adviceFor(play.texts, activity, time, tries[tries.length - 1], given));
  if (given.run) demonstrate(play, time);
}

/**
 * Runs the hands from the full hour. In Set the clock they then go back, for the child to do it.
 * @param {Play} play
 * @param {Time} time
 */
function demonstrate(play, time) {
  if (play.lesson.activity === "find_hour") return swingHands(time, FLIGHT_MS);
  const from = startOfRun(time);
  const isSetting = play.lesson.activity === "set_clock";
  if (isSetting) setHands(play, from);
  else showHands(from);
  after(play, RUN.wait, () => {
    runHands(from, time.minute || 60, RUN.ms);
    play.isDemonstrating = isSetting;
    if (isSetting) after(play, RUN.ms + RUN.rest, () => handBack(play));
  });
}

/**
 * Ends a demonstration, with the hands back at the full hour for the child to move.
 * @param {Play} play
 */
export function handBack(play) {
  clearTimeout(play.timer);
  play.isDemonstrating = false;
  swingHands(play.hands, FLIGHT_MS);
}

/**
 * @param {Play} play
 * @param {Question} question
 */
function showRight(play, question) {
  const { texts, progress } = play;
  const { time } = question;
  enterPhase(play, "right");
  play.hands = time;
  if (reducedMotion.matches) showHands(time);
  else swingHands(time, FLIGHT_MS);
  showCard(texts, question);
  showEntry({ hour: `${time.hour}`, minutes: twoDigits(time.minute), hasHour: true }, 1);
  showDots(texts, progress.firstTime.length - ROUND * progress.round);
  say(play, texts.t("lesson_say.right", { time: inWords(texts, time) }));
  after(play, RIGHT_MS, () => sendWhenQuiet(play, question, VOICE_CHECKS.most));
}

/**
 * Sends the card to its pile, once the voice has finished, and brings the next.
 * @param {Play} play
 * @param {Question} question
 * @param {number} checksLeft
 */
function sendWhenQuiet(play, question, checksLeft) {
  if (play.lesson.voice && play.speech.isSpeaking() && checksLeft > 0) {
    return after(play, VOICE_CHECKS.every, () => sendWhenQuiet(play, question, checksLeft - 1));
  }
  if (reducedMotion.matches) return goOn(play);
  flyToPile(question.card, byId("card").getBoundingClientRect(), FLIGHT_MS);
  byId("card").replaceChildren();
  showHelp(play, null);
  const endsRound = isRoundOver(play.progress);
  if (!endsRound) swingHands(handsAtStart(play), FLIGHT_MS);
  after(play, FLIGHT_MS, () => {
    goOn(play);
    if (endsRound) celebrate();
  });
}

/** @param {Play} play */
function endRound(play) {
  const { texts, lesson, progress } = play;
  const first = ROUND * progress.round;
  const questions = play.questions.slice(first, first + ROUND);
  const heading = texts.t(isDealOver(play) ? "lesson_say.complete" : "lesson_say.round_over");
  const next = nextLesson(lesson);
  enterPhase(play, "round");
  drawRound(texts, questions, progress.firstTime.slice(first));
  setText(byId("round-heading"), heading);
  byId("message").replaceChildren();
  hide(byId("next-level"), !next);
  if (next) setText(byId("next-name"), nameOfNext(texts, lesson, next));
  byId("round-heading").focus();
  play.said = heading;
  play.speech.say(heading);
}

/**
 * @param {Texts} texts
 * @param {ChosenLesson} lesson
 * @param {ChosenLesson} next
 */
function nameOfNext({ t }, lesson, next) {
  const isNewActivity = next.activity !== lesson.activity;
  return t(isNewActivity ? `lesson_name.${next.activity}` : `lesson_name.level_${next.level}`);
}

/** @param {Play} play */
export function nextRound(play) {
  record(play, { round: play.progress.round + 1 });
  goOn(play);
}
