// The ranks in pile order: from one o'clock round to twelve, and then the kings in the centre.
export const RANKS = [..."A23456789TJQK"];
export const HOURS = RANKS.slice(0, -1);

/**
 * Returns the hour of a rank's pile, from 1 to 12, or 0 for the kings in the centre.
 * @param {string} rank
 */
export const hourOf = (rank) => HOURS.indexOf(rank) + 1;
