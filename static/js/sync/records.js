// The records as last seen. A deal that ends is added at once, so that they read true offline.

/**
 * Whether an ending beats an earlier best.
 * @param {Api.Ending} ending
 * @param {Api.Figures} [earlier]
 */
export const isBest = (ending, earlier) =>
  earlier !== undefined && earlier.finished > 0 && ending.sorted > earlier.best_sorted;

/** @param {Needs<"store">} parts */
export function createRecords({ store }) {
  /**
   * Empty until a deal has ended or the server has answered.
   * @param {Rule} rule
   * @returns {Partial<Api.Record>}
   */
  const of = (rule) => store.read("records")?.[rule] ?? {};

  /** How many deals have ended, under any rule. */
  function finished() {
    /** @type {Api.Record[]} */
    const all = Object.values(store.read("records") ?? {});
    return all.reduce((sum, record) => sum + record.finished, 0);
  }

  return {
    of,
    finished,

    /**
     * By rule.
     * @param {object} all
     */
    replace: (all) => store.write("records", all),

    /**
     * Adds a deal that has just ended.
     * @param {Game} game
     * @param {Api.Ending} ending
     * @returns {boolean} Whether it beats an earlier best.
     */
    add({ rule, origin, comes_out }, ending) {
      const { headline, comparison, ...figures } = of(rule);
      const record = {
        ...withDeal(figures, ending),
        headline: comes_out ? headline : withDeal(headline ?? {}, ending),
        comparison: comparison && origin !== "picked" ? compared(comparison, ending) : comparison,
      };
      store.write("records", { ...store.read("records"), [rule]: record });
      return !comes_out && isBest(ending, headline);
    },
  };
}

/** @type {(figures: Partial<Api.Figures>, ending: Api.Ending) => Api.Figures} */
function withDeal(figures, { phase, sorted, groups, restarts }) {
  const finished = (figures.finished ?? 0) + 1;
  /** @type {(value: number, average?: number) => number} */
  const mean = (value, average = 0) => average + (value - average) / finished;
  return {
    finished,
    complete: (figures.complete ?? 0) + (phase === "complete" ? 1 : 0),
    best_sorted: Math.max(figures.best_sorted ?? 0, sorted),
    average_sorted: mean(sorted, figures.average_sorted),
    average_groups: mean(groups, figures.average_groups),
    average_restarts: mean(restarts, figures.average_restarts),
    restarts: (figures.restarts ?? 0) + restarts,
  };
}

/** @type {(comparison: Api.Comparison, ending: Api.Ending) => Api.Comparison} */
const compared = (comparison, ending) => ({
  ...comparison,
  finished: comparison.finished + 1,
  complete: comparison.complete + (ending.phase === "complete" ? 1 : 0),
  outcomes: comparison.outcomes.map((outcome) => ({
    ...outcome,
    deals: outcome.deals + (outcome.value === ending[comparison.measure] ? 1 : 0),
  })),
});
