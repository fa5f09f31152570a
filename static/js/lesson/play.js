// Runs the questions of a lesson. Each function updates one `Play` object and then redraws the
// page.

/** @import { Texts } from "../common/texts.js" */
/** @import { ChosenLesson } from "./address.js" */
/** @import { Entry } from "./entry.js" */
/** @import { MovableHands } from "./hands.js" */
/** @import { Progress } from "./progress.js" */
/** @import { Question } from "./questions.js" */
/** @import { Mistake } from "./slips.js" */
/** @import { Time } from "./time.js" */
/** @import { Voice } from "./voice.js" */

import { byId, setAttributes } from "../common/dom.js";
import { emptyEntry, entryAfterSlip, nextKey, timeOf } from "./entry.js";
import { drawnAngles, lightHand, reducedMotion, runHands, showHands, swingHands } from "./face.js";
import { showSetting } from "./hands.js";
import { hideHelp, showHelp } from "./help.js";
import { looseHands } from "./mechanisms.js";
import * as panel from "./panel.js";
import { drawPiles, flyToPile } from "./piles.js";
import { afterRightAnswer, atStartOfRound, notGold } from "./progress.js";
import { roundsOf, startingTime } from "./questions.js";
import { celebrate, showRound } from "./round.js";
import { settingAfterSlip, settingAt } from "./setting.js";
import { helpFor, mistakeInFinding, mistakeInReading, mistakeInSetting } from "./slips.js";
import { keepInTab } from "./tab.js";
import { anglesOf, NOON, startOfRun } from "./time.js";
import { adviceFor, asAsked, placesOfHands, praiseFor, promptFor } from "./words.js";

// A right answer stays long enough for a slow reader to see the time beside its words.
const RIGHT_MS = 1400;
// A right answer also stays while it is being read aloud. The voice is polled a limited number of
// times, so that a voice that hangs does not hold the child up.
const VOICE_CHECKS = { every: 200, most: 20 };
const FLIGHT_MS = 450;
// The demonstration's timing: the pause before the hands run, the run, and the pause after it.
const RUN = { wait: 900, ms: 3000, rest: 2000 };

/**
 * The state of a lesson in progress.
 * @typedef {object} Play
 * @property {Texts} texts
 * @property {Voice} voice
 * @property {ChosenLesson} lesson
 * @property {Progress} progress
 * @property {Question[][]} rounds The questions of each round.
 * @property {"asking" | "right" | "round"} phase Whether the page shows a question, a right answer
 *   or the end of a round.
 * @property {boolean} isDemonstrating Whether the help is moving the hands in Set the clock, so
 *   that they are not where the child left them.
 * @property {number} timer The timer of the next automatic step, such as moving on after a right
 *   answer.
 */

/**
 * @param {Pick<Play, "texts" | "voice" | "lesson" | "progress">} given
 * @returns {Play}
 */
export function begin(given) {
  const rounds = roundsOf(given.progress.deal.route, given.lesson.level);
  /** @type {Play} */
  const play = { ...given, rounds, phase: "asking", isDemonstrating: false, timer: 0 };
  showHands(NOON);
  goOn(play, given.progress);
  return play;
}

/**
 * Cancels the lesson's timer when the child leaves the lesson.
 * @param {Play} play
 */
export const end = (play) => clearTimeout(play.timer);

/** @param {Play} play */
const questionOf = ({ rounds, progress }) => rounds[progress.round][progress.toAsk[0]];

/** @param {Play} play */
export const entryOf = (play) => play.progress.entry ?? emptyEntry(play.lesson.level);

/** @param {Play} play */
const settingOf = (play) => play.progress.setting ?? settingAt(startingTime(questionOf(play).time));

/** @param {Play} play */
const helpOf = ({ progress: { tries } }) => (tries.length ? helpFor(tries) : null);

/** @param {Play} play */
export const isLastRound = ({ rounds, progress }) => progress.round === rounds.length - 1;

/**
 * Schedules the lesson's next automatic step, replacing any that was scheduled.
 * @param {Play} play
 * @param {number} ms
 * @param {() => void} work
 */
function after(play, ms, work) {
  clearTimeout(play.timer);
  play.timer = setTimeout(work, ms);
}

/**
 * @param {Play} play
 * @param {Progress} progress
 */
function record(play, progress) {
  play.progress = progress;
  keepInTab(progress);
}

/**
 * @param {Play} play
 * @param {Play["phase"]} phase
 */
