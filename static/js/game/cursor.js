// Moving along a timeline. The server worked it out; no rule of the game is known here.

/** @typedef {{ game: Game, timeline: Timeline }} LoadedGame */

// From one o'clock round to twelve, then the centre.
export const RANKS = [..."A23456789TJQK"];
export const HOURS = RANKS.slice(0, -1);

/** From 1 to 12, or 0 for the centre. */
export const hourOf = (/** @type {string} */ rank) => HOURS.indexOf(rank) + 1;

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

/** @type {(loaded: LoadedGame, rank: string) => string[]} Face down at the ending, top card first. */
export const cardsLeftAt = (loaded, rank) =>
  routeOf(loaded)
    .slice(endingOf(loaded).sorted)
    .filter(({ from }) => from === rank)
    .map(({ card }) => card);

/** @type {(loaded: LoadedGame, step: number) => string | null} The pile, if that step was a placement. */
export function placedOnAt({ timeline }, step) {
  const [reveal, place] = [timeline.steps[step - 2], timeline.steps[step - 1]];
  return place?.action === "place" ? `${reveal.changes.destination}` : null;
}
