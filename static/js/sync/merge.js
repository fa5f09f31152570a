// Merges two copies of a game, such as this browser's and the server's. The result does not depend
// on the order in which copies arrive. The server has the same merge in app/storage/game.py and
// sql_merge.py. All three must agree.

/** @typedef {Pick<Game, "step" | "moves">} Progress */

// A merge takes the origin that is later in this list. So a deal that was drawn by chance still
// counts in the comparison with the odds, even if the player also opened it by its number.
const ORIGINS = ["picked", "shuffled", "daily"];

/**
 * Whether one copy has been played more than another. The greater step breaks a tie.
 * @type {(copy: Progress, other: Progress) => boolean}
 */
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
 * Merges two copies field by field. `deal` and `change` always come from `ours`, because they are
 * specific to this browser.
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
 * Returns a game's move count after it goes to a step. Each step forward counts as one move, and
 * going back any distance counts as one.
 * @param {Progress} copy
 * @param {number} step
 * @returns {number}
 */
export function movesAt(copy, step) {
  return copy.moves + (step < copy.step ? 1 : step - copy.step);
}
