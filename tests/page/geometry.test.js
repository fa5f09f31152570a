// Checks the table's geometry at every size and shape, from a small phone to a wall display.

import assert from "node:assert/strict";
import { test } from "node:test";
import { HOURS, hourOf, RANKS } from "../../static/js/common/ranks.js";
import { distanceOutside, HANDS, measure } from "../../static/js/view/table/geometry.js";

const LENGTHS = [190, 280, 300, 316, 350, 386, 430, 519, 520, 700, 812, 1400];
const TABLES = LENGTHS.flatMap((width) => LENGTHS.map((height) => [width, height]));

const overlap = (a, b) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2;

function forEachTable(check) {
  for (const size of TABLES) check(measure(...size), size.join(" by "));
}

test("no pile, numeral, crowns' window or held card overlaps another", () =>
  forEachTable(({ pile, onChapter, seat, kings }, size) => {
    // A numeral's disc is round, and its figures are narrower still.
    const narrowed = (box) => ({ ...box, width: 0.72 * box.width, height: 0.72 * box.height });
    const numerals = HOURS.map(hourOf).map(onChapter).map(narrowed);
    const within = [seat("3"), seat("9"), kings];
    const boxes = [...RANKS.map(pile), ...numerals, ...within];
    const pairs = boxes.flatMap((a, index) => boxes.slice(index + 1).filter((b) => overlap(a, b)));
    assert.deepEqual(pairs, [], size);
  }));

test("both hands are clear of the held card, the windows and the hours' piles, at every hour", () =>
  forEachTable(({ pile, seat, kings, card, angleOf }, size) => {
    /** Points along a hand, each with the hand's half width there. */
    const along = (hour, length, width) =>
      Array.from({ length: 21 }, (_, at) => ({
        x: (at / 20) * length * card * Math.sin(angleOf(hour)),
        y: (-at / 20) * length * card * Math.cos(angleOf(hour)),
        reach: at < 18 ? (width * card) / 2 : 0,
      }));
    for (const rank of HOURS) {
      const points = [
        ...along(hourOf(rank), HANDS.hour, HANDS.width),
        ...along(0, HANDS.minute, 0.2),
      ];
      for (const box of [seat(rank), kings, ...HOURS.map(pile)]) {
        const isClear = points.every((point) => distanceOutside(box, point) > point.reach);
        assert(isClear, `${rank} at ${size}`);
      }
    }
  }));

test("the held card is far larger than a pile's, and well clear of the kings", () =>
  forEachTable(({ seat, pile, card }, size) => {
    const { x, width } = seat();
    assert(width > 1.37 * card && x - width / 2 - pile("K").width / 2 > 0.2 * card, size);
  }));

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
