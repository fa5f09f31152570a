// The records as last seen. A deal that ends is added at once, so that they read true offline.

/** @param {Core} core */
export function createRecords({ store }) {
  /** @type {(rule: Rule) => Partial<Api.Record>} Empty until a deal has ended or the server answered. */
  const of = (rule) => store.read("records")?.[rule] ?? {};

  return {
    of,
    /** How many deals have ended, under any rule. */
    finished: () =>
      Object.values(store.read("records") ?? {}).reduce((n, it) => n + it.finished, 0),
    /** @param {object} all By rule. */
    replace: (all) => store.write("records", all),

    /** @type {(game: Game, ending: Api.Ending) => boolean} Returns whether it beats an earlier best. */
    add({ rule, origin, comes_out }, ending) {
      const { headline, comparison, ...figures } = of(rule);
      const record = {
        ...withDeal(figures, ending),
        headline: comes_out ? headline : withDeal(headline ?? {}, ending),
        comparison: comparison && origin !== "picked" ? compared(comparison, ending) : comparison,
      };
      store.write("records", { ...store.read("records"), [rule]: record });
      return !comes_out && !!headline?.finished && ending.sorted > headline.best_sorted;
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
    complete: (figures.complete ?? 0) + Number(phase === "complete"),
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
  complete: comparison.complete + Number(ending.phase === "complete"),
  outcomes: comparison.outcomes.map((outcome) => ({
    ...outcome,
    deals: outcome.deals + Number(outcome.value === ending[comparison.measure]),
  })),
});
