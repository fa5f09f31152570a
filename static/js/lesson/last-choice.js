// What to mark among the pictures: the last choice, and what was on in the card game.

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

function gamesSettings() {
  const saves = [3, 2].map((version) => openStore(() => localStorage, version).read("settings"));
  return saves.find(Boolean)?.values ?? {};
}

/** As a setting, or in the address of the page that led here. */
export function hadLargePrintInGame() {
  const inAddress = new URL(document.referrer, location.href).searchParams.get("large_print");
  return inAddress ? inAddress === "1" : Boolean(gamesSettings().large_print);
}

/**
 * Versions 2 and 3 of the game's save could hold an activity as a setting.
 * @returns {Choice}
 */
function choiceInGamesSave() {
  const values = gamesSettings();
  const activity = ACTIVITIES.find((name) => values[name]) ?? null;
  return { activity, level: 60, bare_clock: Boolean(values.bare_clock) };
}
