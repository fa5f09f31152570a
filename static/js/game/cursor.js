// Works out a game's position from its timeline. A timeline comes from the server, and lists what
// each step of a deal changes and where the deal ends under each rule. The page only applies those
// changes, so it needs none of the game's rules.

import { RANKS } from "../common/ranks.js";

/** @typedef {{ game: Game, timeline: Timeline }} LoadedGame */

/** @param {LoadedGame} loaded */
export const endingOf = ({ game, timeline }) => timeline.endings[game.rule];

/**
 * Whether the game is at its last step now. By contrast, `game.ended` stays true after an Undo.
 * @param {LoadedGame} loaded
 */
export const isOver = (loaded) => loaded.game.step === endingOf(loaded).step;

/**
 * Returns the position of the cards at a step, by default the game's current step.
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
 * Lists the deal's cards in the order in which they are revealed, each with the pile that it comes
 * from and the pile that it goes to.
 * @param {LoadedGame} loaded
 */
export const routeOf = ({ timeline }) =>
  timeline.chains.flatMap(({ start, cards }) =>
    cards.map((card, at) => ({ card, from: at ? cards[at - 1][0] : start, to: card[0] })),
  );

/**
 * Lists the cards that are still face down on a pile when the deal ends, top card first.
 * @param {LoadedGame} loaded
 * @param {string} rank The pile's rank.
 * @returns {string[]}
 */
export const cardsLeftAt = (loaded, rank) =>
  routeOf(loaded)
    .slice(endingOf(loaded).sorted)
    .filter(({ from }) => from === rank)
    .map(({ card }) => card);

/**
 * Whether all four cards of a rank have been placed on their pile.
 * @param {Api.Position} position
 * @param {string} rank
 */
export const isFull = ({ piles }, rank) => piles[rank].sorted.length === 4;

/**
 * The ranks of the piles that are full, such as "3JK".
 * @param {Api.Position} position
 */
export const fullPilesOf = (position) => RANKS.filter((rank) => isFull(position, rank)).join("");
