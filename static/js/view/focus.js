// Where the focus is, and so what Space does.
//
// During play it rests on the box of the large buttons, where Space and Enter do whichever is due.
// If it moved from button to button, a screen reader would name one at every press.

import { all, byId } from "./dom.js";

export function createFocus() {
  const dialogs = [...document.querySelectorAll("dialog")];
  const paused = /** @type {HTMLDialogElement} */ (byId("paused"));
  /** @type {Element | null} The button that a pointer last pressed, until Tab moves on from it. */
  let clicked = null;

  /** Whether a dialog other than Pause has the keys and the focus. */
  const isInDialog = () => dialogs.some((dialog) => dialog.open && dialog !== paused);

  function due() {
    if (paused.open) return byId("resume");
    if (byId("result").hidden) return byId(byId("begin").hidden ? "controls" : "begin");
    // A result that is come back to leads on. One that has just come must outlast a spare Space.
    return all("#result .primary:not([hidden], #result-new)")[0] ?? byId("result-heading");
  }

  function toDue() {
    const element = due();
    if (!isInDialog() && element !== document.activeElement) element.focus({ preventScroll: true });
  }

  addEventListener("keydown", ({ key }) => {
    if (key === "Tab" && !isInDialog() && !paused.open) clicked = null;
  });

  return {
    isInDialog,
    toDue,

    /** @param {Element} button */
    noteClick(button) {
      if (!button.closest("dialog")) clicked = button;
    },

    /** @param {string} key Whether it should activate what has the focus, and not play on. */
    captures(key) {
      const focused = document.activeElement;
      if (key === "Enter" && focused?.matches("a")) return true;
      return focused !== clicked && Boolean(focused?.matches("button:not(#begin, #resume)"));
    },

    /** @param {number} by Under Read the clock, the arrow keys go round the times. */
    toNextTime(by) {
      const times = all("#times button");
      const at = times.findIndex((time) => time.matches(":focus"));
      clicked = null;
      times.at(at < 0 ? Math.min(by, 0) : (at + by) % times.length)?.focus();
    },

    /** Puts the focus back on the play if it has fallen off the screen. */
    rescue() {
      const focused = document.activeElement;
      if (!focused?.matches("button, h2") || focused.closest("[hidden], dialog")) toDue();
    },

    /** The focus follows the play, but stays on Undo or a wrong time, for the next try. */
    follow(/** @type {Scene} */ { cause }) {
      const isOnUndo = document.activeElement?.matches("[data-command=undo]");
      if (cause === "undo" && isOnUndo) byId("undo").focus({ preventScroll: true });
      else if (cause !== "miss" || !document.activeElement?.matches("#times button")) toDue();
    },
  };
}
