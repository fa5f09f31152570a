// Draws a position at once and in full. Motion is laid over it afterwards.

/** @import { Point, Position, Scene } from "../types.js" */

import { byId, setAttributes, setText } from "../dom.js";
import { cardName, pileName, sentences, t } from "../words.js";
import { face } from "./cards.js";
import { hourOf, measure } from "./geometry.js";

// From this scale a pile's card is large enough for pips.
const PIPS_FROM = 1.6;

const table = byId("table");
const held = byId("held");
const hand = byId("hand");
const piles = [...table.querySelectorAll("[data-pile]")].map((element) => {
  const part = (/** @type {string} */ name) => /** @type {Element} */ (element.querySelector(name));
  const rank = element.getAttribute("data-pile") ?? "";
  return { rank, element, top: part(".top"), down: part("text.down"), sorted: part("text.sorted") };
});

export let geometry = measure(320, 400);
/** How far the held card has been dragged. */
export let draggedBy = { x: 0, y: 0 };
/** @type {Scene | null} */
let drawn = null;
let handAngle = 0;
/**
 * What each pile was last drawn from. An action changes two or three of them.
 * @type {Map<string, string>}
 */
const showing = new Map();

new ResizeObserver(([{ contentRect }]) => {
  const { width, height } = contentRect;
  if (width === 0 || height === 0) return;
  geometry = measure(width, height);
  const { rim, outline, dial, pile, scale, countScale } = geometry;
  const viewBox = `${-width / 2} ${-height / 2} ${width} ${height}`;
  for (const layer of [byId("clock"), table]) setAttributes(layer, { viewBox });
  Object.assign(byId("hands").style, { width: `${2 * dial}px`, height: `${2 * dial}px` });
  setAttributes(byId("rim"), { d: outline(rim / 2), "stroke-width": rim });
  setAttributes(byId("rim-shadow"), { d: outline(rim), transform: `translate(0 ${rim / 2})` });
  table.style.setProperty("--counts", `${countScale}`);
  setAttributes(byId("rim-line"), { d: outline(0) });
  setAttributes(byId("dial"), { transform: `scale(${dial / 100})` });
  for (const { rank, element } of piles) place(element, { ...pile(rank), scale });
  showing.clear();
  if (drawn) drawTable(drawn);
}).observe(byId("cloth"));

/** @param {Scene} scene */
export function drawTable(scene) {
  drawn = scene;
  const { position } = scene;
  const { phase, step } = position;
  setAttributes(table, {
    "data-phase": phase,
    "data-step": step,
    "data-held": position.held ?? "",
  });
  for (const pile of piles) drawPile(pile, position);
  drawHeld(position);
  byId("cloth").classList.toggle("laid", true);
  hand.classList.toggle("holding", position.held !== null);
  pointAt(scene.mode === "waiting" ? null : (position.destination ?? position.source));
}

/**
 * @param {(typeof piles)[number]} pile
 * @param {Position} position
 */
function drawPile(pile, { piles: all, source, destination }) {
  const { rank } = pile;
  const { down, sorted } = all[rank];
  const leftBehind = rank === source && destination !== null && rank !== destination;
  const state = `${[down, sorted, rank === source, rank === destination, leftBehind]}`;
  if (showing.get(rank) === state) return;
  showing.set(rank, state);

  pile.element.classList.toggle("left-behind", leftBehind);
  const covered = down > 0 && (rank === source || sorted.length === 0);
  const card = covered ? undefined : sorted.at(-1);
  const counts = { pile: pileName(rank), group: t(`group.${rank}`), down, sorted: sorted.length };
  setAttributes(pile.element, {
    "data-down": down,
    "data-sorted": sorted.length,
    "data-top": covered ? "back" : card ? "face" : "nothing",
    "data-source": rank === source ? "" : null,
    "data-target": rank === destination ? "" : null,
    "aria-label": sentences(
      t("table.pile", counts),
      sorted.length === 4 && t("table.complete"),
      rank === source && t("table.source"),
      rank === destination && t("table.destination"),
    ),
  });
  setText(pile.down, down);
  setText(pile.sorted, sorted.length);
  drawFace(pile.top, card, geometry.scale >= PIPS_FROM);
}

/** @param {Position} position */
function drawHeld({ held: card, destination }) {
  drawFace(held, card, true);
  setAttributes(held, {
    "aria-label": card && t("table.held", { card: cardName(card) }),
    "aria-hidden": card ? null : "true",
  });
  if (!destination) return;
  const { x, y, scale } = geometry.held(destination);
  place(held, { x: x + draggedBy.x, y: y + draggedBy.y, scale });
}

/**
 * @param {Element} holder
 * @param {string | null | undefined} card
 * @param {boolean} large
 */
function drawFace(holder, card, large) {
  const wanted = card ? `${card} ${large ? "large" : "small"}` : null;
  if (holder.getAttribute("data-showing") === wanted) return;
  setAttributes(holder, { "data-showing": wanted });
  holder.replaceChildren(...(card ? [face(card, large)] : []));
}

/**
 * The hand swings the short way round, and draws in under the centre pile when that is due.
 * @param {string | null} rank
 */
function pointAt(rank) {
  const hour = rank ? hourOf(rank) : 0;
  if (hour) handAngle += ((((hour * 30 - handAngle) % 360) + 540) % 360) - 180;
  hand.style.transform = `rotate(${handAngle}deg) scale(${hour ? 1 : 0.2})`;
  byId("resting-hands").style.opacity = rank ? "0" : "1";
}

/**
 * @param {Element} element
 * @param {Point & { scale: number }} spot
 */
function place(element, { x, y, scale }) {
  setAttributes(element, { transform: `translate(${x} ${y}) scale(${scale})` });
}

/** @param {Point} by */
export function dragHeld(by) {
  draggedBy = by;
  if (drawn) drawHeld(drawn.position);
}

export const releaseHeld = () => dragHeld({ x: 0, y: 0 });

/**
 * The pile that a dragged card was dropped on: its destination if the card's centre is there,
 * or else the pile under the pointer.
 * @param {{ clientX: number, clientY: number }} pointer
 */
export function pileAt({ clientX, clientY }) {
  const under = (/** @type {number} */ x, /** @type {number} */ y) =>
    piles.find(({ element }) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      return left <= x && x <= right && top <= y && y <= bottom;
    })?.rank;
  const card = held.getBoundingClientRect();
  const underCard = under(card.x + card.width / 2, card.y + card.height / 2);
  return underCard === drawn?.position.destination ? underCard : under(clientX, clientY);
}