function enterPhase(play, phase) {
  stopDemonstrating(play);
  play.phase = phase;
  setAttributes(byId("lesson"), { "data-phase": phase });
}

/**
 * Shows the current question, or the end of the round if none is left.
 * @param {Play} play
 * @param {Progress} [progress]
 */
function goOn(play, progress = play.progress) {
  const { texts, lesson, rounds } = play;
  const { round, gold, toAsk } = progress;
  record(play, progress);
  const done = rounds[round].filter((_, place) => gold[place] !== null);
  const cards = [...rounds.slice(0, round).flat(), ...done].map(({ card }) => card);
  drawPiles(cards, lesson.bare_clock && toAsk.length > 0);
  panel.showBar(texts, progress);
  if (toAsk.length) ask(play);
  else endRound(play);
  setAttributes(byId("lesson"), { "data-answered": progress.answered });
}

/**
 * Shows the current question as the child left it, with the help for their wrong answers so far.
 * @param {Play} play
 */
function ask(play) {
  const { texts, lesson } = play;
  const { activity, level } = lesson;
  const question = questionOf(play);
  const { time } = question;
  const help = helpOf(play);
  enterPhase(play, "asking");
  panel.showCard(texts, activity === "find_hour" ? question : null);
  if (help) showHelp(activity, time, help);
  else hideHelp();
  if (activity === "read_clock") {
    showHands(time);
    showEntry(play);
  } else if (activity === "set_clock") {
    panel.showTime(time, [asAsked(texts, time, level)], question.card);
    showSetting(texts, settingOf(play), looseHands(level));
  }

  const prompt = promptFor(texts, activity, question, level);
  if (!help) return say(play, prompt);
  const advice = adviceFor(texts, activity, time, level, help);
  say(play, advice, `${prompt} ${advice}`);
  if (help.run) demonstrate(play, time);
}

/**
 * @param {Play} play
 * @param {string} text
 * @param {string} [inFull] What Say it again repeats, if that is more than `text`.
 */
function say(play, text, inFull) {
  const { texts, lesson, progress } = play;
  const unseen = [];
  if (play.phase === "asking" && lesson.activity === "read_clock") {
    unseen.push(placesOfHands(texts, questionOf(play).time));
  }
  // Screen readers skip a message that repeats the previous one, so the number of tries is added.
  const count = progress.tries.length;
  if (count > 1) unseen.push(texts.t("lesson_say.tries", { count }));
  panel.showMessage(text, unseen.join(" "));
  play.voice.say(text, inFull);
}

/** @param {Play} play */
function showEntry(play) {
  const { level } = play.lesson;
  const entry = entryOf(play);
  const litKey = helpOf(play)?.answer ? nextKey(entry, questionOf(play).time, level) : undefined;
  panel.showEntry(entry);
  panel.showKeys(play.texts, entry.part, level, litKey);
}

/**
 * Stores the digits entered so far, and marks them once they make a complete time.
 * @param {Play} play
 * @param {Entry} entry
 */
export function setEntry(play, entry) {
  const time = timeOf(entry);
  if (time) return answer(play, time);
  record(play, { ...play.progress, entry });
  showEntry(play);
}

/**
 * Returns the movable hands of Set the clock. If the child moves one during a demonstration, the
 * move starts from where the demonstration has the hands.
 * @param {Play} play
 * @returns {MovableHands}
 */
export function handsOf(play) {
  const mechanism = looseHands(play.lesson.level);
  const own = settingOf(play);
  const shown = { ...own, angles: mechanism.settle(drawnAngles(), own.lit), hasLightPassed: false };
  return {
    mechanism,
    setting: play.isDemonstrating ? shown : own,
    follow: () => stopDemonstrating(play),
    set(setting) {
      stopDemonstrating(play);
      record(play, { ...play.progress, setting });
      showSetting(play.texts, setting, mechanism);
    },
  };
}

/**
 * Marks the hands as they are shown. If a demonstration has them in a wrong place, that is not the
 * child's mistake, so the hands only return to where the child left them.
 * @param {Play} play
 */
export function check(play) {
  const setting = settingOf(play);
  const angles = play.isDemonstrating ? drawnAngles() : setting.angles;
  const mistake = mistakeInSetting(questionOf(play).time, angles);
  if (!mistake) showRight(play);
  else if (play.isDemonstrating) handBack(play);
  else askAgain(play, mistake, { setting: settingAfterSlip(setting, mistake.isRight) });
}

/**
 * Marks a time that is given in Find the hour or Read the clock.
 * @param {Play} play
 * @param {Time} given
 */
