// A deal as a small clock, with its complete hours in gold.

import { html, svg } from "../common/dom.js";
import { HOURS } from "../common/ranks.js";

/**
 * @param {string} fullPiles The ranks of the complete groups.
 * @param {string | number} figure For the middle of the dial.
 * @param {boolean} isWon The dial is then a sun, as the table's is.
 */
export function drawHours(fullPiles, figure, isWon) {
  const hours = HOURS.map((rank, index) =>
    svg("path", {
      class: fullPiles.includes(rank) ? "full" : "",
      d: "M-3.3-15.2A15.5 15.5 0 0 1 3.3-15.2",
      transform: `rotate(${30 * (index + 1)})`,
    }),
  );
  const dial = svg("svg", { viewBox: "-20 -20 40 40" }, svg("circle", { r: 19.3 }), ...hours);
  const clock = html("span", dial, html("b", `${figure}`));
  clock.className = isWon ? "hours won" : "hours";
  clock.setAttribute("aria-hidden", "true");
  return clock;
}
