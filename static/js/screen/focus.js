// Where the focus is, and so what Space does.

/** @import { Scene } from "../types.js" */

/**
 * The button on the play screen that a pointer last clicked, until Tab moves on from it.
 * @type {Element | null}
 */
let clicked = null;

addEventListener("keydown", ({ key }) => {
  if (key === "Tab" && !document.querySelector("dialog[open]")) clicked = null;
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
  if (document.querySelector("dialog[open]:not(#paused)")) return;
  const due = document.querySelector("#paused[open] #resume, .due, #result:not([hidden]) h2");
  if (due instanceof HTMLElement) due.focus({ preventScroll: true });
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
