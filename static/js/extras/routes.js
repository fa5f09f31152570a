// Lines between piles on a small dial, and the same routes in words.

/** @import { Point } from "../types.js" */

import { html, svg } from "../dom.js";
import { direction, hourOf } from "../table/geometry.js";

// As the dial is drawn in templates/play/dialogs.html.
const RING = 100;
const STOP = 13.5;
// Five colours and three dashes give each of thirteen chains a pair of its own.
const COLOURS = ["#ffd83d", "#62c6ff", "#ff9d8a", "#b9f0a8", "#dcb8ff"];
const DASHES = ["none", "7 5", "0.5 5"];

/** @typedef {{ colour: string, dashes: string }} Pen */

/** @type {(index: number) => Pen} */
export const pen = (index) => ({
  colour: COLOURS[index % COLOURS.length],
  dashes: DASHES[index % DASHES.length],
});

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} distance
 */
function towards(from, to, distance) {
  const share = distance / Math.hypot(to.x - from.x, to.y - from.y);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/**
 * The four points of a curve from one pile's edge to another's, or round to its own.
 * @param {string} fromPile
 * @param {string} toPile
 */
function curve(fromPile, toPile) {
  const [from, to] = [fromPile, toPile]
    .map(direction)
    .map(({ x, y }) => ({ x: x * RING, y: y * RING }));
  let pulls;
  if (fromPile === toPile) {
    const inward = Math.atan2(-from.y, -from.x);
    pulls = [-0.6, 0.6].map((turn) => ({
      x: from.x + 52 * Math.cos(inward + turn),
      y: from.y + 52 * Math.sin(inward + turn),
    }));
  } else {
    // Always bowing to the same hand keeps a line clear of its reverse. One that would cross
    // the centre pile, and so seem to stop there, bows further.
    const hoursOn = (hourOf(toPile) - hourOf(fromPile) + 12) % 12;
    const crosses = fromPile !== "K" && toPile !== "K" && (hoursOn === 6 || hoursOn === 7);
    const depth = crosses ? (hoursOn === 6 ? 0.18 : 0.36) : 0.14;
    const bow = { x: (to.y - from.y) * depth, y: (from.x - to.x) * depth };
    pulls = [1 / 3, 2 / 3].map((share) => ({
      x: from.x + (to.x - from.x) * share + bow.x,
      y: from.y + (to.y - from.y) * share + bow.y,
    }));
  }
  return [towards(from, pulls[0], STOP), ...pulls, towards(to, pulls[1], STOP + 2)];
}

/**
 * @param {string} from
 * @param {string} to
 * @param {Pen} ink
 * @param {{ bold?: boolean, arrow?: boolean }} style
 */
export function line(from, to, { colour, dashes }, { bold = false, arrow = bold } = {}) {
  const points = curve(from, to);
  const [start, ...rest] = points.map(({ x, y }) => `${x} ${y}`);
  const d = `M${start}C${rest.join(" ")}`;
  const group = svg("g", { class: bold ? "route bold" : "route", stroke: colour });
  group.append(svg("path", { d, "stroke-dasharray": dashes }));
  if (arrow) {
    const [pull, end] = points.slice(2);
    const angle = (Math.atan2(end.y - pull.y, end.x - pull.x) * 180) / Math.PI;
    const transform = `translate(${end.x} ${end.y}) rotate(${angle})`;
    group.append(svg("path", { d: "M0 0l-6-3v6Z", fill: colour, transform }));
  }
  return group;
}

/**
 * @param {Element} dialog
 * @param {string[]} piles
 */
export function light(dialog, piles) {
  for (const stop of dialog.querySelectorAll("[data-stop]")) {
    stop.classList.toggle("lit", piles.includes(stop.getAttribute("data-stop") ?? ""));
  }
}

/**
 * A list item with the route's pen, its title and its piles in order.
 * @param {string} title
 * @param {string[]} piles
 * @param {Pen} ink
 */
export function routeInWords(title, piles, { colour, dashes }) {
  const stroke = { d: "M6 8h28", class: "route bold", stroke: colour, "stroke-dasharray": dashes };
  const swatch = svg("svg", { class: "swatch", "aria-hidden": "true" }, svg("path", stroke));
  const stops = piles.map((pile) => pile.replace("T", "10"));
  return html("li", html("b", swatch, title), stops.join(" → "));
}
