// A rule's record as last seen, with the deals that have ended here since.

/** @import { Ending, Origin, Rule, RuleRecord } from "../types.js" */

import { allEntries, isUntallied, timelineOf } from "../save/entries.js";
import * as store from "../save/store.js";

const NO_RECORD = {
  finished: 0,
  complete: 0,
  best_sorted: 0,
  average_sorted: 0,
  average_groups: 0,
  average_restarts: 0,
};

/** @param {Rule} rule */
export function recordOf(rule) {
  /** @type {RuleRecord} */
  const record = store.read("records")?.[rule] ?? { ...NO_RECORD };
  for (const entry of allEntries().filter((each) => each.rule === rule && isUntallied(each))) {
    const ending = timelineOf(entry.key)?.endings[rule];
    if (ending) add(record, ending, entry.origin);
  }
  return record;
}

/**
 * @param {RuleRecord} record
 * @param {Ending} ending
 * @param {Origin} origin
 */
function add(record, ending, origin) {
  const complete = Number(ending.phase === "complete");
  record.finished += 1;
  record.complete += complete;
  record.best_sorted = Math.max(record.best_sorted, ending.sorted);
  for (const figure of /** @type {const} */ (["sorted", "groups", "restarts"])) {
    record[`average_${figure}`] += (ending[figure] - record[`average_${figure}`]) / record.finished;
  }

  const { comparison } = record;
  if (!comparison || origin === "picked") return;
  comparison.finished += 1;
  comparison.complete += complete;
  const outcome = comparison.outcomes.find(({ value }) => value === ending[comparison.measure]);
  if (outcome) outcome.deals += 1;
}
