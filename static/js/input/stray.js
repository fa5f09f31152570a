// The second half of a double click must not press whatever the first half has uncovered.

import { byId, within } from "../dom.js";
import { focusDue } from "../screen/focus.js";

// Play goes on through these as fast as a player likes.
const PLAY = "#table, #reveal, #place, #restart";

/** @type {Element | "play" | null} */
let lastClicked = null;

/** Whether the last click was a move, so that another move cannot be a stray. */
export const isPlayingOn = () => lastClicked === "play";

export function dropStrayClicks() {
  addEventListener("click", dropIfStray, { capture: true });
}

/** @param {MouseEvent} event */
function dropIfStray(event) {
  if (event.detail === 0) return;
  const control = within(event, "[data-command=undo]")
    ? byId("undo")
    : within(event, "button, a, label");
  const clicked = within(event, PLAY) ? "play" : control;
  const isStray = event.detail > 1 && clicked !== lastClicked;
  if (isStray) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    lastClicked = clicked;
  }
  // The press has already moved the focus, to a stray button or off the page.
  if (isStray || clicked === null) focusDue();
}
