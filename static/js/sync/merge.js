// How two copies of a game become one. app/storage/game.py does the same.

/**
 * @typedef {object} Copy
 * @property {number} step
 * @property {number} moves Each step forward adds one, and so does each Undo, Put back or Replay.
 * @property {boolean} ended
 */

/** @type {(copy: Copy, other: Copy) => boolean} */
export function isAhead(copy, other) {
  if (copy.moves !== other.moves) return copy.moves > other.moves;
  return copy.step > other.step;
}

/**
 * The copy with more moves gives the step, and an ending is never forgotten.
 * @type {(ours: Copy, theirs: Copy) => Copy}
 */
export function merge(ours, theirs) {
  const { step, moves } = isAhead(theirs, ours) ? theirs : ours;
  return { step, moves, ended: ours.ended || theirs.ended };
}

/** @type {(copy: Copy, step: number) => number} Its moves, once it has been taken to that step. */
export function movesAt(copy, step) {
  return copy.moves + (step < copy.step ? 1 : step - copy.step);
}
