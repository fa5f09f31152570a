// Fetches and caches timelines. A timeline is the server's list of what each step of a deal
// changes. This module also stores "spares", shuffled deals that are fetched in advance so that New
// deal is instant and works offline.

import { ignoreFailure } from "../platform/api.js";

const SPARES = 24;
// Spares are fetched in small batches, so that parsing and storing them never delays a move.
const SPARES_PER_REQUEST = 4;
// The timeout is long because a busy server queues these requests, perhaps for a whole school.
const SPARES_TIMEOUT = { timeoutMs: 60_000 };

/** @param {Needs<"store" | "request" | "time">} parts */
export function createTimelines({ store, request, time }) {
  /** @type {Promise<void> | null} */
  let prefetching = null;

  /** @type {(deal: string) => Timeline | null} */
  const read = (deal) => store.read(`timeline:${deal}`);

  /** @type {(deal: string, timeline: Timeline) => void} */
  function save(deal, timeline) {
    if (!read(deal)) store.write(`timeline:${deal}`, timeline);
  }

  /**
   * Returns a deal's timeline from the cache, or else from the server. It does not cache the reply.
   * @type {(deal: string) => Promise<Timeline>}
   */
  const obtain = async (deal) => read(deal) ?? request("GET", `/deals/${encodeURIComponent(deal)}`);

  /**
   * Caches the timelines of these deals, removes damaged spares, and tops up the spares.
   * @param {string[]} deals
   */
  async function fetchMissing(deals) {
    for (const deal of deals) save(deal, await obtain(deal));
    for (const deal of store.list("spare:")) {
      // Yield between spares, because verifying all their checksums at once would delay a move.
      await time.sleep(0);
      if (!store.read(`spare:${deal}`)) store.remove(`spare:${deal}`);
    }
    for (let left = SPARES - store.list("spare:").length; left > 0; left -= SPARES_PER_REQUEST) {
      const path = `/spare-deals?count=${Math.min(left, SPARES_PER_REQUEST)}`;
      for (const timeline of (await request("GET", path, undefined, SPARES_TIMEOUT)).deals)
        store.write(`spare:${timeline.deal}`, timeline);
    }
  }

  return {
    read,
    save,
    obtain,

    /**
     * Fetches one shuffled deal. Given a rule, fetches one that can be completed under that rule.
     * @type {(completeUnder?: Rule) => Promise<Timeline>}
     */
    async shuffle(completeUnder) {
      const only = completeUnder ? `&complete_under=${completeUnder}` : "";
      return (await request("GET", `/spare-deals?count=1${only}`)).deals[0];
    },

    /** @returns {Timeline | undefined} */
    takeSpare() {
      for (const deal of store.list("spare:")) {
        const timeline = store.read(`spare:${deal}`);
        store.remove(`spare:${deal}`);
        if (timeline) return timeline;
      }
    },

    /** @param {string[]} deals */
    keepOnly(deals) {
      for (const deal of store.list("timeline:"))
        if (!deals.includes(deal)) store.remove(`timeline:${deal}`);
    },

    /**
     * Fetches these deals and the spares in the background, for offline play. Failures are ignored,
     * because the page calls this again after every successful sync.
     * @param {string[]} deals
     */
    prefetch(deals) {
      prefetching ??= fetchMissing(deals)
        .catch(ignoreFailure)
        .finally(() => (prefetching = null));
    },
  };
}
