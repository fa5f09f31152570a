// Caches the player's records (their statistics for each rule), which the server computes. A deal
// that ends is added to the cache at once, so that the records are correct offline too. The sums
// here must agree with those in app/api/records.py.

/**
 * Whether an ending sorted more cards than the previous best. A first result is not a new best.
 * @param {Api.Ending} ending
 * @param {Api.Figures} [earlier] The player's figures before this ending.
 */
export const isBest = (ending, earlier) =>
  earlier !== undefined && earlier.finished > 0 && ending.sorted > earlier.best_sorted;

/** @param {Needs<"store">} parts */
export function createRecords({ store }) {
  /**
   * Returns a rule's record, which is empty until a deal has ended or the server has replied.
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
     * Replaces the cached records with the server's.
     * @param {object} all The records, keyed by rule.
     */
    replace: (all) => store.write("records", all),

    /**
     * Adds a deal that has just ended.
     * @param {Game} game
     * @param {Api.Ending} ending
     * @returns {boolean} Whether it beats an earlier best.
     */
    add({ rule, origin, comes_out }, ending) {
      // `headline` omits deals that were sure to be complete (`comes_out`). `comparison` counts the
      // results of shuffled and daily deals, to compare with their probabilities.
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
