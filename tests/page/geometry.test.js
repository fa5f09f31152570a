// The table at every size and shape, from a small phone's to a wall's.

import assert from "node:assert/strict";
import { test } from "node:test";
import { HOURS, hourOf, RANKS } from "../../static/js/game/cursor.js";
import { distanceOutside, measure } from "../../static/js/view/geometry.js";

const LENGTHS = [190, 280, 300, 316, 350, 386, 430, 519, 520, 700, 812, 1400];
const TABLES = LENGTHS.flatMap((width) => LENGTHS.map((height) => [width, height]));

const overlap = (a, b) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2;

function forEachTable(check) {
  for (const size of TABLES) check(measure(...size), size.join(" by "));
}

test("no pile, numeral or held card lies on another", () =>
  forEachTable(({ pile, onChapter, held }, size) => {
    // A numeral's disc is round, and its figures are narrower still.
    const figures = (box) => ({ ...box, width: 0.72 * box.width, height: 0.72 * box.height });
    const boxes = [...RANKS.map(pile), ...HOURS.map(hourOf).map(onChapter).map(figures), held];
    const pairs = boxes.flatMap((a, index) => boxes.slice(index + 1).filter((b) => overlap(a, b)));
    assert.deepEqual(pairs, [], size);
  }));

test("the hand's tip is clear of the held card and of every pile, at every hour", () =>
  forEachTable(({ pile, held, card, reach, angleOf }, size) => {
    for (const rank of HOURS) {
      const [angle, length] = [angleOf(hourOf(rank)), reach(rank)];
      const tip = { x: length * Math.sin(angle), y: -length * Math.cos(angle) };
      assert(distanceOutside(held, tip) > card / 5, `${rank} at ${size}`);
      assert(
        RANKS.every((other) => distanceOutside(pile(other), tip) > 0),
        `${rank} at ${size}`,
      );
    }
  }));

test("the held card is far larger than a pile's", () =>
  forEachTable(({ held, card }, size) => assert(held.width > 1.38 * card, size)));

test("a table that is zoomed in has piles and numerals at least as large on the screen", () => {
  for (const [width, height] of TABLES) {
    const onScreen = [1, 1.1, 1.25, 1.5, 2, 3, 4].map((zoom) => {
      const { card, chapter } = measure(width / zoom, height / zoom);
      return [card * zoom, chapter * zoom];
    });
    for (const [index, sizes] of onScreen.slice(1).entries())
      assert(
        sizes.every((size, at) => size > onScreen[index][at] - 1e-9),
        `${width} by ${height}`,
      );
  }
});
