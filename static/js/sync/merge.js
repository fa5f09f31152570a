// How two copies of a game become one. app/storage/game.py does the same.

/** @typedef {Pick<Game, "step" | "moves">} Progress */

// A merge keeps the origin that is later in this list, so a deal that was drawn by chance still
// counts towards the odds however else it was opened.
const ORIGINS = ["picked", "shuffled", "daily"];

/** @type {(copy: Progress, other: Progress) => boolean} */
export function isAhead(copy, other) {
  if (copy.moves !== other.moves) return copy.moves > other.moves;
  return copy.step > other.step;
}

/** @type {(copy: Game, other: Game) => boolean} */
function hasGreaterOrigin(copy, other) {
  if (copy.origin === other.origin) return copy.comes_out && !other.comes_out;
  return ORIGINS.indexOf(copy.origin) > ORIGINS.indexOf(other.origin);
}

/**
 * Each field has its own join. Its name and its `change` belong to this browser, and stay.
 * @type {(ours: Game, theirs: Game) => Game}
 */
export function merge(ours, theirs) {
  const { step, moves } = isAhead(theirs, ours) ? theirs : ours;
  const { origin, comes_out } = hasGreaterOrigin(theirs, ours) ? theirs : ours;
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
