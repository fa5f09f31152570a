// Animates the cards. The animations are drawn over a table that already shows the new position, so
// no input has to wait for them.

/** @import { Flight, Pose, Stop } from "./flights.js" */
/** @import { Box } from "./geometry.js" */

import { drawBack, drawFace, inCardBox } from "../../common/cards.js";
import { afterPaint, byId, svg } from "../../common/dom.js";
import { HOURS, hourOf, RANKS } from "../../common/ranks.js";
import { isWon } from "../panel/result.js";
import { fly, move, reducedMotion } from "./flights.js";

// A flip and a glide each end within a third of a second, which is a quick player's pace.
const FLIP_MS = 220;
const GLIDE_MS = 240;
// The fourth king turns more slowly, but only a little, as a press during an animation paints late.
const LAST_KING_FLIP_MS = 360;
const DEAL_MS = 260;
const DEAL_EVERY_MS = 35;
const SPARKLE_EVERY_MS = 90;
const WHEEL_MS = 4800;
// By this time the placed card has landed, so its layer can be reused for the next card.
const READY_AFTER_MS = 320;
const SUITS = [..."SHCD"];
const EASE = "cubic-bezier(.3, .7, .3, 1)";

/** @param {Needs<"table">} parts */
export function createMotion({ table }) {
  const [heldFace, leaving, turning] = ["held-face", "leaving", "turning"].map(byId);
  /**
   * The functions that stop the current animations. The next change of the table calls them all.
   * @type {Stop[]}
   */
  const running = [];
  /** Where the held card rested before this change. */
  let lastSeat = table.seat();

  /**
   * Draws the face that the next press will need, so that the press has only to show it.
   * @param {Scene} scene
   */
  function drawAhead({ position: { held, step }, timeline }) {
    const next = timeline.steps[step]?.changes.held;
    if (held) table.showInLayer(leaving, held);
    else if (typeof next === "string") table.showInLayer(heldFace, next);
    return () => {};
  }

  function stop() {
    for (const end of running.splice(0)) end();
  }

  /** @type {(ms: number, start: () => Stop) => void} */
  function later(ms, start) {
    const timer = setTimeout(() => running.push(start()), ms);
    running.push(() => clearTimeout(timer));
  }

  /**
   * Returns the keyframe that puts a layer on a spot. Every layer has the held card's size.
   * @param {Point & Pick<Box, "width">} spot
   * @param {number} flatness The horizontal scale: 1 when the card lies flat, and 0 when it is edge
   *   on.
   * @param {HTMLElement} [layer] The layer to move. The held card's layer is positioned from where
   *   that card rests, and the others from the centre.
   */
  function at({ x, y, width }, flatness = 1, layer) {
    const seat = table.seat();
    const size = width / seat.width;
    const across = layer === heldFace ? x - seat.x : x;
    return { transform: `translate(${across}px, ${y}px) scale(${size * flatness}, ${size})` };
  }

  /**
   * Hides a pile while its cards are in the air, and returns the function that shows it again.
   * @param {string} rank
   */
  function emptyPile(rank) {
    const { classList } = /** @type {Element} */ (table.piles.get(rank));
    classList.add("awaited");
    return () => classList.remove("awaited");
  }

  /** @param {string} rank */
  function dealTo(rank) {
    const landed = emptyPile(rank);
    const poses = ["K", rank].map((pile) => at(table.geometry().top(pile)));
    running.push(landed);
    const flight = { poses, duration: DEAL_MS, easing: EASE, landed };
    later(hourOf(rank) * DEAL_EVERY_MS, () => fly(inCardBox(drawBack()), flight));
  }

  /**
   * Flips a card between a pile and the hand. Half way the card is edge on, and the layers of its
   * back and its face change over.
   * @param {Box} pile
   * @param {"up" | "down"} turn
   * @param {number} wait The share of the animation for which the card lies still before it moves.
   */
  function flip(pile, turn, wait = 0, ms = FLIP_MS) {
    const hand = turn === "up" ? table.seat() : lastSeat;
    const half = {
      x: (pile.x + hand.x) / 2,
      y: (pile.y + hand.y) / 2,
      width: (pile.width + hand.width) / 2,
    };
    /** @type {(layer: HTMLElement, spot: Box) => { layer: HTMLElement, flat: Pose, edge: Pose }} */
    const side = (layer, spot) => ({ layer, flat: at(spot, 1, layer), edge: at(half, 0, layer) });
    const back = side(turning, pile);
    const face = side(turn === "up" ? heldFace : leaving, hand);
    const [from, to] = turn === "up" ? [back, face] : [face, back];
    /** @type {(poses: Pose[]) => Flight} */
    const timed = ([first, ...rest]) => ({
      poses: [first, { ...first, offset: wait }, ...rest],
      duration: ms / (1 - wait),
      easing: wait ? "linear" : "ease-out",
    });
    running.push(
      move(from.layer, timed([from.flat, from.edge, from.edge])),
      move(to.layer, timed([to.edge, to.edge, to.flat])),
    );
  }

  /**
   * Moves the held card to its pile, where it fades as if it had slipped in.
   * @param {string} destination
   */
  function glideToPile(destination) {
    const onPile = at(table.geometry().top(destination));
    const poses = [
      { ...at({ ...lastSeat, ...table.carriedTo() }), opacity: 1, easing: EASE },
      { ...onPile, opacity: 1, offset: 0.8 },
      { ...onPile, opacity: 0 },
    ];
    running.push(move(leaving, { poses, duration: GLIDE_MS / 0.8 }));
  }

  /** @param {Box} from */
  function glideToHand(from) {
    const poses = [from, table.seat()].map((spot) => at(spot, 1, heldFace));
    running.push(move(heldFace, { poses, duration: FLIP_MS, easing: EASE }));
  }

  /**
   * Animates a ring of small suit symbols that bursts from a pile.
   * @param {string} rank
   */
  function sparkle(rank) {
    const ring = svg("g", { class: "spark" });
    for (const [index, suit] of [...SUITS, ...SUITS].entries()) {
      const turn = 45 * index + 22.5;
      const transform = `rotate(${turn}) translate(0 -42) rotate(${-turn}) scale(.62)`;
      ring.append(svg("use", { href: `#suit-${suit}`, transform }));
    }
    const { top, card } = table.geometry();
    /** @param {number} size */
    const sized = (size) => at({ ...top(rank), width: 2 * size * card });
    const poses = [
      { ...sized(0.5), opacity: 1 },
      { ...sized(1.25), opacity: 1, offset: 0.7 },
      { ...sized(1.45), opacity: 0 },
    ];
    return fly(inCardBox(ring), { poses, duration: 650, easing: "ease-out" });
  }

  /**
   * Animates one card of the winning display, in which all the hours' cards rise into a fan, circle
   * the clock and land again.
   * @param {string} card
   * @param {number} place The card's index in its pile, from the bottom.
   */
  function wheel(card, place) {
    const [rank] = card;
    const { top, pile } = table.geometry();
    const home = top(rank);
    const ring = { x: pile("3").x * 0.93, y: pile("6").y * 0.93 };
    const start = 30 * hourOf(rank) + 7.5 * place;
    const poses = Array.from({ length: 61 }, (_, index) => {
      const aloft = Math.min(1, index / 6, (60 - index) / 6);
      const turned = 6 * index;
      const angle = ((start + turned) * Math.PI) / 180;
      const swell = 1 + 0.1 * Math.sin(6 * angle + index / 2) * Math.sin((index * Math.PI) / 60);
      const { transform } = at({
        x: home.x + aloft * (swell * ring.x * Math.sin(angle) - home.x),
        y: home.y + aloft * (-swell * ring.y * Math.cos(angle) - home.y),
        width: home.width * (1 + 0.3 * aloft),
      });
      const tilt = turned + aloft * (((start + 180) % 360) - 180);
      return { transform: `${transform} rotate(${tilt}deg)` };
    });
    const flight = { poses, duration: WHEEL_MS, easing: "ease-in-out", landed: emptyPile(rank) };
    return fly(inCardBox(drawFace(card, "real")), flight);
  }

  /** @param {Scene} scene */
  function celebrate(scene) {
    const wheeling = isWon(scene) ? WHEEL_MS : 0;
    for (const rank of RANKS) {
      const cards = wheeling && hourOf(rank) ? scene.position.piles[rank].sorted : [];
      for (const [place, card] of cards.entries()) later(2 * GLIDE_MS, () => wheel(card, place));
      later(GLIDE_MS + wheeling + hourOf(rank) * SPARKLE_EVERY_MS, () => sparkle(rank));
    }
  }

  /**
   * @param {Scene} scene
   * @param {number} [wait] The share of the animation for which the card lies still before it
   *   moves.
   */
  function reveal({ position, holdsLastKing }, wait) {
    const pile = table.geometry().top(position.source ?? "K");
    flip(pile, "up", wait, holdsLastKing ? LAST_KING_FLIP_MS : FLIP_MS);
  }

  /** @param {Scene} scene */
  function afterPlacing(scene) {
    const { before, position } = scene;
    const placedOn = /** @type {string} */ (before.destination);
    glideToPile(placedOn);
    // With One tap, the next card sets off as this one lands, so the eye follows one at a time.
    if (position.held) reveal(scene, 0.33);
    if (position.phase === "complete") celebrate(scene);
    // The kings' group stops the deal, so it has no sparkle. A sparkle may outlast the next move.
    else if (position.groups > before.groups && placedOn !== "K")
      setTimeout(sparkle, GLIDE_MS, placedOn);
  }

  /** @param {Scene} scene */
  function start(scene) {
    const { cause, before, position } = scene;
    const { source, destination } = position;
    if (before.held) table.showInLayer(leaving, before.held);
    // The table draws the new cards after the first frame, so the dealing animation starts then
    // too.
    if (cause === "deal") afterPaint(() => table.shown() === scene && HOURS.forEach(dealTo));
    else if (cause === "place") afterPlacing(scene);
    else if (cause === "reveal") reveal(scene);
    else if (cause === "undo" && destination) glideToHand(table.geometry().top(destination));
    else if ((cause === "undo" || cause === "put_back") && before.held && source)
      flip(table.geometry().top(source), "down");
    else if (before.held && lastSeat.x * table.seat().x < 0) glideToHand(lastSeat);
  }

  return {
    stop,

    /** @param {Scene} scene */
    animate(scene) {
      stop();
      later(READY_AFTER_MS, () => drawAhead(scene));
      if (!reducedMotion.matches) start(scene);
      lastSeat = table.seat();
    },
  };
}
