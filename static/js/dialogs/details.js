// The Details dialog of a finished deal: the cards left face down, why the deal ended as it did,
// and a map that steps through its moves.

import { drawFace, inCardBox, labelOf } from "../common/cards.js";
import { byId, hide, html, setAttributes, setText, svg } from "../common/dom.js";
import { HOURS, RANKS } from "../common/ranks.js";
import { cardsLeftAt, routeOf } from "../game/cursor.js";
import { direction, pathThrough } from "../view/table/geometry.js";
import { arrow, RING, STOP } from "./arrows.js";

// The map shows only this many of the latest moves, because all of them at once are unreadable.
const TRAIL = 3;

/** @typedef {{ from: string, to: string }} Move */

/** @type {(move: Move, style: string) => Element} */
function drawArrow({ from, to }, style) {
  const points = arrow(from, to);
  const [back, tip] = [points[points.length - 4], points[points.length - 1]];
  const angle = (Math.atan2(tip.y - back.y, tip.x - back.x) * 180) / Math.PI;
  const shaft = svg("path", { d: pathThrough(points.slice(0, -1)) });
  const transform = `translate(${tip.x} ${tip.y}) rotate(${angle})`;
  const head = svg("path", { class: "head", d: "M0 0l-7-3.6v7.2Z", transform });
  return svg("g", { class: `route ${style}` }, shaft, head);
}

/** @param {Needs<"session" | "words">} parts */
export function createDetailsDialog({ session, words }) {
  const { t, pile } = words;
  const slider = /** @type {HTMLInputElement} */ (byId("route-slider"));
  const stops = RANKS.map((rank) => {
    const { x, y } = direction(rank, RING);
    const stop = svg("g", { class: "stop", transform: `translate(${x} ${y})` });
    stop.append(svg("circle", { r: STOP }), svg("text", { y: 4.5 }, labelOf(rank)));
    return byId("map-stops").appendChild(stop);
  });
  /** @type {{ made: ReturnType<typeof routeOf>, bottoms: Move[], loops: string[][] }} */
  let deal = { made: [], bottoms: [], loops: [] };

  /** @type {(arrows: Element[], lit: string[], caption: string) => void} */
  function showMap(arrows, lit, caption) {
    byId("map-arrows").replaceChildren(...arrows);
    for (const [index, stop] of stops.entries())
      stop.classList.toggle("lit", lit.includes(RANKS[index]));
    setText(byId("map-caption"), caption);
    setAttributes(slider, { "aria-valuetext": caption });
  }

  /** Draws an arrow for each pile's bottom card, since those cards decide how a deal ends. */
  function showBottomCards() {
    const looping = deal.loops.flat();
    /** @param {Move} given */
    const styleOf = ({ from }) => (looping.includes(from) ? "bold" : "faint");
    const arrows = deal.bottoms.map((move) => drawArrow(move, looping.length ? styleOf(move) : ""));
    if (looping.length === 0) return showMap(arrows, ["K"], t("details.no_loops"));
    showMap(arrows, looping, t("details.loops", { count: deal.loops.length }));
  }

  function walk() {
    const number = slider.valueAsNumber;
    const last = deal.made[number - 1];
    if (!last) return showBottomCards();
    const trail = deal.made.slice(0, number).slice(-TRAIL);
    const arrows = trail.map((move) => drawArrow(move, move === last ? "bold" : "faint"));
    const names = { card: words.card(last.card), from: pile(last.from), to: pile(last.to) };
    showMap(arrows, [last.to], t("details.move", { number, total: deal.made.length, ...names }));
  }
  slider.addEventListener("input", walk);

  /** @type {(rank: string, cards: string[]) => HTMLElement} */
  function turnedOver(rank, cards) {
    const faces = cards.map((card) => {
      const face = inCardBox(drawFace(card, "plain"));
      setAttributes(face, { role: "img", "aria-label": words.card(card) });
      return face;
    });
    return html("li", html("small", pile(rank)), html("div", ...faces));
  }

  return () => {
    const scene = session.scene();
    if (!scene) return;
    const { timeline, position } = scene;
    const hasStopped = position.down > 0;
    // Show the hours that still have face-down cards, or every hour if the deal was completed.
    const hours = HOURS.filter((hour) => !hasStopped || position.piles[hour].down);
    deal = {
      made: routeOf(scene).slice(0, position.sorted),
      bottoms: hours.map((from) => ({ from, to: timeline.bottom_cards[from][0] })),
      loops: timeline.loops.filter(([hour]) => hours.includes(hour)),
    };
    const whyComplete = deal.loops.length ? "restarted" : "complete";
    setText(byId("details-why"), t(`details.why_${hasStopped ? scene.game.rule : whyComplete}`));
    hide(byId("left-over"), !hasStopped);
    hide(byId("details-sure"), !hasStopped);
    byId("left-piles").replaceChildren(
      ...(hasStopped ? hours : []).map((hour) => turnedOver(hour, cardsLeftAt(scene, hour))),
    );
    slider.max = `${position.sorted + 1}`;
    slider.value = slider.max;
    walk();
  };
}
