// Moving along a timeline. The server worked it out; no rule of the game is known here.

/** @import { Entry, Game, Position, Timeline } from "../types.js" */

/**
 * @param {Game} game
 * @returns {Position}
 */
export function positionOf({ entry, timeline }) {
  const position = { ...timeline.start };
  const piles = { ...position.piles };
  for (const { changes } of timeline.steps.slice(0, entry.step)) {
    Object.assign(position, changes);
    Object.assign(piles, changes.piles);
  }
  const ending = timeline.endings[entry.rule];
  return { ...position, piles, phase: entry.step === ending.step ? ending.phase : position.phase };
}

/** @param {Game} game */
export const isOver = ({ entry, timeline }) => entry.step === timeline.endings[entry.rule].step;

/** @param {Game} game */
export const isMidDeal = (game) => game.entry.step > 0 && !isOver(game);

/**
 * The actions from the server's step to the entry's: by way of the end, if only the entry has
 * been there.
 * @param {Timeline} timeline
 * @param {{ step: number, ended: boolean }} server
 * @param {Entry} entry
 */
export function actionsBetween(timeline, server, entry) {
  const mustEnd = entry.ended && !server.ended;
  const furthest = mustEnd ? timeline.endings[entry.rule].step : Math.max(server.step, entry.step);
  const forward = timeline.steps.slice(server.step, furthest).map(({ action }) => action);
  const back = Array(furthest - entry.step).fill("undo");
  return [...forward, ...back].map((type) => ({ type }));
}
