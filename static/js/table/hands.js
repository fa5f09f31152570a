// The clock's hands. One points to the pile that is due; with none due, a pair rests in its place.

/** @import { Scene } from "../types.js" */

import { afterPaint, byId } from "../dom.js";
import { hourOf } from "./geometry.js";

const hand = byId("hand");
const resting = byId("resting-hands");
let angle = 0;

/** @param {Scene} scene */
export function turnHands({ mode, position: { source, destination } }) {
  afterPaint(() => {
    hand.classList.toggle("holding", destination !== null);
    pointAt(mode === "waiting" ? null : (destination ?? source));
  });
}

/**
 * The hand swings the short way round, and draws in under the centre pile when that is due.
 * @param {string | null} rank
 */
function pointAt(rank) {
  const hour = rank ? hourOf(rank) : 0;
  if (hour) angle += ((((hour * 30 - angle) % 360) + 540) % 360) - 180;
  hand.style.transform = `rotate(${angle}deg) scale(${hour ? 1 : 0.2})`;
  resting.style.opacity = rank ? "0" : "1";
}

export function spinHands() {
  const spin = { transform: ["rotate(0turn)", "rotate(2turn)"] };
  resting.animate(spin, { duration: 1600, easing: "ease-in-out" });
}
