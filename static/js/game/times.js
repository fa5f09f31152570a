// The three written times that Read the clock offers for a card.

import { hourOf } from "./cursor.js";

export const writtenTime = (/** @type {number} */ hour) => `${hour % 12 || 12}:00`;

/** @param {number} hour A child's likely slips. At twelve there are too few, so eleven joins in. */
function slipsFor(hour) {
  const [next, mirrored] = [hour + 1, 12 - hour].map(writtenTime);
  const swapped = `12:${`${(5 * hour) % 60}`.padStart(2, "0")}`;
  const slips = [next, mirrored, swapped].filter((time) => time !== writtenTime(hour));
  return slips.length > 1 ? slips : [...slips, writtenTime(hour - 1)];
}

/**
 * The deck is shuffled already, so its cards serve as lots, and a reload shows the same three.
 * @type {(timeline: Timeline, position: Api.Position) => string[]}
 */
export function timesFor({ cards }, { destination, sorted }) {
  const deck = cards.split(" ");
  /** @type {(times: string[], from: number) => string[]} */
  function shuffled(times, from) {
    const lotOf = (/** @type {string} */ time) => deck[(from + times.indexOf(time)) % deck.length];
    return [...times].sort((a, b) => (lotOf(a) < lotOf(b) ? -1 : 1));
  }
  const hour = hourOf(destination ?? "");
  const slips = shuffled(slipsFor(hour), 3 * sorted + 26).slice(0, 2);
  return shuffled([writtenTime(hour), ...slips], 3 * sorted);
}
