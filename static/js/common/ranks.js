// From one o'clock round to twelve, then the centre.
export const RANKS = [..."A23456789TJQK"];
export const HOURS = RANKS.slice(0, -1);

/**
 * From 1 to 12, or 0 for the centre.
 * @param {string} rank
 */
export const hourOf = (rank) => HOURS.indexOf(rank) + 1;
