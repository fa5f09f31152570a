// Tests the merge of two copies of a game. tests/storage/test_merge.py checks the server's merge
// against the same examples and properties.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import { openStore } from "../../static/js/platform/store.js";
import { batchesOf } from "../../static/js/sync/changes.js";
import { NOT_BEGUN } from "../../static/js/sync/games.js";
import { merge, movesAt } from "../../static/js/sync/merge.js";
import { createRecords } from "../../static/js/sync/records.js";
import { storage } from "./support/world.js";

const game = (facts) => ({
  rule: "classic",
  deal: "617",
  origin: "picked",
  ...NOT_BEGUN,
  ...facts,
});

for (const { name, copies, merged } of JSON.parse(readFileSync("tests/support/merges.json"))) {
  test(name, () => {
    const [a, b] = copies.map(game);
    assert.deepEqual([merge(a, b), merge(b, a)], [game(merged), game(merged)]);
  });
}

const VALUES = {
  rule: ["classic"],
  deal: ["617"],
  origin: ["picked", "shuffled", "daily"],
  comes_out: [false, true],
  step: [0, 1, 2],
  moves: [0, 1, 2],
  ended: [false, true],
  sorted: [null, 34],
  restarts: [null, 0],
  full_piles: [null, "34JK"],
  playedAt: [0, 1, 2],
  cardsCheck: [null, 7],
  // The change number is specific to one browser and is not merged, so it does not vary here.
  change: [0],
};
// This throws if a field is added to games but not to VALUES, so no field can go untested.
const fields = Object.keys(game()).map((name) => [name, fc.constantFrom(...VALUES[name])]);
const copy = fc.record(Object.fromEntries(fields)).map(game);

function recordsOf(merged) {
  const local = storage();
  const records = createRecords({ store: openStore(() => local) });
  records.replace({ classic: { comparison: { finished: 0, complete: 0, outcomes: [] } } });
  if (merged.ended) records.add(merged, { phase: "stopped", sorted: 34, groups: 4, restarts: 0 });
  return records.of("classic");
}

test("merging games is commutative, associative and idempotent", () => {
  const obeysTheLaws = (a, b, c) => {
    assert.deepEqual(merge(a, b), merge(b, a));
    assert.deepEqual(recordsOf(merge(a, b)), recordsOf(merge(b, a)));
    assert.deepEqual(merge(merge(a, b), c), merge(a, merge(b, c)));
    assert.deepEqual(merge(a, a), a);
  };
  fc.assert(fc.property(copy, copy, copy, obeysTheLaws), { seed: 617, numRuns: 500 });
});

test("each step forward is a move, going back is one, and staying is none", () =>
  assert.deepEqual(
    [12, 10, 9, 0].map((step) => movesAt({ step: 10, moves: 20 }, step)),
    [22, 20, 21, 21],
  ));

test("an earlier change gets a greater age, even if the clock was fast when it was made", () => {
  const games = [
    { change: 3, playedAt: 900 },
    { change: 2, playedAt: 5000 },
    { change: 1, playedAt: 100 },
  ];
  const ages = (through) => batchesOf(games, through, 1000)[0].map(({ age }) => age);
  assert.deepEqual([ages(0), ages(2)], [[900, 101, 100], [100]]);
});
