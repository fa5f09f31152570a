// The answer that a child has entered so far in Read the clock.
//
// The on-screen keys enter the hour and then the minutes. Digits from a keyboard are collected
// separately, and become part of the answer when Enter is pressed.

/** @import { Hand, Time } from "./time.js" */

import { twoDigits } from "./time.js";

/**
 * @typedef {object} Entry
 * @property {string} hour The digits entered for the hour.
 * @property {string} minutes The digits entered for the minutes.
 * @property {Hand} part The part that is to be entered next.
 * @property {{ hour?: string, minutes?: string }} kept The part that is already filled in, because
 *   the child got it right or because the level does not ask for it.
 * @property {string} typed What has been typed since the last Enter, such as "345" or "3:4".
 */

// Up to four digits, with or without a colon after the hour.
const TYPABLE = /^(\d{1,4}|\d{1,2}:\d{0,2})$/;

/**
 * @param {Entry["kept"]} kept
 * @returns {Entry}
 */
const entryKeeping = (kept) => ({
  hour: kept.hour ?? "",
  minutes: "",
  part: kept.hour ? "minute" : "hour",
  kept,
  typed: "",
});

/**
 * The O'clock level asks only for the hour.
 * @param {number} level
 */
export const emptyEntry = (level) => entryKeeping(level === 60 ? { minutes: "00" } : {});

/**
 * Returns the entry to continue with after a wrong answer. It keeps the part that was right.
 * @param {Record<Hand, boolean>} isRight
 * @param {Time} asked
 * @param {number} level
 */
export function entryAfterSlip(isRight, asked, level) {
  if (isRight.hour && level !== 60) return entryKeeping({ hour: `${asked.hour}` });
  return isRight.minute ? entryKeeping({ minutes: twoDigits(asked.minute) }) : emptyEntry(level);
}

/**
 * Returns the entry after an on-screen key is pressed, which discards anything that was typed.
 * @param {Entry} entry
 * @param {string} figures
 * @returns {Entry}
 */
export function pressed(entry, figures) {
  if (entry.part === "minute") return { ...entry, minutes: entry.minutes + figures, typed: "" };
  return { ...entry, hour: figures, part: "minute", typed: "" };
}

/**
 * Returns the entry after a digit or a colon is typed on a keyboard.
 * @param {Entry} entry
 * @param {string} character
 * @returns {Entry}
 */
export function typed(entry, character) {
  const text = entry.typed + character;
  return TYPABLE.test(text) ? { ...entry, typed: text } : entry;
}

/**
 * Returns the entry as it is displayed, with the typed digits in their places. Three or four digits
 * are both the hour and the minutes. One or two are the part that is to be entered next.
 * @param {Entry} entry
 * @returns {Entry}
 */
export function asShown(entry) {
  const text = entry.typed;
  if (!text) return entry;
  if (/^\d\d?$/.test(text)) {
    return entry.part === "hour" ? { ...entry, hour: text } : { ...entry, minutes: text };
  }
  const [hour, minutes] = text.includes(":")
    ? text.split(":")
    : [text.slice(0, -2), text.slice(-2)];
  return { ...entry, hour, minutes, part: "minute" };
}

/**
 * Returns the entry after Enter or Check. A single digit of minutes is padded, so 5 becomes 05.
 * @param {Entry} entry
 * @returns {Entry}
 */
export function confirmed(entry) {
  const { hour, minutes } = asShown(entry);
  if (!hour) return entry;
  return {
    ...entry,
    hour,
    minutes: minutes.length === 1 ? `0${minutes}` : minutes,
    part: "minute",
    typed: "",
  };
}

/**
 * Returns the entry with its last typed character, its last digit of minutes or its hour removed.
 * @param {Entry} entry
 * @returns {Entry}
 */
export function takenBack(entry) {
  if (entry.typed) return { ...entry, typed: entry.typed.slice(0, -1) };
  if (entry.minutes) return { ...entry, minutes: entry.minutes.slice(0, -1) };
  return entryKeeping(entry.kept);
}

/**
 * @param {Entry} entry
 * @returns {Time | null} The time that was entered, or null if the entry is incomplete.
 */
export function timeOf({ hour, minutes, part, kept }) {
  const figures = minutes || (kept.minutes ?? "");
  if (part === "hour" || figures.length < 2) return null;
  return { hour: Number(hour), minute: Number(figures) };
}

/**
 * Returns the label of the key to press next for the right answer.
 * @param {Entry} entry
 * @param {Time} asked
 * @param {number} level
 */
export function nextKey({ part, minutes }, asked, level) {
  if (part === "hour") return `${asked.hour}`;
  return level === 1 ? twoDigits(asked.minute)[minutes.length] : twoDigits(asked.minute);
}
