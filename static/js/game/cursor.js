// Moving along a timeline. The server worked it out; no rule of the game is known here.

import { RANKS } from "../common/ranks.js";

/** @typedef {{ game: Game, timeline: Timeline }} LoadedGame */

/** @param {LoadedGame} loaded */
export const endingOf = ({ game, timeline }) => timeline.endings[game.rule];

/** @param {LoadedGame} loaded */
export const isOver = (loaded) => loaded.game.step === endingOf(loaded).step;

/**
 * @param {LoadedGame} loaded
 * @returns {Api.Position}
 */
export function positionOf(loaded, step = loaded.game.step) {
  const { start, steps } = loaded.timeline;
  const position = { ...start };
  const piles = { ...start.piles };
  for (const { changes } of steps.slice(0, step)) {
    Object.assign(position, changes);
    Object.assign(piles, changes.piles);
  }
  const ending = endingOf(loaded);
  return { ...position, piles, phase: step === ending.step ? ending.phase : position.phase };
}

/**
 * Every card of the deal in the order that it comes up, with the piles that it goes between.
 * @param {LoadedGame} loaded
 */
export const routeOf = ({ timeline }) =>
  timeline.chains.flatMap(({ start, cards }) =>
    cards.map((card, at) => ({ card, from: at ? cards[at - 1][0] : start, to: card[0] })),
  );

/**
 * Face down at the ending, top card first.
 * @param {LoadedGame} loaded
 * @param {string} rank
 * @returns {string[]}
 */
export const cardsLeftAt = (loaded, rank) =>
  routeOf(loaded)
    .slice(endingOf(loaded).sorted)
    .filter(({ from }) => from === rank)
    .map(({ card }) => card);

/**
 * Whether a pile holds a complete group.
 * @param {Api.Position} position
 * @param {string} rank
 */
export const isFull = ({ piles }, rank) => piles[rank].sorted.length === 4;

/**
 * The ranks of the piles that are full, such as "3JK".
 * @param {Api.Position} position
 */
export const fullPilesOf = (position) => RANKS.filter((rank) => isFull(position, rank)).join("");
