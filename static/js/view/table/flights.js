// Animates a card in flight. Starting an animation is slow, and nothing moves in its first frame
// anyway. So the frame that responds to a press only sets the first keyframe, and the animation
// starts after that frame is painted.

import { afterPaint, byId, html } from "../../common/dom.js";

/**
 * @typedef {{ transform: string, opacity?: number, offset?: number, easing?: string }} Pose
 * @typedef {object} Flight
 * @property {Pose[]} poses The animation's keyframes.
 * @property {number} duration
 * @property {string} [easing]
 * @property {() => void} [landed] Called when the flight ends, even if it is stopped early.
 * @typedef {() => void} Stop Ends a flight at once.
 */

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Defers drawing that a moving card hides, so that the frame that responds to a press is painted
 * sooner. With reduced motion nothing hides it, so it is done at once.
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
 * Animates a temporary picture, and removes it afterwards. The picture is a layer of the held
 * card's size, which the browser can move and scale without repainting it.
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
