// Converts between dates and daily deals. The number of a day's deal is its local date: the deal
// for 25 December 2026 is 20261225.

export const FIRST_YEAR = 1900;

/** @param {Date} date */
export const dealOfDay = (date) =>
  `${date.getFullYear() * 10_000 + (date.getMonth() + 1) * 100 + date.getDate()}`;

/** @param {Parts["time"]} time */
export const todaysDeal = (time) => dealOfDay(new Date(time.now()));

/**
 * Formats a local date as, for example, "2026-12-25".
 * @param {Date} day
 */
export const isoDate = (day) => dealOfDay(day).replace(/(..)(..)$/, "-$1-$2");

/**
 * Returns the date whose daily deal this is, or null if the number is not a date or is in the
 * future.
 * @param {string} deal
 * @param {number} now The current time, in milliseconds since the epoch.
 */
export function dayOfDeal(deal, now) {
  const year = Number(deal.slice(0, 4));
  const day = new Date(year, Number(deal.slice(4, 6)) - 1, Number(deal.slice(6)));
  return year >= FIRST_YEAR && dealOfDay(day) === deal && day.getTime() <= now ? day : null;
}

/**
 * Today's deal and tomorrow's.
 * @param {number} now
 */
export function comingDeals(now) {
  const tomorrow = new Date(now);
  tomorrow.setDate(tomorrow.getDate() + 1);
  return [new Date(now), tomorrow].map(dealOfDay);
}
