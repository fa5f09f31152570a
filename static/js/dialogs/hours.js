// A deal as a small clock, with the hours of its complete groups in gold.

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

/**
 * How a game went: its small clock, and the same in words.
 * @param {Game | null} game
 * @param {Words} words
 */
export function resultOf(game, { t }) {
  if (!game?.ended) {
    const state = game?.step ? "begun" : "new";
    const clock = game?.step ? drawHours("", "…", false) : html("span");
    return { state, clock, told: t(`calendar.${state}`) };
  }
  const { sorted, restarts } = game;
  // Full sorting always sorts all 52, so its restarts are what tell one deal from another.
  const byRestarts = game.rule === "full-practice";
  const figure = byRestarts ? restarts : sorted;
  const isWon = figure === (byRestarts ? 0 : 52);
  const state = isWon ? "complete" : "ended";
  const clock = drawHours(game.full_piles ?? "", isWon ? "★" : (figure ?? "✓"), isWon);
  // An older save may lack the figure, until the server has answered.
  if (figure === null) return { state, clock, told: "✓" };
  const key = byRestarts ? "records.ended_restarts" : `calendar.${state}`;
  return { state, clock, told: t(key, { count: figure, sorted: figure }) };
}
