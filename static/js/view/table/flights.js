// Moving a loose card. An animation is costly to start, and its first frame stands still anyway.
// So the frame that answers an action only holds the first pose, and the animation follows it.

import { afterPaint, byId, html } from "../../common/dom.js";

/**
 * @typedef {{ transform: string, opacity?: number, offset?: number, easing?: string }} Pose
 * @typedef {object} Flight
 * @property {Pose[]} poses
 * @property {number} duration
 * @property {string} [easing]
 * @property {() => void} [landed] Called at its end, even if that comes early.
 * @typedef {() => void} Stop Ends a flight at once.
 */

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * For what changes under a moving card, and so can follow the frame that answers the press.
 * @param {() => void} work
 */
export const afterFirstFrame = (work) => (reducedMotion.matches ? work() : afterPaint(work));

/**
 * @param {HTMLElement} layer
 * @param {Flight} flight
 * @returns {Stop}
 */
export function move(layer, { poses, duration, easing, landed }) {
  /** @type {Animation | undefined} */
  let animation;
  let over = false;

  function stop() {
    if (over) return;
    over = true;
    animation?.cancel();
    layer.classList.remove("moving");
    layer.style.transform = "";
    landed?.();
  }

  layer.classList.add("moving");
  layer.style.transform = poses[0].transform;
  afterPaint(() => {
    if (over) return;
    animation = layer.animate(poses, { duration, easing, fill: "forwards" });
    animation.onfinish = stop;
  });
  return stop;
}

/**
 * Moves a picture that is there only for the flight. It is a layer of the held card's size, which
 * the browser can move and scale without drawing it again.
 * @param {Element} picture
 * @param {Flight} flight
 */
export function fly(picture, flight) {
  const layer = byId("flights").appendChild(html("div", picture));
  layer.className = "loose";
  const landed = () => {
    layer.remove();
    flight.landed?.();
  };
  return move(layer, { ...flight, landed });
}
