// Shuffled deals that the server has worked out in advance, so that New deal never waits.

/** @import { Rule, Timeline } from "../types.js" */

import { asFailure, request } from "./api.js";
import { cardsOf } from "./entries.js";
import * as store from "./store.js";

const SPARES_KEPT = 24;
// Few enough that reading and storing them never delays a move.
const SPARES_A_REQUEST = 4;

let toppingUp = false;

/** @returns {Timeline | null} */
export function takeSpare() {
  for (const cards of store.list("spare:")) {
    const timeline = store.read(`spare:${cards}`);
    store.remove(`spare:${cards}`);
    if (timeline) return timeline;
  }
  return null;
}

/**
 * @param {number} count
 * @param {Rule} [completeUnder]
 * @returns {Promise<Timeline[]>}
 */
export async function fetchShuffled(count, completeUnder) {
  const only = completeUnder ? `&complete_under=${completeUnder}` : "";
  return (await request("GET", `/spare-deals?count=${count}${only}`)).deals;
}

export async function topUpSpares(wanted = SPARES_KEPT) {
  if (toppingUp) return;
  toppingUp = true;
  try {
    for (let lack = wanted - store.list("spare:").length; lack > 0; lack -= SPARES_A_REQUEST) {
      for (const timeline of await fetchShuffled(Math.min(lack, SPARES_A_REQUEST))) {
        store.write(`spare:${cardsOf(timeline)}`, timeline);
      }
    }
  } catch (error) {
    // The next save tries again.
    asFailure(error);
  } finally {
    toppingUp = false;
  }
}
