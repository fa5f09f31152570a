// Where the focus is, and so what Space does.
//
// During play it rests on the box of the large buttons, where Space and Enter do whichever is due.
// If it moved from button to button, a screen reader would name one at every press.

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
    // A finished deal that is opened leads to Replay. A fresh result must outlast a spare Space.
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
     * Whether it should activate what has the focus, and not play on.
     * @param {string} key
     */
    captures(key) {
      const focused = document.activeElement;
      if (key === "Enter" && focused?.matches("a")) return true;
      // A dialog's `close` event, which moves the focus to the new game, may come after this key.
      if (hasNewGame) return false;
      return focused !== clicked && Boolean(focused?.matches("button:not(#begin, #resume)"));
    },

    /** After a dialog closes, puts the focus on the play if it is lost or there is a new game. */
    rescue() {
      const focused = document.activeElement;
      const isLost = !focused?.matches("button, h2") || focused.closest("[hidden], dialog");
      if (isLost || hasNewGame) toDue();
      hasNewGame = false;
    },

    /**
     * The focus follows the play. It stays on Undo, or on a switch, so that it can be pressed again.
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
