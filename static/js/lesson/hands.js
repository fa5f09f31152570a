// Lets the child move the hands in Set the clock and the free clock, with a pointer, the arrow keys
// or the sliders.

/** @import { Handler, Press } from "../common/presses.js" */
/** @import { Texts } from "../common/texts.js" */
/** @import { Mechanism } from "./mechanisms.js" */
/** @import { Setting } from "./setting.js" */
/** @import { Angles, Hand } from "./time.js" */

import { SLIDE } from "../common/accidents.js";
import { byId, setAttributes, within } from "../common/dom.js";
import { pointOf } from "../common/presses.js";
import { drawHands, lightHand, spotOnFace, swingHands } from "./face.js";
import { focus } from "./panel.js";
import { dragged, dropped, handUnder, lighting, tapped } from "./setting.js";
import { timeAt } from "./time.js";
import { placeOfHand } from "./words.js";

/**
 * The hands of the current activity.
 * @typedef {object} MovableHands
 * @property {Setting} setting Where the hands are, and which one is selected.
 * @property {Mechanism} mechanism How the hands move.
 * @property {(setting: Setting) => void} set Stores and draws a new state of the hands.
 * @property {(angles: Angles) => void} follow Called during a drag, with the angles that the hands
 *   would snap to if they were dropped.
 */

/** @type {Record<string, number | undefined>} */
export const ARROWS = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };
const HANDS = /** @type {const} */ (["hour", "minute"]);
// The sliders count hours and minutes.
const DEGREES_PER_UNIT = { hour: 30, minute: 6 };
// A press on a hand becomes a drag after this many pixels. A press elsewhere may be only a tap, so
// it has to move further.
const ON_HAND_SLIDE = 8;
const SETTLE_MS = 160;

/** @param {Hand} hand */
const sliderOf = (hand) => /** @type {HTMLInputElement} */ (byId(`${hand}-slider`));

/** @param {Hand} lit */
function showLitHand(lit) {
  lightHand(lit);
  for (const hand of HANDS) {
    setAttributes(byId(`${hand}-button`), { "aria-pressed": `${hand === lit}` });
  }
}

/**
 * @param {Texts} texts
 * @param {Setting} setting
 * @param {Mechanism} mechanism
 */
export function showSetting(texts, { angles, lit }, { steps }) {
  swingHands(angles, SETTLE_MS);
  showLitHand(lit);
  const { hour, minute } = timeAt(angles.hour);
  const values = { hour: hour + minute / 60, minute: angles.minute / 6 };
  for (const hand of HANDS) {
    const step = steps[hand] / DEGREES_PER_UNIT[hand];
    const max = (hand === "hour" ? 13 : 60) - step;
    const place = placeOfHand(texts, hand, angles[hand]);
    setAttributes(sliderOf(hand), { step, max, "aria-valuetext": place });
    sliderOf(hand).value = `${step * Math.floor(values[hand] / step)}`;
  }
}

/**
 * Returns the press handler for a tap or a drag on the face.
 * @param {MovableHands} hands
 * @param {MouseEvent} event
 * @param {() => MovableHands | null} current Returns the hands now. The question may have changed
 *   since the press began.
 * @returns {Handler}
 */
export function handsHandler({ setting, mechanism }, event, current) {
  const start = spotOnFace(pointOf(event));
  const touched = handUnder(start, setting.angles);
  const slide = touched ? ON_HAND_SLIDE : SLIDE;
  /** @type {Setting | undefined} */
  let held;
  return {
    meaning: "face",
    tap() {
      const now = current();
      now?.set(tapped(now.setting, start, mechanism));
    },
    /** @param {Press} press */
    drag({ at, travelled }) {
      const now = current();
      if (!now || travelled <= slide) return false;
      // A drag that begins on neither hand takes the one that is lit.
      held = dragged(held ?? now.setting, touched ?? setting.lit, spotOnFace(at), mechanism);
      now.follow(dropped(held, mechanism).angles);
      showLitHand(held.lit);
      drawHands(held.angles);
      return true;
    },
    endDrag() {
      if (held) current()?.set(dropped(held, mechanism));
    },
  };
}

/**
 * Applies a move made with an arrow key or a slider. Each of those is for one particular hand, so
 * that hand stays lit.
 * @param {MovableHands} hands
 * @param {Hand} hand
 * @param {Angles} angles
 */
function moveByName({ setting, mechanism, set }, hand, angles) {
  set(lighting({ ...setting, angles, hasLightPassed: true }, hand, mechanism));
}

/**
 * Listens to the two buttons that choose a hand, the sliders and the arrow keys.
 * @param {() => MovableHands | null} current
 */
export function listenToHandControls(current) {
  /** @param {Hand} hand */
  function choose(hand) {
    const hands = current();
    hands?.set(lighting(hands.setting, hand, hands.mechanism));
  }

  for (const hand of HANDS) {
    byId(`${hand}-button`).addEventListener("click", ({ detail }) => {
      choose(hand);
      // After a click with the mouse, Enter must still check the answer.
      if (detail > 0) focus("panel");
    });
    sliderOf(hand).addEventListener("focus", () => choose(hand));
    sliderOf(hand).addEventListener("input", () => {
      const hands = current();
      const angle = sliderOf(hand).valueAsNumber * DEGREES_PER_UNIT[hand];
      if (hands) moveByName(hands, hand, hands.mechanism.send(hands.setting.angles, hand, angle));
    });
  }

  // On a slider, every arrow moves that hand. Elsewhere, up and down move the short one.
  addEventListener("keydown", (event) => {
    const hands = current();
    const by = ARROWS[event.key];
    if (!hands || !by || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    const focused = HANDS.find((hand) => within(event, "input") === sliderOf(hand));
    const hand = focused ?? (["ArrowUp", "ArrowDown"].includes(event.key) ? "hour" : "minute");
    moveByName(hands, hand, hands.mechanism.step(hands.setting.angles, hand, by));
    // A screen reader announces a focused slider's value itself. Otherwise use the live region.
    if (!focused)
      byId("hand-moved").replaceChildren(`${sliderOf(hand).getAttribute("aria-valuetext")}`);
  });
}
