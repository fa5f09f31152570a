import assert from "node:assert/strict";
import { test } from "node:test";
import { firstWeekday } from "../../static/js/dialogs/weeks.js";

test("the week begins as the region has it, or as the language's likeliest does", () =>
  assert.deepEqual(
    ["en-GB", "de", "fr-CA", "en-US", "en", "ja-JP", "ja", "ar-EG"].map(firstWeekday),
    [1, 1, 0, 0, 0, 0, 0, 6],
  ));
