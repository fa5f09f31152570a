// How two copies of a game become one. app/storage/game.py does the same.

/** @typedef {Pick<Game, "step" | "moves">} Progress */

// The later stands, since a deal that was drawn by chance stays a fair sample.
const ORIGINS = ["picked", "shuffled", "daily"];

/** @type {(copy: Progress, other: Progress) => boolean} */
export function isAhead(copy, other) {
  if (copy.moves !== other.moves) return copy.moves > other.moves;
  return copy.step > other.step;
}

/** @param {Game} game */
const originOrder = ({ origin, comes_out }) => 2 * ORIGINS.indexOf(origin) + Number(comes_out);

/**
 * Each field has its own join. Its name and its `change` belong to this browser, and stay.
 * @type {(ours: Game, theirs: Game) => Game}
 */
export function merge(ours, theirs) {
  const { step, moves } = isAhead(theirs, ours) ? theirs : ours;
  const { origin, comes_out } = originOrder(theirs) > originOrder(ours) ? theirs : ours;
  return {
    ...ours,
    origin,
    comes_out,
    step,
    moves,
    ended: ours.ended || theirs.ended,
    sorted: ours.sorted ?? theirs.sorted,
    restarts: ours.restarts ?? theirs.restarts,
    full_piles: ours.full_piles ?? theirs.full_piles ?? null,
    cardsCheck: ours.cardsCheck ?? theirs.cardsCheck,
    playedAt: Math.max(ours.playedAt, theirs.playedAt),
  };
}

/**
 * Its moves, once it is taken to that step.
 * @param {Progress} copy
 * @param {number} step
 * @returns {number}
 */
export function movesAt(copy, step) {
  return copy.moves + (step < copy.step ? 1 : step - copy.step);
}
