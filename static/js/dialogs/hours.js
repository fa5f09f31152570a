// Draws a game's result as a small clock, on which the hours of complete groups are gold.

import { html, svg } from "../common/dom.js";
import { HOURS } from "../common/ranks.js";

/**
 * @param {string} fullPiles The ranks of the complete groups.
 * @param {string | number} figure What to write in the middle of the dial.
 * @param {boolean} isWon Whether to draw the dial as a sun, as the table does after a win.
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
 * Draws the clock of a game that has ended, and returns it with the facts that it shows.
 * @param {Pick<Game, "rule" | "sorted" | "restarts" | "full_piles">} game
 */
export function drawEnding({ rule, sorted, restarts, full_piles }) {
  // Full sorting always sorts all 52 cards, so the number of restarts is shown instead.
  const byRestarts = rule === "full-practice";
  const figure = byRestarts ? restarts : sorted;
  const isWon = figure === (byRestarts ? 0 : 52);
  const clock = drawHours(full_piles ?? "", isWon ? "★" : (figure ?? "✓"), isWon);
  return { byRestarts, figure, isWon, clock };
}

/**
 * Returns a game's result as a CSS class (`state`), a small clock and a description in words.
 * @param {Game | null} game
 * @param {Words} words
 */
export function resultOf(game, { t }) {
  if (!game?.ended) {
    const state = game?.step ? "begun" : "new";
    const clock = game?.step ? drawHours("", "…", false) : html("span");
    return { state, clock, text: t(`calendar.${state}`) };
  }
  const { byRestarts, figure, isWon, clock } = drawEnding(game);
  const state = isWon ? "complete" : "ended";
  // A save from an older release may lack the figure until the server supplies it.
  if (figure === null) return { state, clock, text: "✓" };
  const key = byRestarts ? "records.ended_restarts" : `calendar.${state}`;
  return { state, clock, text: t(key, { count: figure, sorted: figure }) };
}
