// The hands as a control, in Set the clock and the clock to turn: by pointer, arrow key and slider.

/** @import { Handler, Press } from "../common/presses.js" */
/** @import { Texts } from "../common/texts.js" */
/** @import { Drag, Setting, Task } from "./setting.js" */
/** @import { Hand, Time } from "./time.js" */

import { SLIDE } from "../common/accidents.js";
import { byId, setAttributes, within } from "../common/dom.js";
import { pointOf } from "../common/presses.js";
import { drawHands, lightHand, spotOnFace, swingHands } from "./face.js";
import {
  anglesDuring,
  dragged,
  dropped,
  grabbed,
  handUnder,
  lighting,
  placed,
  tapped,
} from "./setting.js";
import { later } from "./time.js";
import { placeOfHand } from "./words.js";

/**
 * Whatever owns the hands just now.
 * @typedef {object} Clock
 * @property {Texts} texts
 * @property {Setting} setting
 * @property {Task} task
 * @property {(setting: Setting) => void} set
 * @property {(time: Time) => void} follow At each move of a drag, with the time if it ended there.
 */

/** @type {Record<string, number | undefined>} */
export const ARROWS = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };
const HANDS = /** @type {const} */ (["hour", "minute"]);
// In pixels: a hand follows a finger that is on it sooner than one that may only be tapping.
const ON_HAND_SLIDE = 8;
const SETTLE_MS = 160;

/** @param {Hand} hand */
const sliderOf = (hand) => /** @type {HTMLInputElement} */ (byId(`${hand}-slider`));

/** @param {Pick<Clock, "texts" | "setting" | "task">} clock */
export function showSetting({ texts, setting: { time, lit }, task: { level } }) {
  swingHands(time, SETTLE_MS);
  lightHand(lit);
  setAttributes(sliderOf("minute"), { step: level, max: 60 - level });
  for (const hand of HANDS) {
    sliderOf(hand).value = `${time[hand]}`;
    setAttributes(sliderOf(hand), { "aria-valuetext": placeOfHand(texts, hand, time) });
  }
}

/**
 * @param {Clock} clock
 * @param {MouseEvent} event
 * @param {() => Clock | null} current It may have changed by the time that the pointer moves.
 * @returns {Handler}
 */
export function gripOnHands(clock, event, current) {
  const start = spotOnFace(pointOf(event));
  const slide = handUnder(start, clock.setting.time) ? ON_HAND_SLIDE : SLIDE;
  /** @type {Drag | undefined} */
  let drag;
  return {
    meaning: "face",
    tap() {
      const now = current();
      now?.set(tapped(now.setting, start, now.task));
    },
    /** @param {Press} press */
    drag({ at, travelled }) {
      const now = current();
      if (!now || travelled <= slide) return false;
      drag = dragged(now.setting, drag ?? grabbed(now.setting, start), spotOnFace(at));
      now.follow(dropped(now.setting, drag, now.task).time);
      lightHand(drag.hand);
      drawHands(anglesDuring(drag));
      return true;
    },
    endDrag() {
      const now = current();
      if (drag) now?.set(dropped(now.setting, drag, now.task));
    },
  };
}

/**
 * A key or a slider names its hand, so the light stays on that one.
 * @param {Clock} clock
 * @param {Hand} hand
 * @param {Time} time
 */
function moveBySlider({ setting, task, set }, hand, time) {
  set(lighting(placed(setting, hand, time, task), hand, task));
}

/** @param {() => Clock | null} current */
export function listenToSliders(current) {
  for (const hand of HANDS) {
    sliderOf(hand).addEventListener("focus", () => {
      const clock = current();
      clock?.set(lighting(clock.setting, hand, clock.task));
    });
    sliderOf(hand).addEventListener("input", () => {
      const clock = current();
      const value = sliderOf(hand).valueAsNumber;
      if (clock) moveBySlider(clock, hand, { ...clock.setting.time, [hand]: value });
    });
  }

  // On a slider, every arrow moves that hand. Elsewhere, up and down move the short one.
  addEventListener("keydown", (event) => {
    const clock = current();
    const by = ARROWS[event.key];
    if (!clock || !by || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    const focused = HANDS.find((hand) => within(event, "input") === sliderOf(hand));
    const hand = focused ?? (["ArrowUp", "ArrowDown"].includes(event.key) ? "hour" : "minute");
    const minutes = hand === "hour" ? 60 : clock.task.level;
    moveBySlider(clock, hand, later(clock.setting.time, by * minutes));
    // A slider that has the focus says for itself where it is.
    if (!focused)
      byId("hand-moved").replaceChildren(`${sliderOf(hand).getAttribute("aria-valuetext")}`);
  });
}
