// The lesson's press handlers: for the on-screen keys, the hours in Find the hour, and the hands.

/** @import { Handler } from "../common/presses.js" */
/** @import { MovableHands } from "./hands.js" */
/** @import { Play } from "./play.js" */

import { byId, within } from "../common/dom.js";
import {
  buttonHandler,
  hasStayed,
  listenToPresses,
  pointOf,
  preventFlings,
} from "../common/presses.js";
import { spotOnFace } from "./face.js";
import { handsHandler } from "./hands.js";
import { answer } from "./play.js";
import { settled, timeAt } from "./time.js";

// The distances from the pivot at which a press picks an hour, where the face's radius is 100. The
// range starts clear of the pivot and ends beyond the piles.
const HOUR_REACH = { from: 25, to: 135 };

/**
 * Returns the hour that a press is on, if any. A click is judged by its target, because a screen
 * reader's click may have any coordinates.
 * @param {MouseEvent} event
 */
function hourPressed(event) {
  const numeral = event.type === "click" && within(event, "[data-hour]");
  if (numeral) return { hour: Number(numeral.dataset.hour), minute: 0 };
  const { angle, radius } = spotOnFace(pointOf(event));
  const isOnAnHour = radius > HOUR_REACH.from && radius < HOUR_REACH.to;
  return isOnAnHour ? settled(timeAt(angle), 60) : null;
}

/**
 * @param {() => Play | null} asking Returns the lesson if it is waiting for an answer, or else
 *   null.
 * @param {() => MovableHands | null} turnable Returns the hands if they can be moved, or else null.
 */
export function listenToPointing(asking, turnable) {
  /**
   * @param {MouseEvent} event
   * @returns {Handler}
   */
  function tableHandler(event) {
    const hands = turnable();
    const isInReach = spotOnFace(pointOf(event)).radius < HOUR_REACH.to;
    if (hands && isInReach) return handsHandler(hands, event, turnable);
    const hour = hourPressed(event);
    return {
      meaning: "face",
      tap(press) {
        const play = asking();
        if (play?.lesson.activity === "find_hour" && hour && hasStayed(press)) answer(play, hour);
      },
    };
  }

  preventFlings("[data-large], #table");
  listenToPresses((event) => {
    // The hidden sliders overlap the face, and a screen reader's click on one must not move a hand.
    if (within(event, "#table") && !within(event, "#sliders")) return tableHandler(event);
    const key = within(event, "#keys button");
    if (!key) return buttonHandler(event);
    // One button is relabelled as an hour, then as minutes, and again for the next try, so its
    // meaning includes all of those. Only the ten digit keys may be pressed twice in a row.
    const { part, count } = byId("keys").dataset;
    const meaning = `${asking()?.progress.tries.length} ${part} ${key.getAttribute("value")}`;
    return { ...buttonHandler(event), meaning, repeats: count === "10" };
  });
}
