import assert from "node:assert/strict";
import { test } from "node:test";
import { RANKS } from "../../static/js/common/ranks.js";
import { arrow, distance, RING, STOP } from "../../static/js/dialogs/arrows.js";
import { direction } from "../../static/js/view/table/geometry.js";

const nearest = (points, to) => Math.min(...points.map((point) => distance(point, to)));

test("every arrow runs from its pile's edge to the next, clear of all others and of its reverse", () => {
  for (const from of RANKS) {
    for (const to of RANKS) {
      const points = arrow(from, to);
      assert(distance(points[0], direction(from, RING)) < STOP + 5);
      assert(distance(points.at(-1), direction(to, RING)) < STOP + 5);
      for (const other of RANKS.filter((rank) => rank !== from && rank !== to)) {
        assert(
          nearest(points, direction(other, RING)) > STOP + 5,
          `${from} to ${to} touches ${other}`,
        );
      }
      const middle = points[points.length >> 1];
      assert(from === to || nearest(arrow(to, from), middle) > 8, `${from} and ${to} overlap`);
    }
  }
});
