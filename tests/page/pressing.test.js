// Tests which presses are ignored as accidental, and which pile a press on the table means.

import assert from "node:assert/strict";
import { test } from "node:test";
import { isAccidental } from "../../static/js/common/accidents.js";
import { HOURS, hourOf } from "../../static/js/common/ranks.js";
import { pileAt } from "../../static/js/input/targets.js";
import { measure } from "../../static/js/view/table/geometry.js";

const MOVE = { at: { x: 0, y: 0 }, down: -40, up: 0, meaning: "move", pile: "4", repeats: true };
const ELSEWHERE = { at: { x: 80, y: 0 }, pile: undefined };

for (const [what, gap, changes, expected] of [
  ["a finger's bounce", 30, {}, true],
  ["a quick double tap", 60, {}, false],
  ["the second half of a double click on the blue pile", 120, { meaning: "other pile" }, true],
  ["a double tap on a control that does not repeat", 120, { repeats: false }, true],
  [
    "a mouse's second single click on such a control",
    120,
    { repeats: false, isSingleClick: true },
    false,
  ],
  [
    "a second tap 20 px away, on a control that the first brought up",
    120,
    { at: { x: 20, y: 0 }, meaning: 1 },
    true,
  ],
  [
    "a mouse's single click on a control that its last click brought up",
    120,
    { meaning: 1, isSingleClick: true },
    false,
  ],
  ["a later tap on the same spot", 400, { meaning: "other pile" }, false],
  ["a quick tap on another pile", 120, { ...ELSEWHERE, meaning: "other pile" }, false],
  [
    "a tap on the result as it appears",
    300,
    { ...ELSEWHERE, meaning: "newDeal", followsMove: true },
    true,
  ],
  [
    "a tap on the result a little after it appears",
    360,
    { ...ELSEWHERE, meaning: "newDeal", followsMove: true },
    false,
  ],
]) {
  test(`${what} ${expected ? "is ignored" : "counts"}`, () =>
    assert.equal(isAccidental({ ...MOVE, down: gap, up: gap + 40, ...changes }, MOVE), expected));
}

const geometry = measure(386, 460);

test("a numeral counts as its pile", () => {
  const scene = { position: { held: "KS", destination: "K" }, due: "K" };
  const pressed = HOURS.map((rank) => pileAt(geometry.onChapter(hourOf(rank)), geometry, scene));
  assert.deepEqual(pressed, HOURS);
});

test("a press on the held card's edge is not a near miss of the pile that is due", () => {
  const { x, width } = geometry.seat();
  const scene = { position: { held: "KS", destination: "K" }, due: "K" };
  assert.equal(pileAt({ x: x - width / 2 + 1, y: 0 }, geometry, scene), undefined);
});