export function answer(play, given) {
  const { activity, level } = play.lesson;
  const { time } = questionOf(play);
  const mistakeIn = activity === "find_hour" ? mistakeInFinding : mistakeInReading;
  const mistake = mistakeIn(time, given);
  if (!mistake) showRight(play);
  else askAgain(play, mistake, { entry: entryAfterSlip(mistake.isRight, time, level) });
}

/**
 * @param {Play} play
 * @param {Mistake} mistake
 * @param {Pick<Progress, "entry" | "setting">} kept The part of the wrong answer to continue from.
 */
function askAgain(play, mistake, kept) {
  const { progress } = play;
  record(play, { ...progress, ...kept, tries: [...progress.tries, mistake] });
  ask(play);
  if (!reducedMotion.matches) byId("question").animate({ rotate: ["-2deg", "2deg", "0deg"] }, 300);
}

/**
 * Demonstrates a time by running the hands to it from the full hour. In Set the clock the hands
 * then go back, so that the child can set them.
 * @param {Play} play
 * @param {Time} time
 */
function demonstrate(play, time) {
  if (play.lesson.activity === "find_hour") return;
  const from = startOfRun(time);
  play.isDemonstrating = play.lesson.activity === "set_clock";
  showHands(from);
  after(play, RUN.wait, () => {
    runHands(from, time.minute || 60, RUN.ms);
    if (play.isDemonstrating) after(play, RUN.ms + RUN.rest, () => handBack(play));
  });
}

/** @param {Play} play */
function stopDemonstrating(play) {
  clearTimeout(play.timer);
  play.isDemonstrating = false;
}

/** @param {Play} play */
function handBack(play) {
  stopDemonstrating(play);
  swingHands(settingOf(play).angles, FLIGHT_MS);
}

/** @param {Play} play */
function showRight(play) {
  const question = questionOf(play);
  record(play, afterRightAnswer(play.progress));
  const { texts, lesson, progress } = play;
  // The keys are about to be hidden, and the Orca screen reader says nothing when the focus leaves
  // a hidden element, so move the focus first.
  if (!progress.toAsk.length) panel.focus("panel");
  enterPhase(play, "right");
  hideHelp();
  lightHand(null);
  swingHands(anglesOf(question.time), FLIGHT_MS);
  panel.showCard(texts, question);
  panel.showRightAnswer(question.time);
  panel.showBar(texts, progress);
  say(play, praiseFor(texts, question.time, lesson.level));
  after(play, RIGHT_MS, () => sendWhenQuiet(play, question, VOICE_CHECKS.most));
}

/**
 * Waits for the voice to finish, then moves the card to its pile and shows the next question.
 * @param {Play} play
 * @param {Question} question
 * @param {number} checksLeft
 */
function sendWhenQuiet(play, question, checksLeft) {
  if (play.lesson.voice && play.voice.isSpeaking() && checksLeft > 0) {
    return after(play, VOICE_CHECKS.every, () => sendWhenQuiet(play, question, checksLeft - 1));
  }
  if (reducedMotion.matches) return goOn(play);
  flyToPile(question.card, byId("card").getBoundingClientRect(), FLIGHT_MS);
  panel.showCard(play.texts, null);
  const endsRound = play.progress.toAsk.length === 0;
  if (!endsRound && play.lesson.activity === "read_clock") {
    swingHands(anglesOf(questionOf(play).time), FLIGHT_MS);
  }
  after(play, FLIGHT_MS, () => {
    goOn(play);
    if (endsRound) celebrate();
  });
}

/** @param {Play} play */
function endRound(play) {
  const { texts, lesson, rounds, progress } = play;
  enterPhase(play, "round");
  hideHelp();
  byId("message").replaceChildren();
  play.voice.say(showRound(texts, lesson, rounds[progress.round], progress, isLastRound(play)));
  panel.focus("round-heading");
}

/** @param {Play} play */
export function nextRound(play) {
  const { deal, round, answered } = play.progress;
  goOn(play, atStartOfRound(deal, round + 1, answered));
}

/** @param {Play} play */
export const tryOthersAgain = (play) =>
  goOn(play, { ...play.progress, toAsk: notGold(play.progress) });

/**
 * Restarts the lesson from its first question. Pressing the button again undoes the restart.
 * @param {Play} play
 */
export function startAgain(play) {
  const { progress } = play;
  if (progress.wiped) return goOn(play, progress.wiped);
  const wiped = progress.answered > 0 ? progress : undefined;
  goOn(play, { ...atStartOfRound(progress.deal), wiped });
}
