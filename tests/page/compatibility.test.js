import assert from "node:assert/strict";
import { test } from "node:test";
import { faultsInScript, faultsInStyles } from "../../tools/compatibility.js";

test("the linter names what an old browser lacks, and nothing that it has", () => {
  const script =
    "AbortSignal.timeout(1);a.requestSubmit();b.toSorted();new CloseWatcher;c.at(1);Object.hasOwn(a)";
  assert.deepEqual(faultsInScript(script).sort(), [
    ".requestSubmit",

    ".toSorted",
    "AbortSignal.timeout",
    "CloseWatcher",
  ]);
  const styles =
    "a:has(b):is(c){overflow:clip;color:color-mix(in srgb,red,tan);inset:0}@container (x){}";
  assert.deepEqual(faultsInStyles(styles).sort(), [
    ":has",
    "@container",
    "color-mix(",
    "overflow:clip",
  ]);
});
