// Reveal and Place under two thumbs. A browser makes no click of a touch that overlaps another or
// slides a little, and is slow to make one of the rest. So these buttons click themselves.

import { byId } from "../dom.js";
import { isPlayingOn } from "./stray.js";

// How far off its button, in pixels, a thumb may lift.
const SLACK = 16;

export function listenToThumbs() {
  for (const button of [byId("reveal"), byId("place")]) {
    let pressed = false;

    const press = (/** @type {TouchEvent} */ event) => {
      // Zoomed in, a button may be all that there is to drag the page by.
      const zoomed = (visualViewport?.scale ?? 1) > 1.01;
      pressed = event.cancelable && isPlayingOn() && !zoomed;
      if (pressed) event.preventDefault();
    };
    button.addEventListener("touchstart", press, { passive: false });

    button.addEventListener("touchend", ({ changedTouches }) => {
      if (pressed && [...changedTouches].some((touch) => isOn(button, touch))) button.click();
      pressed = false;
    });
  }
}

/**
 * @param {Element} button
 * @param {Touch} touch
 */
function isOn(button, { clientX: x, clientY: y }) {
  const { left, right, top, bottom } = button.getBoundingClientRect();
  return Math.max(left - x, x - right, top - y, y - bottom) <= SLACK;
}
