// The records as last seen. A deal that ends is added at once, so that they read true offline.

/** @import { Ending, Figures, Record, Rule } from "../api" */
/** @import { Store } from "../platform/store.js" */
/** @import { Game } from "./games.js" */

/** @type {Figures} */
const NO_DEALS = {
  finished: 0,
  complete: 0,
  best_sorted: 0,
  average_sorted: 0,
  average_groups: 0,
  average_restarts: 0,
  restarts: 0,
};

/**
 * @typedef {ReturnType<typeof createRecords>} Records
 * @param {{ store: Store }} parts
 */
export function createRecords({ store }) {
  /** @type {(rule: Rule) => Figures & Pick<Record, "headline"> & Partial<Record>} */
  const of = (rule) => store.read("records")?.[rule] ?? { ...NO_DEALS, headline: NO_DEALS };

  return {
    of,
    /** @param {object} all By rule. */
    replace: (all) => store.write("records", all),

    /** @type {(game: Game, ending: Ending) => void} */
    add({ rule, origin, comes_out }, ending) {
      const { headline, comparison } = of(rule);
      const record = {
        ...withDeal(of(rule), ending),
        headline: comes_out ? headline : withDeal(headline, ending),
        comparison: comparison && origin !== "picked" ? compared(comparison, ending) : comparison,
      };
      store.write("records", { ...store.read("records"), [rule]: record });
    },
  };
}

/** @type {(figures: Figures, ending: Ending) => Figures} */
function withDeal(figures, { phase, sorted, groups, restarts }) {
  const finished = figures.finished + 1;
  /** @type {(average: number, value: number) => number} */
  const mean = (average, value) => average + (value - average) / finished;
  return {
    finished,
    complete: figures.complete + Number(phase === "complete"),
    best_sorted: Math.max(figures.best_sorted, sorted),
    average_sorted: mean(figures.average_sorted, sorted),
    average_groups: mean(figures.average_groups, groups),
    average_restarts: mean(figures.average_restarts, restarts),
    restarts: figures.restarts + restarts,
  };
}

/** @type {(comparison: Record["comparison"], ending: Ending) => Record["comparison"]} */
const compared = (comparison, ending) => ({
  ...comparison,
  finished: comparison.finished + 1,
  complete: comparison.complete + Number(ending.phase === "complete"),
  outcomes: comparison.outcomes.map((outcome) => ({
    ...outcome,
    deals: outcome.deals + Number(outcome.value === ending[comparison.measure]),
  })),
});
