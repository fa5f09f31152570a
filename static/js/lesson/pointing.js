// What a press does in the lesson: on the keys, on an hour that is being found, and on the hands.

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

// In the face's units, of which its radius is 100: from clear of the pivot to beyond the piles.
const HOUR_REACH = { from: 25, to: 135 };

/**
 * The hour that a press is on, if any. A click counts on its target, because a screen reader's
 * click may claim to be anywhere.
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
 * @param {() => Play | null} asking The lesson, while it waits for an answer.
 * @param {() => MovableHands | null} turnable The hands, while they can be moved.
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
    // The sliders lie unseen on the face, and a screen reader's click on one must move no hand.
    if (within(event, "#table") && !within(event, "#sliders")) return tableHandler(event);
    const key = within(event, "#keys button");
    if (!key) return buttonHandler(event);
    // The same button is an hour, then the minutes, and then part of the next try.
    // Only single digits are pressed twice running.
    const { part, count } = byId("keys").dataset;
    const meaning = `${asking()?.progress.tries.length} ${part} ${key.getAttribute("value")}`;
    return { ...buttonHandler(event), meaning, repeats: count === "10" };
  });
}
