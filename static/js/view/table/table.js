// Lays out and draws the table: the clock, its piles and the held card.

/** @import { Design } from "../../common/cards.js" */

import { drawFace, inCardBox } from "../../common/cards.js";
import { all, byId, hide, put, setAttributes } from "../../common/dom.js";
import { RANKS } from "../../common/ranks.js";
import { cardsLeftAt } from "../../game/cursor.js";
import { createClock } from "./clock.js";
import { afterFirstFrame } from "./flights.js";
import { measure } from "./geometry.js";
import { createPile } from "./piles.js";

// A card narrower than this many pixels is too small for pips and corner indexes.
const REAL_CARDS_FROM = 49;
// The smallest font size of a pile's counts, in pixels, normally and in Large print.
const SMALLEST_COUNTS = { usual: 14.2, large: 17 };
// The counts' font size as drawn, and the largest that fits their row, in hundredths of a card's
// width.
const COUNTS = { drawn: 26, largest: 38 };

/** @param {Needs<"words" | "settings">} parts */
export function createTable({ words, settings }) {
  const [cloth, table, held, heldFace] = ["cloth", "table", "held", "held-face"].map(byId);
  const turnedOver = byId("turned-over");
  const clock = createClock(words);
  const piles = new Map(all("[data-pile]").map((element, index) => [RANKS[index], element]));
  const pileDrawings = [...piles].map(([rank, element]) => createPile(element, rank, words));
  let geometry = measure(320, 400);
  /** @type {{ pile: Design, held: Design }} */
  let designs = { pile: "plain", held: "bold" };
  /** @type {Scene | null} */
  let shown = null;
  /**
   * Where the held card has been dragged to, or null if it is not being dragged.
   * @type {Point | null}
   */
  let carriedTo = null;

  function layOut() {
    const { width, height } = cloth.getBoundingClientRect();
    if (width === 0 || height === 0) return;
    geometry = measure(width, height);
    const { card } = geometry;
    const isLarge = settings.now().large_print;
    const isReal = card >= REAL_CARDS_FROM && !isLarge;
    designs = isReal ? { pile: "real", held: "jumbo" } : { pile: "plain", held: "bold" };

    clock.layOut(geometry);
    for (const [rank, pile] of piles) put(pile, geometry.pile(rank));
    // These layers are laid out in the centre and moved with transforms, which need no new layout.
    for (const layer of [held, byId("flights")]) put(layer, { ...geometry.seat(), x: 0 });
    const wanted = (100 * SMALLEST_COUNTS[isLarge ? "large" : "usual"]) / card;
    const counts = Math.min(Math.max(wanted, COUNTS.drawn * (isLarge ? 1.3 : 1)), COUNTS.largest);
    table.style.setProperty("--counts", `${counts / COUNTS.drawn}`);
    // The score belongs to the result panel, so it does not inherit these properties from the
    // table.
    for (const element of [cloth, byId("score")]) {
      element.style.setProperty("--card", `${card}px`);
      element.style.setProperty("--dial-radius", `${geometry.dial}px`);
    }
    if (shown) draw(shown);
  }
  new ResizeObserver(layOut).observe(cloth);

  /**
   * Draws a card in a layer of the held card's size, unless it is already there.
   * @param {HTMLElement} layer
   * @param {string} card
   */
  function showInLayer(layer, card) {
    const picture = `${card} ${designs.held}`;
    if (layer.dataset.picture === picture) return;
    layer.dataset.picture = picture;
    layer.replaceChildren(inCardBox(drawFace(card, designs.held)));
  }

  /**
   * After the deal, shows the face-down cards of the pile that the player has turned over.
   * @param {Scene} scene
   */
  function drawTurnedOver(scene) {
    hide(turnedOver, !scene.turned);
    if (!scene.turned) return;
    const cards = cardsLeftAt(scene, scene.turned);
    const { card, half, top } = geometry;
    const width = card * (1.1 * cards.length + 0.1);
    const { x, y } = top(scene.turned);
    const furthest = half.x - width / 2;
    const inView = Math.max(-furthest, Math.min(x, furthest));
    put(turnedOver, { x: inView, y, width, height: 1.6 * card });
    turnedOver.replaceChildren(...cards.map((each) => inCardBox(drawFace(each, designs.pile))));
  }

  const seat = () => geometry.seat(shown?.hands);

  /**
   * Moves the held card during a drag.
   * @param {Point | null} point The card's centre, or null to return the card to where it rests.
   */
  function carry(point) {
    carriedTo = point;
    const { x, y } = point ?? seat();
    held.style.transform = `translate(${x}px, ${y}px)`;
  }

  /** @param {Scene} scene */
  function draw(scene) {
    shown = scene;
    const { phase, step, held: card } = scene.position;
    if (card) showInLayer(heldFace, card);
    carry(carriedTo);
    held.classList.toggle("holding", card !== null);
    const name = card && words.card(card);
    setAttributes(held, { "aria-label": name && words.t("table.held", { card: name }) });
    setAttributes(table, { "data-phase": phase, "data-step": step, "data-held": card ?? "" });
    for (const pile of pileDrawings) pile.mark(scene);
    drawTurnedOver(scene);
    afterFirstFrame(() => {
      if (shown !== scene) return;
      heldFace.classList.toggle("last-king", scene.holdsLastKing);
      for (const pile of pileDrawings) pile.lay(scene, designs.pile);
      clock.draw(scene, geometry);
    });
  }

  return {
    piles,
    draw,
    layOut,
    showInLayer,
    geometry: () => geometry,
    seat,
    shown: () => shown,
    carry,
    carriedTo: () => carriedTo,

    /**
     * Converts a point from the screen's coordinates to the table's.
     * @param {Point} point
     * @returns {Point}
     */
    fromScreen(point) {
      const { x, y, width, height } = cloth.getBoundingClientRect();
      return { x: point.x - x - width / 2, y: point.y - y - height / 2 };
    },
  };
}
