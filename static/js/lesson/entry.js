// The figures that a child has given so far in Read the clock.
//
// The keys on the screen give the hour and then the minutes. Figures from a keyboard are only
// collected, and become part of the answer at Enter.

/** @import { Hand, Time } from "./time.js" */

import { twoDigits } from "./time.js";

/**
 * @typedef {object} Entry
 * @property {string} hour
 * @property {string} minutes
 * @property {Hand} part The part that is to be given next.
 * @property {{ hour?: string, minutes?: string }} kept The half that the child need not give.
 * @property {string} typed What has been typed since the last Enter, such as "345" or "3:4".
 */

// Up to four figures, with or without a colon after the hour.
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
 * The half of a wrong answer that was right is kept.
 * @param {Record<Hand, boolean>} isRight
 * @param {Time} asked
 * @param {number} level
 */
export function entryAfterSlip(isRight, asked, level) {
  if (isRight.hour && level !== 60) return entryKeeping({ hour: `${asked.hour}` });
  return isRight.minute ? entryKeeping({ minutes: twoDigits(asked.minute) }) : emptyEntry(level);
}

/**
 * After a key on the screen, which takes the place of anything that was typed.
 * @param {Entry} entry
 * @param {string} figures
 * @returns {Entry}
 */
export function pressed(entry, figures) {
  if (entry.part === "minute") return { ...entry, minutes: entry.minutes + figures, typed: "" };
  return { ...entry, hour: figures, part: "minute", typed: "" };
}

/**
 * After a figure or a colon on a keyboard.
 * @param {Entry} entry
 * @param {string} character
 * @returns {Entry}
 */
export function typed(entry, character) {
  const text = entry.typed + character;
  return TYPABLE.test(text) ? { ...entry, typed: text } : entry;
}

/**
 * The entry as it is shown, with the typed figures in their places. Three or four figures are a
 * whole time, and one or two are the part that is missing.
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
 * After Enter or Check. One figure of minutes is then all of them, so that 5 is 05.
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
 * @returns {Time | null} Null until the entry is ready to be marked.
 */
export function timeOf({ hour, minutes, part, kept }) {
  const figures = minutes || (kept.minutes ?? "");
  if (part === "hour" || figures.length < 2) return null;
  return { hour: Number(hour), minute: Number(figures) };
}

/**
 * The figures on the key that leads on to the right answer.
 * @param {Entry} entry
 * @param {Time} asked
 * @param {number} level
 */
export function nextKey({ part, minutes }, asked, level) {
  if (part === "hour") return `${asked.hour}`;
  return level === 1 ? twoDigits(asked.minute)[minutes.length] : twoDigits(asked.minute);
}
