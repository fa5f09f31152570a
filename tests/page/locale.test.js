import assert from "node:assert/strict";
import { test } from "node:test";
import { firstWeekday } from "../../static/js/platform/locale.js";

test("the first weekday comes from the region, or from the language's likeliest region", () =>
  assert.deepEqual(
    ["en-GB", "de", "fr-CA", "en-US", "en", "ja-JP", "ja", "ar-EG"].map(firstWeekday),
    [1, 1, 0, 0, 0, 0, 0, 6],
  ));

test("non-standard locale strings from real devices still give a first weekday", () =>
  assert.deepEqual(
    ["en-US@posix", "en_GB", "de_DE.UTF-8", "zh-Hant-TW", "C", ""].map(firstWeekday),
    [0, 1, 1, 0, 0, 0],
  ));
