import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { build } from "esbuild";
import fc from "fast-check";
import { checkHistories, DEALS, withoutPiles } from "./support/histories.js";
import { fetchTimelines } from "./support/real-server.js";

const timelines = withoutPiles(await fetchTimelines(DEALS));
const numRuns = Number(process.env.HISTORIES ?? 2000);

test("after any history each game is where it was left, ends once, and stays erased", async () => {
  const report = await checkHistories(timelines, { numRuns });
  if (report.failed)
    assert.fail(`${fc.stringify(report.counterexample)}\n${report.errorInstance.stack}`);
});

/** Each fault: the file to plant it in, what is there, what replaces it, and the model's complaint. */
const FAULTS = {
  "Carry on winds a game back": [
    "dealer.js",
    "Math.max(layout.game.step, step)",
    "step",
    /wound back/,
  ],
  "a game begun with no answer overwrites progress": [
    "model-server.js",
    "save.branch === game.branch || save.step >= game.step",
    "true",
    /is at \d+, not/,
  ],
  "a late save is applied": [
    "model-server.js",
    "save.counter > game.counter",
    "true",
    /is at|differs|shows/,
  ],
  "a new player is sent nothing old": [
    "server.js",
    "Math.min(saved_through, sentThrough)",
    "Math.max(receipt().through, sentThrough)",
    /is lost|differs|is at/,
  ],
  "a restored backup goes unnoticed": [
    "server.js",
    "Math.min(saved_through, sentThrough)",
    "sentThrough",
    /is lost|differs|is at/,
  ],
  "a reload makes its game current": [
    "session.js",
    'by === "load"',
    "false",
    /not the one offered/,
  ],
  "an erase is not seen through": [
    "server.js",
    'store.read("erasing")',
    "false",
    /is at|shows|never ended/,
  ],
};

for (const [name, [file, right, wrong, complaint]] of Object.entries(FAULTS)) {
  test(`the model finds it when ${name}`, async () => {
    const plant = ({ path }) => {
      const source = readFileSync(path, "utf8");
      assert(source.includes(right), `${file} no longer has ${right}`);
      return { contents: source.replace(right, wrong) };
    };
    const { outputFiles } = await build({
      entryPoints: ["tests/page/support/histories.js"],
      bundle: true,
      write: false,
      format: "esm",
      platform: "node",
      plugins: [{ name, setup: (it) => it.onLoad({ filter: new RegExp(`/${file}$`) }, plant) }],
    });
    const faulty = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
    const report = await faulty.checkHistories(timelines, { numRuns: 2000, endOnFailure: true });
    assert.match(report.errorInstance?.message ?? "Nothing was found", complaint);
  });
}
