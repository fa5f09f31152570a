import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { build } from "esbuild";
import fc from "fast-check";
import { checkHistories, DEALS, forHistories } from "./support/histories.js";
import { fetchTimelines } from "./support/real-server.js";

const timelines = forHistories(await fetchTimelines(DEALS));
const numRuns = Number(process.env.HISTORIES ?? 300);

for (const seed of [1, 6, 617, 2026]) {
  test(`after any history from seed ${seed}, no move is lost and linked devices agree`, async () => {
    const report = await checkHistories(timelines, { seed, numRuns });
    if (report.failed)
      assert.fail(`${fc.stringify(report.counterexample)}\n${report.errorInstance.stack}`);
  });
}

/** Each fault: the product's file to plant it in, what is there, and what replaces it. */
const FAULTS = {
  "the server's copy always stands": ["sync/merge.js", "isAhead(theirs, ours) ?", "true ?"],
  "an Undo is no move": ["sync/merge.js", "step < copy.step ? 1", "step < copy.step ? 0"],
  "a restored backup goes unnoticed": [
    "sync/server.js",
    "Math.min(received, sentThrough)",
    "sentThrough",
  ],
  "a lost cookie is not restored": ["sync/server.js", "token: receipt().token }", "token: null }"],
  "an erase is not seen through": ["sync/server.js", "if (erasing)", "if (false)"],
  "an erase does not reach a linked browser": [
    "sync/server.js",
    "if (player.erased)",
    "if (false)",
  ],
  "a typed deck is another game": ["sync/games.js", "game.cardsCheck === check", "false"],
  "a linked browser's game is not taken up": ["game/dealer.js", "playedSince || null", "null"],
  "the upgrade's games are never sent": ["game/upgrade.js", "changes.next() : 0", "0 : 0"],
};

for (const [name, [file, right, wrong]] of Object.entries(FAULTS)) {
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
    const report = await faulty.checkHistories(timelines, {
      seed: 617,
      numRuns: 2000,
      endOnFailure: true,
    });
    assert(report.errorInstance instanceof assert.AssertionError, report.errorInstance);
  });
}
