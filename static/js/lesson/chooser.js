// The chooser: the form of pictures from which an activity and a level are picked.

/** @import { Activity, ChosenLesson, Lesson } from "./address.js" */
/** @import { Voice } from "./voice.js" */

import { drawFace } from "../common/cards.js";
import { all, byId, hide } from "../common/dom.js";
import { ACTIVITIES, SWITCHES } from "./address.js";
import { smallClock } from "./face.js";
import { hadLargePrintInGame, lastChoice } from "./last-choice.js";

const form = () => /** @type {HTMLFormElement} */ (byId("chooser"));

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form().elements.namedItem(name));

export function drawPictures() {
  for (const picture of all("[data-clock]")) {
    const [hour, minute] = `${picture.dataset.clock}`.split(":").map(Number);
    picture.append(smallClock({ hour, minute }));
  }
  for (const picture of all("[data-picture-of]")) {
    picture.append(drawFace(`${picture.dataset.pictureOf}`, "bold"));
  }
}

/**
 * Selects the options that the URL names. If it names no activity, the last choice fills in the
 * rest.
 * @param {Lesson} lesson
 */
export function showChooser(lesson) {
  const named = ACTIVITIES.find((activity) => location.hash === `#${activity}`);
  const last = named ? { ...lesson, activity: named } : lastChoice();
  field("activity").value = last.activity ?? "find_hour";
  field("level").value = `${lesson.level === 60 ? last.level : lesson.level}`;
  for (const name of SWITCHES) field(name).checked = lesson[name];
  field("bare_clock").checked ||= last.bare_clock;
  field("large_print").checked ||= !named && !location.search && hadLargePrintInGame();
  followLevel();
}

/** Find the hour has whole hours only, so picking another level switches to Read the clock. */
export function followLevel() {
  if (field("level").value !== "60" && field("activity").value === "find_hour") {
    field("activity").value = "read_clock";
  }
}

/** Picking Find the hour selects the O'clock level, and the free clock selects single minutes. */
export function followActivity() {
  if (field("activity").value === "find_hour") field("level").value = "60";
  if (field("activity").value === "free_clock") field("level").value = "1";
}

/** @param {Voice} voice */
export function showVoice(voice) {
  hide(byId("no-voice"), !field("voice").checked || voice.isAvailable());
}

/**
 * @param {string | null} deal
 * @returns {ChosenLesson}
 */
export const chosenLesson = (deal) => ({
  activity: /** @type {Activity} */ (field("activity").value),
  level: Number(field("level").value),
  bare_clock: field("bare_clock").checked,
  large_print: field("large_print").checked,
  voice: field("voice").checked,
  deal,
});
