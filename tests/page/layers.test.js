// Checks the direction of imports between the folders of static/js. In `LAYERS`, a folder may
// import only from itself and from those before it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { build } from "esbuild";

const LAYERS = ["platform", "common", "sync", "game", "view", "input", "dialogs"];
const folderOf = (path) => path.split("/")[2];
const layerOf = (path) => LAYERS.indexOf(folderOf(path));

async function inputsOf(...entryPoints) {
  const options = { bundle: true, write: false, metafile: true, format: "esm", outdir: "unused" };
  return (await build({ entryPoints, ...options })).metafile.inputs;
}

const game = await inputsOf("static/js/main.js", "static/js/dialogs/index.js");

test("the game's imports point only down the layers", () => {
  const layered = Object.keys(game).filter((file) => layerOf(file) >= 0);
  const upward = (file) => game[file].imports.some(({ path }) => layerOf(path) > layerOf(file));
  assert(layered.length > 50);
  assert.deepEqual(layered.filter(upward), []);
});

test("the game and the lesson share only the lowest two layers", async () => {
  const lesson = Object.keys(await inputsOf("static/js/lesson/main.js"));
  assert.deepEqual(new Set(lesson.map(folderOf)), new Set(["platform", "common", "lesson"]));
  assert(!Object.keys(game).map(folderOf).includes("lesson"));
});
