/** @import { Name } from "../game/commands.js" */

import { within } from "../common/dom.js";

/** @type {Record<string, Name | undefined>} */
const LETTERS = { z: "undo", p: "pause" };

/** @param {Needs<"command" | "session" | "settings" | "focus">} parts */
export function listenToKeys({ command, session, settings, focus }) {
  let spaceTaken = false;

  /**
   * @param {KeyboardEvent} event
   * @returns {Name | undefined}
   */
  function commandFor({ key, code }) {
    const scene = session.scene();
    if (key === " " || key === "Enter") return focus.captures(key) ? undefined : "advance";
    if (key === "Escape") return scene?.mode === "paused" ? "begin" : "putBack";
    // The letter typed; or, where the layout has no Latin letters, the key's place.
    const letter = /^[ -~]$/.test(key) ? key : code?.replace("Key", "");
    return settings.now().letter_keys ? LETTERS[letter?.toLowerCase()] : undefined;
  }

  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.altKey || event.metaKey || event.isComposing) return;
    if (within(event, "input, textarea")) return;
    // A tablet may have a keyboard after all.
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

  // Space clicks the focused button at keyup, and by then the focus may be on another.
  addEventListener("keyup", (event) => {
    if (event.key !== " " || !spaceTaken) return;
    event.preventDefault();
    spaceTaken = false;
  });
}
