// Manages the keyboard focus, which decides what Space and Enter do.
//
// During play the focus stays on the toolbar that holds the large buttons, where Space and Enter
// take the next step. If it moved between the buttons, a screen reader would name one at every
// press.

import { byId, within } from "../common/dom.js";

export function createFocus() {
  const dialogs = [...document.querySelectorAll("dialog")];
  const paused = /** @type {HTMLDialogElement} */ (byId("paused"));
  /**
   * The button that a pointer last pressed, until Tab moves on from it.
   * @type {Element | null}
   */
  let clicked = null;
  /** Whether a game was put on the table behind the open dialog, as by choosing a rule. */
  let hasNewGame = false;

  /** Whether a dialog other than Pause has the keys and the focus. */
  const isInDialog = () => dialogs.some((dialog) => dialog.open && dialog !== paused);

  function due() {
    if (paused.open) return byId("resume");
    if (byId("result").hidden) return byId(byId("start").hidden ? "controls" : "begin");
    // A reopened finished deal focuses Replay. A deal that has just ended focuses the heading, so
    // that one Space too many does not dismiss the result.
    return byId(byId("result-replay").hidden ? "result-heading" : "result-replay");
  }

  function toDue() {
    const element = due();
    if (!isInDialog() && element !== document.activeElement) element.focus({ preventScroll: true });
  }

  // Any mouse button focuses what it goes down on, whether or not a click follows.
  addEventListener("pointerdown", (event) => {
    if (!within(event, "dialog")) clicked = within(event, "button") ?? clicked;
  });
  addEventListener("keydown", ({ key }) => {
    if (key === "Tab" && !isInDialog() && !paused.open) clicked = null;
  });

  return {
    isInDialog,
    toDue,

    /**
     * Whether a key should activate the focused element instead of taking the game's next step.
     * @param {string} key
     */
    captures(key) {
      const focused = document.activeElement;
      if (key === "Enter" && focused?.matches("a")) return true;
      // A dialog's `close` event, which moves the focus to the new game, may come after this key.
      if (hasNewGame) return false;
      return focused !== clicked && Boolean(focused?.matches("button:not(#begin, #resume)"));
    },

    /**
     * After a dialog closes, returns the focus to the game if it was lost or there is a new game.
     */
    rescue() {
      const focused = document.activeElement;
      const isLost = !focused?.matches("button, h2") || focused.closest("[hidden], dialog");
      if (isLost || hasNewGame) toDue();
      hasNewGame = false;
    },

    /**
     * Moves the focus to the control for the next step. The focus stays on Undo or on a toggle
     * button, so that it can be pressed again.
     * @param {Scene} scene
     */
    follow({ cause, reason }) {
      const focused = document.activeElement;
      if (reason && isInDialog()) hasNewGame = true;
      if (cause === "undo" && focused?.matches("[data-command=undo]")) {
        byId("undo").focus({ preventScroll: true });
      } else if (cause !== "redraw" || !focused?.matches("[aria-pressed]")) toDue();
    },
  };
}
