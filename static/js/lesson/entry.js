// The figures that a child has given so far for a time: the hour, and then the minutes.

/** @import { Time } from "./time.js" */

/**
 * @typedef {object} Entry
 * @property {string} hour
 * @property {string} minutes
 * @property {boolean} hasHour False while a typed "1" may still become 10, 11 or 12.
 */

/** @type {Entry} */
export const NO_ENTRY = { hour: "", minutes: "", hasHour: false };

/**
 * After a key on the screen.
 * @param {Entry} entry
 * @param {string} figures
 * @returns {Entry}
 */
export function pressed(entry, figures) {
  if (entry.hasHour) return { ...entry, minutes: entry.minutes + figures };
  return { hour: figures, minutes: "", hasHour: true };
}

/**
 * After a digit on a keyboard.
 * @param {Entry} entry
 * @param {string} digit
 * @returns {Entry}
 */
export function typed(entry, digit) {
  if (entry.hasHour) return pressed(entry, digit);
  if (entry.hour === "1") {
    if (Number(digit) <= 2) return pressed(entry, `1${digit}`);
    return { hour: "1", minutes: digit, hasHour: true };
  }
  return digit === "0" ? entry : { hour: digit, minutes: "", hasHour: digit !== "1" };
}

/**
 * After a colon or Enter. A 1 is then the whole hour, and "115" is 1:15.
 * @param {Entry} entry
 * @returns {Entry}
 */
export function confirmed(entry) {
  const { hour, minutes } = entry;
  if (hour.length === 2 && minutes.length === 1) {
    return { hour: "1", minutes: hour[1] + minutes, hasHour: true };
  }
  return { ...entry, hasHour: hour !== "" };
}

/**
 * @param {Entry} entry
 * @returns {Entry}
 */
export const takenBack = (entry) =>
  entry.minutes ? { ...entry, minutes: entry.minutes.slice(0, -1) } : NO_ENTRY;

/**
 * @param {Entry} entry
 * @param {number} level O'clock asks only for the hour.
 * @returns {Time | null} Null until the entry is whole.
 */
export function timeOf({ hour, minutes, hasHour }, level) {
  if (!hasHour) return null;
  if (level === 60) return { hour: Number(hour), minute: 0 };
  if (minutes.length < 2) return null;
  return { hour: Number(hour), minute: Number(minutes.slice(-2)) };
}
