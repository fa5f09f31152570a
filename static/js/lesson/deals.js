// Fetches and caches a deal. The lesson needs only its route: the cards in the order they come up.

import { asFailure, request } from "../platform/api.js";

/** @typedef {{ name: string, route: string[] }} Deal */

const CACHE = "lesson-deals";
const LATEST = "/latest";
// The timeout is long because a whole class may ask at once.
const TIMEOUT = { timeoutMs: 20_000 };

/**
 * Fetches a deal, or uses a cached copy when offline. Offline, the deal that was fetched last is
 * used in place of a shuffled one.
 * @param {string | null} name The deal's number or cards, or null for a shuffled deal.
 * @returns {Promise<Deal | undefined>} The deal, or undefined if it is neither reachable nor
 *   cached.
 */
export async function obtainDeal(name) {
  try {
    const deal = await fetchDeal(name);
    keep(deal, name ? [`/${name}`, LATEST] : [LATEST]);
    return deal;
  } catch (error) {
    asFailure(error);
    return recall(name ? `/${name}` : LATEST);
  }
}

/**
 * @param {string | null} name
 * @returns {Promise<Deal>}
 */
async function fetchDeal(name) {
  const path = name ? `/deals/${encodeURIComponent(name)}` : "/spare-deals?count=1";
  const reply = await request("GET", path, undefined, TIMEOUT);
  /** @type {Api.Timeline} */
  const { deal, chains } = name ? reply : reply.deals[0];
  return { name: name ?? `${deal}`, route: chains.flatMap(({ cards }) => cards) };
}

/**
 * @param {Deal} deal
 * @param {string[]} keys
 */
async function keep(deal, keys) {
  try {
    const cache = await caches.open(CACHE);
    for (const key of keys) await cache.put(key, new Response(JSON.stringify(deal)));
  } catch {
    // There is no cache over plain HTTP or with storage blocked. The page cannot open offline then
    // either, so nothing is lost.
  }
}

/** @param {string} key */
async function recall(key) {
  try {
    return await (await caches.match(key, { cacheName: CACHE }))?.json();
  } catch {
    return undefined;
  }
}
