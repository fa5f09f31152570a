// Where the focus is, and so what Space does.

/** @import { Scene } from "../types.js" */

import { byId } from "../dom.js";

// Found once: to search the page for them would be a tenth of an action's script.
export const dialogs = [...document.querySelectorAll("dialog")];
const paused = /** @type {HTMLDialogElement} */ (byId("paused"));
const result = byId("result");
const controls = [...byId("controls").children];

export const isPaused = () => paused.open;

/** Whether a dialog other than Pause has the keys and the focus. */
export const isInDialog = () => dialogs.some((dialog) => dialog.open && dialog !== paused);

/**
 * The button on the play screen that a pointer last clicked, until Tab moves on from it.
 * @type {Element | null}
 */
let clicked = null;

addEventListener("keydown", ({ key }) => {
  if (key === "Tab" && !isInDialog() && !isPaused()) clicked = null;
});

/** @param {Element} button */
export function noteClick(button) {
  if (!button.closest("dialog")) clicked = button;
}

/** Whether Space should activate the focused button, as usual, and not play on. */
export function capturesSpace() {
  const focused = document.activeElement;
  return focused !== clicked && Boolean(focused?.matches("button:not(.due, #resume)"));
}

export function focusDue() {
  if (!isInDialog()) /** @type {HTMLElement | undefined} */ (due())?.focus({ preventScroll: true });
}

function due() {
  if (isPaused()) return byId("resume");
  if (!result.hidden) return byId("result-heading");
  return controls.find((control) => control.classList.contains("due"));
}

/** Puts the focus back on the play if it has fallen off the screen. */
export function rescueFocus() {
  const focused = document.activeElement;
  if (!focused?.matches("button, h2") || focused.closest("[hidden], dialog")) focusDue();
}

/**
 * The focus follows the play. It stays on Undo, to be pressed again, and goes back to where it
 * was after a pause.
 * @param {Scene} scene
 */
export function moveFocus({ cause }) {
  const focused = document.activeElement?.id;
  if (!(cause === "undo" && focused === "undo") && !(cause === "mode" && focused === "pause")) {
    focusDue();
  }
}
