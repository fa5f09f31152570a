// Converts between a lesson and its URL, which holds all of the lesson's options. The server has
// already corrected or refused any mistyped URL.

import { LEVELS } from "./questions.js";

/**
 * @typedef {"find_hour" | "read_clock" | "set_clock" | "free_clock"} Activity
 *
 * @typedef {object} Lesson
 * @property {Activity | null} activity The activity, or null to show the chooser.
 * @property {number} level The minutes between the times that are asked: 60, 30, 15, 5 or 1.
 * @property {boolean} bare_clock Whether most of the clock's numerals are hidden.
 * @property {boolean} large_print
 * @property {boolean} voice Whether Read aloud is on.
 * @property {string | null} deal The deal that the questions come from, or null for a shuffled one.
 *
 * @typedef {Lesson & { activity: Activity }} ChosenLesson
 */

/** @type {Activity[]} */
const COURSE = ["find_hour", "read_clock", "set_clock"];
/** @type {Activity[]} */
export const ACTIVITIES = [...COURSE, "free_clock"];
export const SWITCHES = /** @type {const} */ (["bare_clock", "large_print", "voice"]);

/**
 * @param {string} search
 * @returns {Lesson}
 */
export function lessonAt(search) {
  const query = new URLSearchParams(search);
  /** @param {string} name */
  const isOn = (name) => query.get(name) === "1";
  const activity = ACTIVITIES.find(isOn) ?? null;
  const minutes = Number(query.get("minutes") ?? (activity === "free_clock" ? 1 : 60));
  return {
    activity,
    level: LEVELS.includes(minutes) && activity !== "find_hour" ? minutes : 60,
    bare_clock: isOn("bare_clock"),
    large_print: isOn("large_print"),
    voice: isOn("voice"),
    deal: query.get("deal"),
  };
}

/** @param {Lesson} lesson */
export function searchFor(lesson) {
  const query = new URLSearchParams();
  if (lesson.activity) query.set(lesson.activity, "1");
  const hasLevel = lesson.activity ? lesson.activity !== "find_hour" : lesson.level !== 60;
  if (hasLevel) query.set("minutes", `${lesson.level}`);
  for (const name of SWITCHES) if (lesson[name]) query.set(name, "1");
  if (lesson.deal && lesson.activity !== "free_clock") query.set("deal", lesson.deal);
  const text = query.toString();
  return text && `?${text}`;
}

/**
 * Returns the URL of the chooser with this lesson selected. The activity goes in the fragment,
 * because in the query it would start the lesson.
 * @param {Lesson} lesson
 */
export const addressOfChooser = (lesson) =>
  `${searchFor({ ...lesson, activity: null })}#${lesson.activity}`;

/**
 * Returns the lesson after this one: the next level, or else the next activity, or else null.
 * @param {ChosenLesson} lesson
 * @returns {ChosenLesson | null}
 */
export function nextLesson(lesson) {
  const level = LEVELS[LEVELS.indexOf(lesson.level) + 1];
  if (level && lesson.activity !== "find_hour") return { ...lesson, level };
  const activity = COURSE[COURSE.indexOf(lesson.activity) + 1];
  return activity ? { ...lesson, activity, level: 60 } : null;
}
