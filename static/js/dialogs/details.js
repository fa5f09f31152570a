// How a finished deal went: why it stopped, the cards left face down, and its route card by card.

/** @import { Scene } from "../game/session.js" */
/** @import { Parts } from "../main.js" */

import { cardsLeftAt, HOURS, RANKS, routeOf } from "../game/cursor.js";
import { drawFace, inCardBox, labelOf } from "../view/cards.js";
import { byId, hide, html, setAttributes, setText, svg } from "../view/dom.js";
import { direction } from "../view/geometry.js";
import { howUsual } from "../view/result.js";
import { arrow, RING, STOP } from "./arrows.js";

// The route shows its last few moves. All of it at once is a tangle.
const TRAIL = 3;

/** @typedef {{ card: string, from: string, to: string }} Move */

/** @type {(move: Move, style: string) => Element} */
function drawArrow({ from, to }, style) {
  const points = arrow(from, to);
  const [back, tip] = [points[points.length - 4], points[points.length - 1]];
  const angle = (Math.atan2(tip.y - back.y, tip.x - back.x) * 180) / Math.PI;
  return svg(
    "g",
    { class: `route ${style}`, "data-from": from, "data-to": to },
    svg("path", {
      d: `M${points
        .slice(0, -1)
        .map(({ x, y }) => `${x} ${y}`)
        .join("L")}`,
    }),
    svg("path", {
      class: "head",
      d: "M0 0l-7-3.6v7.2Z",
      transform: `translate(${tip.x} ${tip.y}) rotate(${angle})`,
    }),
  );
}

/** @param {Parts} parts */
export function createDetails({ session, words }) {
  const { t, pile } = words;
  const slider = /** @type {HTMLInputElement} */ (byId("route-slider"));
  const stops = RANKS.map((rank) => {
    const { x, y } = direction(rank, RING);
    const stop = svg("g", { class: "stop", transform: `translate(${x} ${y})` });
    stop.append(svg("circle", { r: STOP }), svg("text", { y: 4.5 }, labelOf(rank)));
    return byId("map-stops").appendChild(stop);
  });
  /** @type {{ made: Move[], bottoms: Move[], loops: string[][] }} */
  let deal = { made: [], bottoms: [], loops: [] };

  /** @type {(arrows: Element[], lit: string[], caption: string) => void} */
  function showMap(arrows, lit, caption) {
    byId("map-arrows").replaceChildren(...arrows);
    for (const [index, stop] of stops.entries())
      stop.classList.toggle("lit", lit.includes(RANKS[index]));
    setText(byId("map-caption"), caption);
    setAttributes(slider, { "aria-valuetext": caption });
  }

  /** Past the last move, the bottom cards show why it ended as it did. */
  function walk() {
    const { made, bottoms, loops } = deal;
    const number = slider.valueAsNumber;
    if (number > made.length) {
      const looping = loops.flat();
      const styleOf = (/** @type {Move} */ { from }) =>
        looping.includes(from) ? "bold" : loops.length ? "faint" : "";
      const rings = loops
        .map((hours) => `(${[...hours, hours[0]].map(labelOf).join("\u00a0→\u00a0")})`)
        .join(" ");
      const caption = loops.length
        ? t("details.loops", { count: loops.length, rings })
        : t("details.no_loops");
      return showMap(
        bottoms.map((move) => drawArrow(move, styleOf(move))),
        loops.length ? looping : ["K"],
        caption,
      );
    }
    const last = made[number - 1];
    const trail = made.slice(Math.max(0, number - TRAIL), number);
    const names = { card: words.card(last.card), from: pile(last.from), to: pile(last.to) };
    const caption = t("details.move", { number, total: made.length, ...names });
    showMap(
      trail.map((move) => drawArrow(move, move === last ? "bold" : "faint")),
      [last.to],
      caption,
    );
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

  /** @param {Scene} scene */
  function why({ position }) {
    if (position.down > 0) return t("details.why_stopped");
    return t(deal.loops.length ? "details.why_restarted" : "details.why_complete");
  }

  return () => {
    const scene = session.scene();
    if (!scene) return;
    const { timeline, position } = scene;
    const hasStopped = position.down > 0;
    // The hours that stopped the deal; or, if nothing did, all of them.
    const hours = HOURS.filter((hour) => !hasStopped || position.piles[hour].down);
    deal = {
      made: routeOf(scene).slice(0, position.sorted),
      bottoms: hours.map((from) => ({
        card: timeline.bottom_cards[from],
        from,
        to: timeline.bottom_cards[from][0],
      })),
      loops: timeline.loops.filter(([hour]) => hours.includes(hour)),
    };
    setText(byId("details-usual"), howUsual(scene, words));
    setText(byId("details-why"), why(scene));
    hide(byId("left-over"), !hasStopped);
    byId("left-piles").replaceChildren(
      ...(hasStopped ? hours : []).map((hour) => turnedOver(hour, cardsLeftAt(scene, hour))),
    );
    slider.max = `${position.sorted + 1}`;
    slider.value = slider.max;
    walk();
  };
}
