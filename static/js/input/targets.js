// Hit testing: finds the pile at a point on the table.

/** @import { Geometry } from "../view/table/geometry.js" */

import { HOURS, hourOf, RANKS } from "../common/ranks.js";
import { distanceOutside } from "../view/table/geometry.js";

// A press may miss a pile or a numeral by this many pixels.
const MISS = 16;

/**
 * Returns the rank of the pile that a press at a point means, if any. An hour's numeral counts as
 * its pile. A near miss counts for a numeral, and for the pile that the next step is on.
 * @param {Point} point
 * @param {Geometry} geometry
 * @param {Scene} scene
 */
export function pileAt(point, { pile, onChapter, seat }, scene) {
  /** @param {string} rank */
  const fromPile = (rank) => distanceOutside(pile(rank), point);
  /** @param {string} rank */
  const fromNumeral = (rank) => distanceOutside(onChapter(hourOf(rank)), point);
  const touched =
    RANKS.find((rank) => fromPile(rank) === 0) ?? HOURS.find((rank) => fromNumeral(rank) === 0);
  if (scene.position.held && distanceOutside(seat(scene.hands), point) === 0) return undefined;
  const due = scene.due;
  if (due && fromPile(due) <= MISS) return due;
  return touched ?? HOURS.find((rank) => fromNumeral(rank) <= MISS);
}
