// The chooser's defaults: the lesson that was chosen last, and the card game's Large print setting.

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

/** Whether Large print was on in the card game, either in the referring URL or as a setting. */
export function hadLargePrintInGame() {
  const inAddress = new URL(document.referrer, location.href).searchParams.get("large_print");
  return inAddress ? inAddress === "1" : Boolean(gamesSettings().large_print);
}

/**
 * Reads the last choice from the game's settings, where versions 2 and 3 of its save kept it.
 * @returns {Choice}
 */
function choiceInGamesSave() {
  const values = gamesSettings();
  const activity = ACTIVITIES.find((name) => values[name]) ?? null;
  return { activity, level: 60, bare_clock: Boolean(values.bare_clock) };
}
