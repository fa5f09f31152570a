// tests/storage/test_merge.py holds the server's merge to the same examples and laws.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import { batchesOf } from "../../static/js/sync/changes.js";
import { merge, movesAt } from "../../static/js/sync/merge.js";

for (const { name, copies, merged } of JSON.parse(readFileSync("tests/support/merges.json"))) {
  test(name, () => {
    assert.deepEqual(merge(copies[0], copies[1]), merged);
    assert.deepEqual(merge(copies[1], copies[0]), merged);
  });
}

test("the merge is commutative, associative and idempotent", () => {
  const copy = fc.record({ step: fc.nat(3), moves: fc.nat(3), ended: fc.boolean() });
  const obeysTheLaws = (a, b, c) => {
    assert.deepEqual(merge(a, b), merge(b, a));
    assert.deepEqual(merge(merge(a, b), c), merge(a, merge(b, c)));
    assert.deepEqual(merge(a, a), { ...a });
  };
  fc.assert(fc.property(copy, copy, copy, obeysTheLaws), { seed: 617, numRuns: 500 });
});

test("each step forward is a move, going back is one, and staying is none", () =>
  assert.deepEqual(
    [12, 10, 9, 0].map((step) => movesAt({ step: 10, moves: 20 }, step)),
    [22, 20, 21, 21],
  ));

test("an earlier change is sent as the older, though the clock was ahead when it was made", () => {
  const games = [
    { change: 3, playedAt: 900 },
    { change: 2, playedAt: 5000 },
    { change: 1, playedAt: 100 },
  ];
  const ages = (through) => batchesOf(games, through, 1000)[0].map(({ age }) => age);
  assert.deepEqual([ages(0), ages(2)], [[900, 101, 100], [100]]);
});
