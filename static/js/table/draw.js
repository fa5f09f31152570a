// Draws a position at once and in full. Motion is laid over it afterwards.

/** @import { Position, Scene } from "../types.js" */

import { byId, setAttributes, setText } from "../dom.js";
import { pileName, sentences, t } from "../words.js";
import { face } from "./cards.js";
import { drawHeld } from "./held.js";
import { cloth, geometry, keepFitted, piles } from "./layout.js";

// From this scale a pile's card is large enough for pips.
const PIPS_FROM = 1.6;

const table = byId("table");
const parts = [...piles].map(([rank, element]) => {
  const part = (/** @type {string} */ name) => /** @type {Element} */ (element.querySelector(name));
  return {
    rank,
    element,
    top: part(".top"),
    down: part("text.down"),
    sorted: part("text.sorted"),
    // What was last drawn. An action changes two or three piles, and at most two faces.
    drawn: { state: "", face: "" },
  };
});

/** @type {Scene | null} */
let drawn = null;

keepFitted(() => drawn && drawTable(drawn));

/** @param {Scene} scene */
export function drawTable(scene) {
  drawn = scene;
  const { position } = scene;
  const { phase, step, held } = position;
  setAttributes(table, { "data-phase": phase, "data-step": step, "data-held": held ?? "" });
  for (const pile of parts) drawPile(pile, position);
  drawHeld(position);
  cloth.classList.toggle("laid", true);
}

/**
 * @param {(typeof parts)[number]} pile
 * @param {Position} position
 */
function drawPile(pile, { piles: all, source, destination }) {
  const { rank } = pile;
  const { down, sorted } = all[rank];
  const covered = down > 0 && (rank === source || sorted.length === 0);
  const card = covered ? undefined : sorted.at(-1);
  drawFace(pile, card);

  const leftBehind = rank === source && destination !== null && rank !== destination;
  const state = `${down} ${sorted.length} ${rank === source} ${rank === destination} ${leftBehind}`;
  if (pile.drawn.state === state) return;
  pile.drawn.state = state;

  pile.element.classList.toggle("left-behind", leftBehind);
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
}

/**
 * @param {(typeof parts)[number]} pile
 * @param {string | undefined} card
 */
function drawFace(pile, card) {
  const large = geometry.scale >= PIPS_FROM;
  const wanted = card ? `${card} ${large}` : "";
  if (pile.drawn.face === wanted) return;
  pile.drawn.face = wanted;
  pile.top.replaceChildren(...(card ? [face(card, large)] : []));
}
