// Fetching a deal. The lesson needs only its route: the cards in the order that they come up.

import { asFailure, request } from "../platform/api.js";

/** @typedef {{ name: string, route: string[] }} Deal */

const CACHE = "lesson-deals";
const LATEST = "/latest";
// A whole class may ask at once.
const TIMEOUT = { timeoutMs: 20_000 };

/**
 * Offline it is the copy from an earlier visit, and any deal will do for a shuffled one.
 * @param {string | null} name Null for a shuffled deal.
 * @returns {Promise<Deal | undefined>} Undefined if it cannot be had.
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
    // Over plain HTTP, or with storage blocked, the page cannot open offline either.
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
