import assert from "node:assert/strict";
import { test } from "node:test";
import { build } from "esbuild";

const LAYERS = ["platform", "sync", "game", "view", "input", "dialogs"];
const layerOf = (path) => LAYERS.indexOf(path.split("/")[2]);

test("imports point only down the layers", async () => {
  const entryPoints = ["static/js/main.js", "static/js/dialogs/index.js"];
  const options = { bundle: true, write: false, metafile: true, format: "esm", outdir: "unused" };
  const { inputs } = (await build({ entryPoints, ...options })).metafile;
  const layered = Object.keys(inputs).filter((file) => layerOf(file) >= 0);
  const upward = (file) => inputs[file].imports.some(({ path }) => layerOf(path) > layerOf(file));
  assert(layered.length > 50);
  assert.deepEqual(layered.filter(upward), []);
});
