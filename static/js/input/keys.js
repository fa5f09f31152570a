/** @import { Name } from "../game/commands.js" */

import { within } from "../common/dom.js";

/** @type {Record<string, Name | undefined>} */
const LETTERS = { z: "undo", p: "pause" };

/**
 * Returns the letter typed or, on a layout with no Latin letters, the letter that QWERTY has there.
 * @param {KeyboardEvent} event
 */
function letterOf({ key, code }) {
  const letter = /^[ -~]$/.test(key) ? key : code?.replace("Key", "");
  return letter?.toLowerCase();
}

/** @param {Needs<"command" | "session" | "settings" | "focus">} parts */
export function listenToKeys({ command, session, settings, focus }) {
  let spaceTaken = false;

  /**
   * @param {KeyboardEvent} event
   * @returns {Name | undefined}
   */
  function commandFor(event) {
    const { key } = event;
    const letter = letterOf(event);
    const scene = session.scene();
    if (event.ctrlKey || event.metaKey)
      return letter === "z" && !event.shiftKey ? "undo" : undefined;
    if (key === " " || key === "Enter") return focus.captures(key) ? undefined : "advance";
    if (key === "Escape") return scene?.mode === "paused" ? "begin" : "putBack";
    if (!settings.now().letter_keys) return undefined;
    // N is near Space and easily hit by accident, so it deals again only once the deal is over.
    return letter === "n" && scene?.over ? "newDeal" : LETTERS[letter];
  }

  addEventListener("keydown", (event) => {
    if (event.altKey || event.isComposing) return;
    if (within(event, "input, textarea")) return;
    // A key press shows that there is a keyboard, even on a tablet, so show its focus ring and setting.
    document.documentElement.classList.toggle("has-keys", true);
    // A held Enter would click again and again, on each button that the focus moves to.
    if (event.repeat && event.key === "Enter") event.preventDefault();
    if (focus.isInDialog()) return;

    const name = commandFor(event);
    if (event.key === " " && !event.repeat) spaceTaken = name !== undefined;
    if (!name) return;
    event.preventDefault();
    if (!event.repeat) command(name);
  });

  // Space clicks the focused button at keyup, and the command may have moved the focus to a button.
  addEventListener("keyup", (event) => {
    if (event.key !== " " || !spaceTaken) return;
    event.preventDefault();
    spaceTaken = false;
  });
}
