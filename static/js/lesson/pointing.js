// What a press does in the lesson: on the keys, on an hour that is being found, and on the hands.

/** @import { Grip } from "../common/presses.js" */
/** @import { Clock } from "./hands.js" */
/** @import { Play } from "./play.js" */

import { byId, within } from "../common/dom.js";
import { gripOnButton, listenToPresses, pointOf } from "../common/presses.js";
import { spotOnFace } from "./face.js";
import { gripOnHands } from "./hands.js";
import { answer } from "./play.js";
import { later, NOON, settled } from "./time.js";

// In the face's units, of which its radius is 100: from clear of the pivot to beyond the piles.
const HOUR_REACH = { from: 25, to: 135 };

/**
 * @param {() => Play | null} asking The lesson, while it waits for an answer.
 * @param {() => Clock | null} turnable The hands, while they can be moved.
 */
export function listenToPointing(asking, turnable) {
  /**
   * @param {PointerEvent} event
   * @returns {Grip}
   */
  function gripOnTable(event) {
    const { angle, radius } = spotOnFace(pointOf(event));
    const clock = turnable();
    if (clock && radius < HOUR_REACH.to) return gripOnHands(clock, event, turnable);
    const isOnAnHour = radius > HOUR_REACH.from && radius < HOUR_REACH.to;
    return {
      meaning: "face",
      tap() {
        const play = asking();
        if (play?.lesson.activity !== "find_hour" || !isOnAnHour) return;
        answer(play, settled(later(NOON, 2 * angle), 60));
      },
    };
  }

  listenToPresses((event) => {
    if (within(event, "#table")) return gripOnTable(event);
    const key = within(event, "#keys button");
    if (!key) return gripOnButton(event);
    // The same button is an hour, then the minutes, and then part of the next try.
    // Only single digits are pressed twice running.
    const { part, count } = byId("keys").dataset;
    const meaning = `${asking()?.progress.tries.length} ${part} ${key.getAttribute("value")}`;
    return { ...gripOnButton(event), meaning, repeats: count === "10" };
  });
}
