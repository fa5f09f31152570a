// Motion is for the eye alone. Stand-in cards fly above a table that is already right, so
// nothing waits for them.

/** @import { Position, Scene } from "../types.js" */
/** @import { Spot } from "./geometry.js" */

import { byId, html, svg } from "../dom.js";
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
    sparkle(before.destination, GLIDE_MS);
  }
}

/**
 * A flight is drawn once, at the held card's size, and the browser scales that picture.
 * @param {Spot} spot
 * @param {number} width 0 when the card is edge on.
 */
function at({ x, y, scale }, width = 1) {
  const size = scale / geometry.held("K").scale;
  return `translate(${x}px, ${y}px) scale(${size * width}, ${size})`;
}

/**
 * @param {Element} art Centred on the origin, and no larger than a card.
 * @param {Keyframe[]} frames
 * @param {KeyframeAnimationOptions} timing
 */
function fly(art, frames, timing) {
  const { scale } = geometry.held("K");
  const flight = html("div", svg("svg", { viewBox: "-50 -70 100 140" }, art));
  const size = { width: `${100 * scale}px`, height: `${140 * scale}px` };
  Object.assign(flight.style, size, { transform: "scale(0)" });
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
 * A ring of little suits, bursting from a pile.
 * @param {string} rank
 * @param {number} delay
 */
function sparkle(rank, delay) {
  const ring = svg("g", { class: "spark" });
  for (const [index, suit] of [..."SHCDSHCD"].entries()) {
    const turn = 45 * index + 22.5;
    const transform = `rotate(${turn}) translate(0 -42) rotate(${-turn}) scale(.62)`;
    ring.append(svg("use", { href: `#suit-${suit}`, transform }));
  }
  const sized = (/** @type {number} */ size) =>
    at({ ...geometry.top(rank), scale: size * geometry.scale });
  const frames = [
    { transform: sized(0.5), opacity: 1 },
    { transform: sized(1.25), opacity: 1, offset: 0.7 },
    { transform: sized(1.45), opacity: 0 },
  ];
  fly(ring, frames, { duration: 650, delay, easing: "ease-out" });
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
    setTimeout(() => sparkle(rank, 0), GLIDE_MS + hourOf(rank) * 100);
  }
}
