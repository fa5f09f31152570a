// A day's deal is the one numbered with its local date, such as 20261225.

export const FIRST_YEAR = 1900;

/** @param {Date} date */
export const dealOfDay = (date) =>
  `${date.getFullYear() * 10_000 + (date.getMonth() + 1) * 100 + date.getDate()}`;

/** @param {Parts["time"]} time */
export const todaysDeal = (time) => dealOfDay(new Date(time.now()));

/**
 * Such as 2026-12-25.
 * @param {Date} day
 */
export const isoDate = (day) => dealOfDay(day).replace(/(..)(..)$/, "-$1-$2");

/**
 * The day that a deal is of, if that day has come.
 * @param {string} deal
 * @param {number} now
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
