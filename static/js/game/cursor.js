// Moving along a timeline. The server worked it out; no rule of the game is known here.

/** @import { Position, Timeline } from "../api" */
/** @import { Game } from "../sync/games.js" */

/** @typedef {{ game: Game, timeline: Timeline }} Layout */

// From one o'clock round to twelve, then the centre.
export const RANKS = [..."A23456789TJQK"];

/** @param {Layout} layout */
export const endingOf = ({ game, timeline }) => timeline.endings[game.rule];

/** @param {Layout} layout */
export const isOver = (layout) => layout.game.step === endingOf(layout).step;

/**
 * @param {Layout} layout
 * @returns {Position}
 */
export function positionOf(layout, step = layout.game.step) {
  const { start, steps } = layout.timeline;
  const position = { ...start };
  const piles = { ...start.piles };
  for (const { changes } of steps.slice(0, step)) {
    Object.assign(position, changes);
    Object.assign(piles, changes.piles);
  }
  const ending = endingOf(layout);
  return { ...position, piles, phase: step === ending.step ? ending.phase : position.phase };
}
