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
      return focused !== clicked && Boolean(focused?.matches("button:not(#begin, #resume)"));
    },

    /** Puts the focus back on the play if it has fallen off the screen. */
    rescue() {
      const focused = document.activeElement;
      if (!focused?.matches("button, h2") || focused.closest("[hidden], dialog")) toDue();
    },

    /**
     * The focus follows the play, but stays on Undo for the next one.
     * @param {Scene} scene
     */
    follow({ cause }) {
      const isOnUndo = document.activeElement?.matches("[data-command=undo]");
      if (cause === "undo" && isOnUndo) byId("undo").focus({ preventScroll: true });
      else toDue();
    },
  };
}
