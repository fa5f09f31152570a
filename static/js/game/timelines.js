// The few timelines that are saved, and shuffled spares so that New deal never waits.

import { ignoreFailure } from "../platform/api.js";

const SPARES = 24;
// Few enough that reading and storing them never delays a move.
const SPARES_PER_REQUEST = 4;
// A busy server has them wait their turn, behind a whole school's if need be.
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

  /** @type {(deal: string) => Promise<Timeline>} */
  const obtain = async (deal) => read(deal) ?? request("GET", `/deals/${encodeURIComponent(deal)}`);

  /**
   * Fetches those that are lacking, and tops up the spares.
   * @param {string[]} deals
   */
  async function fetchLacking(deals) {
    for (const deal of deals) save(deal, await obtain(deal));
    for (const deal of store.list("spare:")) {
      // One at a time, since to check them all for damage at once would delay a move.
      await time.sleep(0);
      if (!store.read(`spare:${deal}`)) store.remove(`spare:${deal}`);
    }
    for (let lack = SPARES - store.list("spare:").length; lack > 0; lack -= SPARES_PER_REQUEST) {
      const path = `/spare-deals?count=${Math.min(lack, SPARES_PER_REQUEST)}`;
      for (const timeline of (await request("GET", path, undefined, SPARES_TIMEOUT)).deals)
        store.write(`spare:${timeline.deal}`, timeline);
    }
  }

  return {
    read,
    save,
    obtain,

    /** @type {(completeUnder?: Rule) => Promise<Timeline>} */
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
     * For being offline. What fails is tried again after the next round.
     * @param {string[]} deals
     */
    prefetch(deals) {
      prefetching ??= fetchLacking(deals)
        .catch(ignoreFailure)
        .finally(() => (prefetching = null));
    },
  };
}
