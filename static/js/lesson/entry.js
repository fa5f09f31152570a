// The figures that a child has given so far for a time: the hour, and then the minutes.

/** @import { Hand, Time } from "./time.js" */

import { twoDigits } from "./time.js";

/**
 * @typedef {object} Entry
 * @property {string} hour
 * @property {string} minutes
 * @property {Hand} part The one that the next figure goes to.
 * @property {{ hour?: string, minutes?: string }} kept The half of the last answer that was right.
 * @property {boolean} [isOpen] What has been typed could still be read two ways, as "115" can.
 */

/**
 * @param {Entry["kept"]} kept
 * @returns {Entry}
 */
const entryKeeping = (kept) => ({
  hour: kept.hour ?? "",
  minutes: "",
  part: kept.hour ? "minute" : "hour",
  kept,
});

export const NO_ENTRY = entryKeeping({});

/**
 * @param {Time} given It is wrong.
 * @param {Time} asked
 */
export function entryAfterSlip(given, asked) {
  if (given.hour === asked.hour) return entryKeeping({ hour: `${given.hour}` });
  return entryKeeping(given.minute === asked.minute ? { minutes: twoDigits(given.minute) } : {});
}

/**
 * After a key on the screen.
 * @param {Entry} entry
 * @param {string} figures
 * @returns {Entry}
 */
export function pressed(entry, figures) {
  if (entry.part === "minute") return { ...entry, minutes: entry.minutes + figures, isOpen: false };
  return { ...entry, hour: figures, part: "minute" };
}

/**
 * After a digit on a keyboard.
 * @param {Entry} entry
 * @param {string} digit
 * @returns {Entry}
 */
export function typed(entry, digit) {
  if (entry.part === "minute") return withMinuteTyped(entry, digit);
  if (entry.hour !== "1") {
    return digit === "0"
      ? entry
      : { ...entry, hour: digit, part: digit === "1" ? "hour" : "minute" };
  }
  if (Number(digit) > 2) return { ...entry, minutes: digit, part: "minute" };
  return { ...entry, hour: `1${digit}`, part: "minute", isOpen: true };
}

/**
 * A child may type the whole time again, though its hour is kept.
 * @param {Entry} entry
 * @param {string} digit
 * @returns {Entry}
 */
function withMinuteTyped(entry, digit) {
  if (entry.minutes.length === 2) return { ...entry, minutes: digit, isOpen: false };
  const minutes = entry.minutes + digit;
  const isOpen = minutes.length === 1 ? entry.isOpen : minutes === entry.kept.hour;
  return { ...entry, minutes, isOpen };
}

/**
 * After a colon. Whatever came before it was the hour.
 * @param {Entry} entry
 * @returns {Entry}
 */
export function parted(entry) {
  if (!entry.hour) return entry;
  const minutes = entry.kept.hour ? "" : entry.minutes;
  return { ...entry, minutes, part: "minute", isOpen: false };
}

/**
 * After Enter or Check. One figure of minutes is then all of them, and "115" is 1:15.
 * @param {Entry} entry
 * @returns {Entry}
 */
export function confirmed(entry) {
  const { hour, minutes, isOpen } = entry;
  if (!hour) return entry;
  /** @type {Entry} */
  const whole = { ...entry, part: "minute", isOpen: false };
  if (minutes.length !== 1) return whole;
  return isOpen
    ? { ...whole, hour: "1", minutes: hour[1] + minutes }
    : { ...whole, minutes: `0${minutes}` };
}

/**
 * @param {Entry} entry
 * @returns {Entry}
 */
export function takenBack(entry) {
  return entry.minutes
    ? { ...entry, minutes: entry.minutes.slice(0, -1) }
    : entryKeeping(entry.kept);
}

/**
 * @param {Entry} entry
 * @param {number} level O'clock asks only for the hour.
 * @returns {Time | null} Null until the entry is whole.
 */
export function timeOf({ hour, minutes, part, kept, isOpen }, level) {
  if (part === "hour") return null;
  if (level === 60) return { hour: Number(hour), minute: 0 };
  const figures = minutes || (kept.minutes ?? "");
  if (isOpen || figures.length < 2) return null;
  return { hour: Number(hour), minute: Number(figures.slice(-2)) };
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
