/** @import { Command } from "../play/commands.js" */

import { within } from "../dom.js";
import { settings } from "../save/settings.js";
import { capturesSpace, isInDialog, isPaused } from "../screen/focus.js";

/** @type {Record<string, Command>} */
const LETTERS = { z: "undo", p: "pause" };

/** @param {(name: Command) => void} command */
export function listenToKeys(command) {
  let spaceTaken = false;

  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.altKey || event.metaKey || event.isComposing) return;
    if (within(event, "input, textarea")) return;
    // A held Enter would click again and again, on each button that the focus moves to.
    if (event.repeat && event.key === "Enter") event.preventDefault();
    if (isInDialog()) return;

    const name = commandFor(event);
    if (event.key === " " && !event.repeat) spaceTaken = name !== null;
    if (name === null) return;
    event.preventDefault();
    if (!event.repeat) command(name);
  });

  // Space clicks the focused button at keyup, and by then that is the next button due.
  addEventListener("keyup", (event) => {
    if (event.key !== " " || !spaceTaken) return;
    event.preventDefault();
    spaceTaken = false;
  });
}

/**
 * @param {KeyboardEvent} event
 * @returns {Command | null}
 */
function commandFor(event) {
  if (event.key === " ") return capturesSpace() ? null : "advance";
  if (event.key === "Escape") return isPaused() ? "begin" : "putBack";
  // The letter typed; or, where the layout has no Latin letters, the key's place.
  const isLatin = /^[ -~]$/.test(event.key);
  const letter = (isLatin ? event.key : event.code?.replace("Key", ""))?.toLowerCase();
  return letter in LETTERS && settings().letter_keys ? LETTERS[letter] : null;
}
