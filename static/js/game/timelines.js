// The few timelines that are kept, and shuffled spares so that New deal never waits.

/** @import { Rule, Timeline } from "../api" */
/** @import { Request } from "../platform/api.js" */
/** @import { Clock } from "../platform/clock.js" */
/** @import { Store } from "../platform/store.js" */

import { asFailure } from "../platform/api.js";

const SPARES_KEPT = 24;
// Few enough that reading and storing them never delays a move.
const SPARES_A_REQUEST = 4;
// A busy server has them wait their turn, behind a whole school's if need be.
const SPARES_PATIENCE_MS = 60_000;

/**
 * @typedef {ReturnType<typeof createTimelines>} Timelines
 * @param {{ store: Store, request: Request, clock: Clock }} parts
 */
export function createTimelines({ store, request, clock }) {
  let stocking = false;
  let sparesChecked = false;

  /** @type {(deal: string) => Timeline | null} */
  const read = (deal) => store.read(`timeline:${deal}`);

  /** @type {(deal: string, timeline: Timeline) => void} */
  function keep(deal, timeline) {
    if (!read(deal)) store.write(`timeline:${deal}`, timeline);
  }

  /** @type {(deal: string) => Promise<Timeline>} */
  const obtain = async (deal) => read(deal) ?? request("GET", `/deals/${encodeURIComponent(deal)}`);

  /** @type {(count: number, completeUnder?: Rule) => Promise<Timeline[]>} */
  async function shuffle(count, completeUnder) {
    const only = completeUnder ? `&complete_under=${completeUnder}` : "";
    const patienceMs = count > 1 ? SPARES_PATIENCE_MS : undefined;
    return (await request("GET", `/spare-deals?count=${count}${only}`, undefined, { patienceMs }))
      .deals;
  }

  async function dropDamagedSpares() {
    for (const deal of store.list("spare:")) {
      // One at a time, since to check them all at once would delay a move.
      await new Promise((resume) => clock.after(0, resume));
      if (!store.read(`spare:${deal}`)) store.remove(`spare:${deal}`);
    }
    sparesChecked = true;
  }

  async function topUp() {
    if (!sparesChecked) await dropDamagedSpares();
    const lack = SPARES_KEPT - store.list("spare:").length;
    for (let left = lack; left > 0; left -= SPARES_A_REQUEST) {
      for (const timeline of await shuffle(Math.min(left, SPARES_A_REQUEST))) {
        store.write(`spare:${timeline.deal}`, timeline);
      }
    }
  }

  return {
    read,
    keep,
    obtain,
    shuffle,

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
      for (const deal of store.list("timeline:")) {
        if (!deals.includes(deal)) store.remove(`timeline:${deal}`);
      }
    },

    /**
     * Gets ready for being offline. What fails now is tried again after the next round.
     * @param {string[]} deals
     */
    async stock(deals) {
      if (stocking) return;
      stocking = true;
      try {
        for (const deal of deals) keep(deal, await obtain(deal));
        await topUp();
      } catch (error) {
        asFailure(error);
      } finally {
        stocking = false;
      }
    },
  };
}
