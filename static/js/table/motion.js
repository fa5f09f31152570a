// Motion is for the eye alone. Stand-in cards fly above a table that is already right, so
// nothing waits for them.

/** @import { Point, Position, Scene } from "../types.js" */
/** @import { Spot } from "./geometry.js" */

import { byId, svg } from "../dom.js";
import { back, face } from "./cards.js";
import { draggedBy, geometry } from "./draw.js";
import { hourOf } from "./geometry.js";

const FLIP_MS = 220;
const GLIDE_MS = 240;
const DEAL_MS = 260;
const DEAL_EVERY_MS = 35;
const EASE = "cubic-bezier(.3, .7, .3, 1)";

const flights = byId("flights");
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * What hides a real card or stands in for one. The next change cuts these short.
 * @type {Animation[]}
 */
let standIns = [];

/** @param {Scene} scene */
export function animate({ cause, before, position }) {
  for (const animation of standIns) animation.finish();
  standIns = [];
  if (stillness.matches || cause === "mode" || cause === "elsewhere") return;

  if (cause === "deal") deal(position);
  else if (cause === "reveal") flip(position, "normal");
  else if (cause === "place") glide(before, "normal");
  else if (before.held) flip(before, "reverse");
  else if (position.held) glide(position, "reverse");

  if (cause === "reveal" || (cause === "undo" && position.held)) hide(byId("held"), FLIP_MS);
  if (cause === "place" && position.phase === "complete") celebrateDeal(position);
  else if (cause === "place" && position.groups > before.groups && before.destination) {
    sparkle(geometry.top(before.destination), GLIDE_MS, 10, 52);
  }
}

/**
 * @param {Spot} spot
 * @param {number} width 0 when the card is edge on.
 */
const at = ({ x, y, scale }, width = 1) =>
  `translate(${x}px,${y}px) scale(${scale * width},${scale})`;

/**
 * @param {Element} art
 * @param {Keyframe[]} frames
 * @param {KeyframeAnimationOptions} timing
 */
function fly(art, frames, timing) {
  const flight = svg("g", { transform: "scale(0)" }, art);
  flights.append(flight);
  const animation = flight.animate(frames, timing);
  animation.onfinish = () => flight.remove();
  return animation;
}

/**
 * @param {Element} element
 * @param {number} duration
 */
function hide(element, duration) {
  standIns.push(element.animate({ opacity: [0, 0] }, duration));
}

/** @param {Position} position */
function deal({ piles }) {
  const deck = geometry.top("K");
  const ranks = Object.keys(piles).filter((rank) => rank !== "K");
  for (const rank of ranks) {
    const delay = hourOf(rank) * DEAL_EVERY_MS;
    const frames = [{ transform: at(deck) }, { transform: at(geometry.top(rank)) }];
    standIns.push(fly(back(), frames, { duration: DEAL_MS, delay, easing: EASE }));
    const stack = document.querySelector(`[data-pile="${rank}"] .stack`);
    if (stack) hide(stack, delay + DEAL_MS);
  }
}

/**
 * Between the source and the hand, turning over on the way.
 * @param {Position} holding
 * @param {PlaybackDirection} direction
 */
function flip({ held, source, destination }, direction) {
  if (!held || !source || !destination) return;
  const [from, to] = [geometry.top(source), geometry.held(destination)];
  const half = {
    x: (from.x + to.x) / 2,
    y: (from.y + to.y) / 2,
    scale: (from.scale + to.scale) / 2,
  };
  const edgeOn = at(half, 0);
  const timing = { duration: FLIP_MS, direction, easing: "ease-out" };
  const through = (/** @type {string[]} */ ...spots) => spots.map((transform) => ({ transform }));
  standIns.push(
    fly(back(), through(at(from), edgeOn, edgeOn), timing),
    fly(face(held, true), through(edgeOn, edgeOn, at(to)), timing),
  );
}

/**
 * Between the hand and the destination, where the card slips into its pile.
 * @param {Position} holding
 * @param {PlaybackDirection} direction
 */
function glide({ held, destination }, direction) {
  if (!held || !destination) return;
  const hand = geometry.held(destination);
  const from = at({ ...hand, x: hand.x + draggedBy.x, y: hand.y + draggedBy.y });
  const to = at(geometry.top(destination));
  if (direction === "reverse") {
    const timing = { duration: FLIP_MS, easing: EASE };
    standIns.push(fly(face(held, true), [{ transform: to }, { transform: from }], timing));
    return;
  }
  const frames = [
    { transform: from, opacity: 1, easing: EASE },
    { transform: to, opacity: 1, offset: 0.6 },
    { transform: to, opacity: 0 },
  ];
  fly(face(held, true), frames, { duration: GLIDE_MS / 0.6 });
}

/**
 * A ring of little suits.
 * @param {Point} centre
 * @param {number} delay
 * @param {number} count
 * @param {number} reach
 */
function sparkle({ x, y }, delay, count, reach) {
  const { scale } = geometry;
  for (let index = 0; index < count; index++) {
    const angle = (2 * Math.PI * (index + 0.5)) / count;
    const out = (/** @type {number} */ share, /** @type {number} */ size) => {
      const far = share * reach * scale;
      return at({
        x: x + far * Math.sin(angle),
        y: y - far * Math.cos(angle),
        scale: size * scale,
      });
    };
    const frames = [
      { transform: out(0.5, 0.2), opacity: 1 },
      { transform: out(1, 0.8), opacity: 1, offset: 0.7 },
      { transform: out(1.15, 0.5), opacity: 0 },
    ];
    const suit = svg("use", { href: `#suit-${"SHCD"[index % 4]}`, class: "spark" });
    fly(suit, frames, { duration: 650, delay, easing: "ease-out" });
  }
}

/**
 * The hands spin, and the hours sparkle in turn.
 * @param {Position} position
 */
function celebrateDeal({ piles }) {
  const spin = { transform: ["rotate(0turn)", "rotate(2turn)"] };
  byId("resting-hands").animate(spin, { duration: 1600, delay: GLIDE_MS, easing: "ease-in-out" });
  for (const rank of Object.keys(piles)) {
    // Each is placed when its turn comes: the result may have resized the table by then.
    setTimeout(() => sparkle(geometry.top(rank), 0, 8, 56), GLIDE_MS + hourOf(rank) * 100);
  }
}
