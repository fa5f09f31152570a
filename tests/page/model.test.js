// Plays random histories of two devices (see support/histories.js). Set HISTORIES to play more.

import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { checkHistories, DEALS, forHistories } from "./support/histories.js";
import { fetchTimelines } from "./support/real-server.js";

const timelines = forHistories(await fetchTimelines(DEALS));
const numRuns = Number(process.env.HISTORIES ?? (process.env.SWEEP ? 150 : 80));
const seeds = process.env.SWEEP ? [1, 6, 617, 2026] : [1];

for (const seed of seeds) {
  test(`after any history from seed ${seed}, no move is lost and linked devices agree`, async () => {
    const report = await checkHistories(timelines, { seed, numRuns });
    if (report.failed)
      assert.fail(`${fc.stringify(report.counterexample)}\n${report.errorInstance.stack}`);
  });
}
