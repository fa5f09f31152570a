// Motion is for the eye alone. It is laid over a table that is already right, so nothing waits
// for it.

/** @import { Point, Position, Scene } from "../types.js" */
/** @import { Stop } from "./flights.js" */
/** @import { Spot } from "./geometry.js" */

import { byId, svg } from "../dom.js";
import { back } from "./cards.js";
import { fly, move } from "./flights.js";
import { hourOf } from "./geometry.js";
import { spinHands } from "./hands.js";
import { inHand } from "./held.js";
import { geometry, piles } from "./layout.js";

const FLIP_MS = 220;
const GLIDE_MS = 240;
const DEAL_MS = 260;
const DEAL_EVERY_MS = 35;
const SPARKLE_EVERY_MS = 100;
const EASE = "cubic-bezier(.3, .7, .3, 1)";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const heldFace = byId("held-face");
const heldBack = byId("held-back");

/**
 * Whatever moves or hides a real card lasts only until the next change.
 * @type {Stop[]}
 */
const underWay = [];

/** @param {Scene} scene */
export function animate({ cause, before, position }) {
  for (const stop of underWay.splice(0)) stop();
  if (stillness.matches || cause === "mode" || cause === "elsewhere") return;

  if (cause === "deal") [...piles.keys()].filter(hourOf).forEach(dealTo);
  else if (cause === "reveal") flip(position, "up");
  else if (cause === "place") glideToPile(before);
  else if (before.held) flip(before, "down");
  else if (position.held) glideToHand(position);

  if (cause !== "place") return;
  if (position.phase === "complete") celebrateDeal();
  else if (position.groups > before.groups) setTimeout(sparkle, GLIDE_MS, before.destination);
}

/**
 * The pose that puts a layer on a spot.
 * @param {Spot} spot
 * @param {Point} home Where the layer lies when it is still.
 * @param {number} width 0 when the card is edge on.
 */
function at({ x, y, scale }, home = { x: 0, y: 0 }, width = 1) {
  const size = scale / geometry.heldScale;
  const shift = `translate(${x - home.x}px, ${y - home.y}px)`;
  return { transform: `${shift} scale(${size * width}, ${size})` };
}

/** @param {string} rank */
function dealTo(rank) {
  const { classList } = /** @type {Element} */ (piles.get(rank));
  const landed = () => classList.remove("awaited");
  const setOff = () => {
    const poses = [at(geometry.top("K")), at(geometry.top(rank))];
    underWay.push(fly(back(), { poses, duration: DEAL_MS, easing: EASE, landed }));
  };
  classList.add("awaited");
  const timer = setTimeout(setOff, hourOf(rank) * DEAL_EVERY_MS);
  underWay.push(() => clearTimeout(timer), landed);
}

/**
 * Between the source and the hand. Half way the card is edge on, and its two sides change over.
 * @param {Position} holding
 * @param {"up" | "down"} turn
 */
function flip({ source, destination }, turn) {
  if (!source || !destination) return;
  const [pile, hand] = [geometry.top(source), inHand(destination)];
  const half = {
    x: (pile.x + hand.x) / 2,
    y: (pile.y + hand.y) / 2,
    scale: (pile.scale + hand.scale) / 2,
  };
  const sides = [
    { layer: heldBack, flat: at(pile), edge: at(half, undefined, 0) },
    { layer: heldFace, flat: at(hand, hand), edge: at(half, hand, 0) },
  ];
  const [from, to] = turn === "up" ? sides : sides.reverse();
  const timing = { duration: FLIP_MS, easing: "ease-out" };
  underWay.push(
    move(from.layer, { poses: [from.flat, from.edge, from.edge], ...timing }),
    move(to.layer, { poses: [to.edge, to.edge, to.flat], edgeOn: true, ...timing }),
  );
}

/**
 * The card fades where it lands, as if it slipped into its pile.
 * @param {Position} holding
 */
function glideToPile({ destination }) {
  if (!destination) return;
  const hand = inHand(destination);
  const onPile = at(geometry.top(destination), hand);
  const poses = [
    { ...at(hand, hand), opacity: 1, easing: EASE },
    { ...onPile, opacity: 1, offset: 0.6 },
    { ...onPile, opacity: 0 },
  ];
  underWay.push(move(heldFace, { poses, duration: GLIDE_MS / 0.6 }));
}

/** @param {Position} holding */
function glideToHand({ destination }) {
  if (!destination) return;
  const hand = inHand(destination);
  const poses = [at(geometry.top(destination), hand), at(hand, hand)];
  underWay.push(move(heldFace, { poses, duration: FLIP_MS, easing: EASE }));
}

/**
 * A ring of little suits, bursting from a pile.
 * @param {string} rank
 */
function sparkle(rank) {
  const ring = svg("g", { class: "spark" });
  for (const [index, suit] of [..."SHCDSHCD"].entries()) {
    const turn = 45 * index + 22.5;
    const transform = `rotate(${turn}) translate(0 -42) rotate(${-turn}) scale(.62)`;
    ring.append(svg("use", { href: `#suit-${suit}`, transform }));
  }
  const sized = (/** @type {number} */ size) =>
    at({ ...geometry.top(rank), scale: size * geometry.scale });
  const poses = [
    { ...sized(0.5), opacity: 1 },
    { ...sized(1.25), opacity: 1, offset: 0.7 },
    { ...sized(1.45), opacity: 0 },
  ];
  fly(ring, { poses, duration: 650, easing: "ease-out" });
}

/** The hands spin, and the hours sparkle in turn. */
function celebrateDeal() {
  setTimeout(spinHands, GLIDE_MS);
  for (const rank of piles.keys()) {
    setTimeout(sparkle, GLIDE_MS + hourOf(rank) * SPARKLE_EVERY_MS, rank);
  }
}
