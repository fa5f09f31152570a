// Where the focus is, and so what Space does.

/** @import { Scene } from "../game/session.js" */

import { byId } from "./dom.js";

/** @typedef {ReturnType<typeof createFocus>} Focus */
export function createFocus() {
  // Found once: to search the page for them would be a tenth of an action's script.
  const dialogs = [...document.querySelectorAll("dialog")];
  const paused = /** @type {HTMLDialogElement} */ (byId("paused"));
  const controls = /** @type {HTMLElement[]} */ ([...byId("controls").children]);
  /** @type {Element | null} The button that a pointer last pressed, until Tab moves on from it. */
  let clicked = null;

  /** Whether a dialog other than Pause has the keys and the focus. */
  const isInDialog = () => dialogs.some((dialog) => dialog.open && dialog !== paused);

  function due() {
    if (paused.open) return byId("resume");
    if (byId("result").hidden) return controls.find(({ classList }) => classList.contains("due"));
    return byId(byId("result-replay").matches(".primary") ? "result-replay" : "result-heading");
  }

  function toDue() {
    if (!isInDialog()) due()?.focus({ preventScroll: true });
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

    /** Whether Space should activate the focused button, as usual, and not play on. */
    capturesSpace() {
      const focused = document.activeElement;
      return focused !== clicked && Boolean(focused?.matches("button:not(.due, #resume)"));
    },

    /** Puts the focus back on the play if it has fallen off the screen. */
    rescue() {
      const focused = document.activeElement;
      if (!focused?.matches("button, h2") || focused.closest("[hidden], dialog")) toDue();
    },

    /** The focus follows the play. It stays on Undo, to be pressed again. */
    follow(/** @type {Scene} */ { cause }) {
      if (cause !== "undo" || document.activeElement?.id !== "undo") toDue();
    },
  };
}
