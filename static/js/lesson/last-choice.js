// The activity and level that were last chosen from the pictures, to mark at the next visit.

/** @import { Lesson } from "./address.js" */

import { openStore } from "../platform/store.js";
import { ACTIVITIES } from "./address.js";

/** @typedef {Pick<Lesson, "activity" | "level" | "bare_clock">} Choice */

const own = openStore(() => localStorage, "lesson");

/** @returns {Choice} */
export const lastChoice = () => own.read("choice") ?? choiceInGamesSave();

/** @param {Choice} choice */
export function rememberChoice({ activity, level, bare_clock }) {
  own.write("choice", { activity, level, bare_clock });
}

/**
 * Versions 2 and 3 of the game's save could hold an activity as a setting.
 * @returns {Choice}
 */
function choiceInGamesSave() {
  const saves = [3, 2].map((version) => openStore(() => localStorage, version).read("settings"));
  const values = saves.find(Boolean)?.values ?? {};
  const activity = ACTIVITIES.find((name) => values[name]) ?? null;
  return { activity, level: 60, bare_clock: Boolean(values.bare_clock) };
}
