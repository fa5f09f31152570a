import assert from "node:assert/strict";
import { test } from "node:test";
import { firstWeekday } from "../../static/js/platform/locale.js";

test("the week begins as the region has it, or as the language's likeliest does", () =>
  assert.deepEqual(
    ["en-GB", "de", "fr-CA", "en-US", "en", "ja-JP", "ja", "ar-EG"].map(firstWeekday),
    [1, 1, 0, 0, 0, 0, 0, 6],
  ));

test("a locale that is written as a device writes it still has a week", () =>
  assert.deepEqual(
    ["en-US@posix", "en_GB", "de_DE.UTF-8", "zh-Hant-TW", "C", ""].map(firstWeekday),
    [0, 1, 1, 0, 0, 0],
  ));
