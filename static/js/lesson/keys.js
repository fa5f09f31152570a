// Handles answers from the on-screen keys and the keyboard. The arrow keys that move the hands are
// in hands.js.

/** @import { Play } from "./play.js" */

import { all, byId, within } from "../common/dom.js";
import { confirmed, pressed, takenBack, typed } from "./entry.js";
import { ARROWS } from "./hands.js";
import { answer, check, entryOf, setEntry } from "./play.js";

/**
 * Moves the focus to the next or the previous element of a list.
 * @param {HTMLElement[]} elements
 * @param {number} by 1 for the next, or -1 for the previous.
 */
function focusNext(elements, by) {
  const at = elements.findIndex((element) => element.matches(":focus"));
  elements.at(at < 0 ? Math.min(by, 0) : (at + by) % elements.length)?.focus();
}

/**
 * Returns a key's name, or its ASCII digit. Japanese input produces full-width digits, and the
 * number row of an AZERTY keyboard produces letters and signs unless Shift is held.
 * @param {KeyboardEvent} event
 */
function keyOf({ key, code, shiftKey }) {
  return code.startsWith("Digit") && !shiftKey ? code.slice(-1) : key.normalize("NFKC");
}

/**
 * The key handler of each activity. Each returns whether it handled the key.
 * @type {Record<string, (play: Play, key: string, event: Event) => boolean>}
 */
const KEYBOARDS = {
  find_hour(play, key, event) {
    const by = ARROWS[key];
    const hour = within(event, "[data-hour]")?.dataset.hour;
    if (by) focusNext(all("[data-hour]"), by);
    else if (hour && (key === "Enter" || key === " ")) {
      answer(play, { hour: Number(hour), minute: 0 });
    } else return false;
    return true;
  },

  read_clock(play, key, event) {
    const entry = entryOf(play);
    const isOnButton = within(event, "button:focus-visible, a") !== null;
    if (key in ARROWS) {
      const isBack = key === "ArrowLeft" || key === "ArrowUp";
      focusNext(all("#keys button:not([hidden])"), isBack ? -1 : 1);
    } else if (/^\d$/.test(key)) {
      // Move the focus off the on-screen keys, so that Enter submits what was typed.
      byId("panel").focus({ preventScroll: true });
      setEntry(play, typed(entry, key));
    } else if (key === ":" || key === "." || (key === " " && !isOnButton))
      setEntry(play, typed(entry, ":"));
    else if (key === "Enter" && !isOnButton) setEntry(play, confirmed(entry));
    else if (key === "Backspace") setEntry(play, takenBack(entry));
    else return false;
    return true;
  },

  set_clock(play, key, event) {
    if (key !== "Enter" || within(event, "button, a")) return false;
    check(play);
    return true;
  },
};

/**
 * @param {() => Play | null} asking Returns the lesson if it is waiting for an answer, or else
 *   null.
 */
export function listenToKeys(asking) {
  /**
   * @param {string} id
   * @param {(play: Play, event: Event) => void} work
   */
  function onClick(id, work) {
    byId(id).addEventListener("click", (event) => {
      const play = asking();
      if (play) work(play, event);
    });
  }

  onClick("keys", (play, event) => {
    const figures = within(event, "button")?.getAttribute("value");
    if (figures) setEntry(play, pressed(entryOf(play), figures));
  });
  onClick("take-back", (play) => setEntry(play, takenBack(entryOf(play))));
  onClick("confirm", (play) => setEntry(play, confirmed(entryOf(play))));
  onClick("check", check);

  addEventListener("keydown", (event) => {
    const key = keyOf(event);
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    if (event.repeat && !(key in ARROWS)) {
      if (key === "Enter") event.preventDefault();
      return;
    }
    const play = asking();
    if (play && KEYBOARDS[play.lesson.activity](play, key, event)) event.preventDefault();
  });
}
