// A finger or a mouse on the table: tapping an hour, and setting the hands.

/** @import { Play } from "./play.js" */
/** @import { Hand, Time } from "./time.js" */

import { byId, within } from "../common/dom.js";
import { pointOnFace } from "./face.js";
import { answer, handBack, setHands } from "./play.js";
import {
  anglesOf,
  NOON,
  placeLongHand,
  settled,
  turnBetween,
  turnLongHand,
  turnShortHand,
} from "./time.js";

// In the face's units, of which its radius is 100.
const HUB = 14;
const SHORT_HAND_REACH = 62;
const HOUR_SCALE_REACH = 82;
const TABLE_REACH = 135;
const GRIP = 17;
// In pixels: a press that slides less than this is a tap.
const SLIDE = 8;

/**
 * @typedef {ReturnType<typeof pointOnFace>} Spot
 *
 * @typedef {object} Drag
 * @property {number} pointerId
 * @property {Hand} hand
 * @property {PointerEvent} start
 * @property {boolean} hasMoved
 */

/**
 * The hand whose scale a spot is on. At o'clock the long hand has only one place to be.
 * @param {Spot} spot
 * @param {number} level
 * @returns {Hand}
 */
const handOfScale = ({ radius }, level) =>
  radius < HOUR_SCALE_REACH || level === 60 ? "hour" : "minute";

/**
 * The hand that a press takes hold of. Where they overlap, the short one lies on top.
 * @param {Spot} spot
 * @param {Time} time
 * @returns {Hand | null}
 */
function handUnder({ angle, radius }, time) {
  /** @param {Hand} hand */
  function distanceFrom(hand) {
    const apart = Math.abs(turnBetween(angle, anglesOf(time)[hand]));
    return apart >= 90 ? radius : radius * Math.sin((apart * Math.PI) / 180);
  }
  const isNearerShort = distanceFrom("hour") <= distanceFrom("minute") + 2;
  if (radius < SHORT_HAND_REACH && distanceFrom("hour") < GRIP && isNearerShort) return "hour";
  return distanceFrom("minute") < GRIP ? "minute" : null;
}

/**
 * The lesson, while it waits for an answer.
 * @param {() => Play | null} asking
 */
export function listenToPointing(asking) {
  const table = byId("table");
  /** @type {Drag | null} */
  let drag = null;

  /** @param {"find_hour" | "set_clock"} activity */
  function playOf(activity) {
    const play = asking();
    return play?.lesson.activity === activity ? play : null;
  }

  table.addEventListener("click", (event) => {
    const play = playOf("find_hour");
    if (!play) return;
    // A screen reader's click may claim to be anywhere, so a numeral answers for itself.
    const numeral = within(event, "[data-hour]")?.dataset.hour;
    const { angle, radius } = pointOnFace(event);
    const isOnAnHour = radius > 3 * HUB && radius < TABLE_REACH;
    if (numeral) answer(play, { hour: Number(numeral), minute: 0 });
    else if (isOnAnHour) answer(play, turnShortHand(NOON, angle));
  });

  table.addEventListener("pointerdown", (event) => {
    const play = playOf("set_clock");
    const spot = pointOnFace(event);
    // A second finger, or a resting palm, does not take the hand away.
    if (!play || drag || event.button !== 0 || spot.radius > TABLE_REACH) return;
    if (play.isDemonstrating) return handBack(play);
    const hand = handUnder(spot, play.hands) ?? handOfScale(spot, play.lesson.level);
    drag = { pointerId: event.pointerId, hand, start: event, hasMoved: false };
    table.setPointerCapture(event.pointerId);
  });

  table.addEventListener("pointermove", (event) => {
    const play = playOf("set_clock");
    if (!play || event.pointerId !== drag?.pointerId) return;
    const { clientX, clientY } = drag.start;
    drag.hasMoved ||= Math.hypot(event.clientX - clientX, event.clientY - clientY) > SLIDE;
    const { angle, radius } = pointOnFace(event);
    // Over the pivot a small slip of the finger would spin the hand.
    if (!drag.hasMoved || radius < HUB) return;
    const turn = drag.hand === "hour" ? turnShortHand : turnLongHand;
    setHands(play, turn(play.hands, angle));
  });

  /** @param {PointerEvent} event */
  function letGo(event) {
    if (event.pointerId !== drag?.pointerId) return;
    const isTap = !drag.hasMoved && event.type === "pointerup";
    drag = null;
    const play = playOf("set_clock");
    if (!play) return;
    const { level } = play.lesson;
    const spot = pointOnFace(event);
    if (!isTap || spot.radius < HUB) setHands(play, settled(play.hands, level));
    else if (handOfScale(spot, level) === "hour") {
      setHands(play, turnShortHand(play.hands, spot.angle));
    } else setHands(play, placeLongHand(play.hands, spot.angle, level));
  }
  table.addEventListener("pointerup", letGo);
  table.addEventListener("pointercancel", letGo);
}
