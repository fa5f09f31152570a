// Fingers, pens and mice, on both pages.
//
// A browser makes no click of a touch that overlaps another or slides a little, and is slow to make
// one of the rest. So a press on any button clicks it here, and the browser's own click is dropped.
// A page adds what a press does on its clock.

/** @import { Aim, Timing } from "./strays.js" */

import { distanceTo, within } from "./dom.js";
import { isStray, SLIDE } from "./strays.js";

/** In pixels: how far a press may miss. */
export const MISS = 16;
const PALM_WIDTH = 100;
// A touch that has lasted this long when another comes was resting, not tapping.
const RESTING_MS = 700;
// A touch this soon after a scroll may only be stopping it.
const SCROLL_MS = 100;
// The browser's own click comes within this of the lift.
const CLICK_MS = 500;
const BUTTONS = "button, a, label:not([for]), [type=checkbox], [type=radio]";

/**
 * What is under a press, and how it answers.
 * @typedef {object} Answers
 * @property {(press: Press) => void} [tap] Without one, the press is left to the browser.
 * @property {boolean} [isKey] A press on another key finishes a tap on this, as on a piano.
 * @property {(press: Press) => boolean} [drag] At each move. Returns whether it is now a drag.
 * @property {(press: Press, isDropped: boolean) => void} [endDrag] Unless dropped, it is cut short.
 *
 * @typedef {Aim & Answers} Grip
 */

/**
 * @typedef {object} Tracking
 * @property {PointerEvent} start
 * @property {{ x: number, y: number }} from
 * @property {number} travelled The furthest that it has been from there.
 * @property {"down" | "dragging" | "resting" | "panning"} state Panning is the browser's word for
 *   any slide that it could scroll by, whether or not there is anything to scroll.
 * @property {boolean} hasScrolled
 *
 * @typedef {Grip & Timing & Tracking} Press
 */

/** @param {{ clientX: number, clientY: number }} pointer */
export const pointOf = ({ clientX: x, clientY: y }) => ({ x, y });

/**
 * A screen reader's pointer has no size, and may claim to be anywhere, so it is left to its click.
 * Some phones report no size for a finger either, but a finger is on what it presses.
 * @param {PointerEvent} event
 */
function isVirtual(event) {
  const target = /** @type {Element} */ (event.target);
  const isAstray = target.matches("[role=toolbar]") || distanceTo(target, pointOf(event)) > 0;
  return event.width < 1 && event.height < 1 && isAstray;
}

/**
 * A button, a link or a choice. One that is meant to be pressed in a run has `data-repeats`.
 * @param {PointerEvent} event
 * @returns {Grip}
 */
export function gripOnButton(event) {
  const button = within(event, "[type=range]") ? null : within(event, BUTTONS);
  // A link may be opened in another tab, and a word selected by a double click.
  if (!button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) {
    return { meaning: event.target, repeats: true };
  }
  return {
    meaning: button,
    repeats: button.matches("[data-repeats]"),
    isKey: true,
    tap({ from, at }) {
      const isNear = Math.hypot(at.x - from.x, at.y - from.y) <= SLIDE + 1;
      if (!isNear && distanceTo(button, at) > MISS) return;
      button.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 }));
    },
  };
}

/**
 * @param {(event: PointerEvent) => Grip} gripAt
 * @param {() => void} [afterDropping] The browser's click is dropped, but may have moved the focus.
 */
export function listenToPresses(gripAt, afterDropping = () => {}) {
  /**
   * By pointer.
   * @type {Map<number, Press>}
   */
  const presses = new Map();
  /** @type {Press | null} */
  let last = null;
  let dropClickUntil = -Infinity;
  let penSeenAt = -Infinity;
  let scrolledAt = -Infinity;

  const dragged = () => [...presses.values()].find(({ state }) => state === "dragging");

  /** @param {PointerEvent} event */
  function isPalm({ pointerType, width, timeStamp }) {
    const isPenDown = [...presses.values()].some(({ start }) => start.pointerType === "pen");
    const isPenInUse = isPenDown || timeStamp - penSeenAt < RESTING_MS;
    return pointerType === "touch" && (isPenInUse || width > PALM_WIDTH);
  }

  /** @param {PointerEvent} event */
  function begin(event) {
    if (isPalm(event)) return;
    dropClickUntil = -Infinity;
    const { pointerId, pointerType, isPrimary, timeStamp: down } = event;
    for (const other of presses.values()) {
      // A first finger has no other beside it, so the end of that one was never heard.
      if (isPrimary && other.start.pointerType === pointerType) cancel(other);
    }
    if (event.button !== 0 || isVirtual(event)) return;
    if (gripAt(event).isKey) finishOtherKeys(event);
    const at = pointOf(event);
    presses.set(pointerId, {
      ...gripAt(event),
      ...{ start: event, from: at, at, down, up: down, travelled: 0 },
      state: dragged() ? "resting" : "down",
      hasScrolled: pointerType === "touch" && performance.now() - scrolledAt < SCROLL_MS,
    });
  }

  /** @param {PointerEvent} event */
  function finishOtherKeys({ pointerType, timeStamp }) {
    for (const other of presses.values()) {
      if (other.state !== "down") continue;
      const isTap = other.start.pointerType === pointerType && timeStamp - other.down < RESTING_MS;
      if (isTap && other.isKey) lift(other);
      else other.state = "resting";
    }
  }

  /** @param {Press} acting Any other that is down meanwhile is only resting. */
  function restOthers(acting) {
    for (const other of presses.values()) {
      if (other !== acting && other.state === "down") other.state = "resting";
    }
  }

  /**
   * @param {Press} press
   * @param {{ clientX: number, clientY: number }} pointer
   * @param {number} time
   */
  function moveTo(press, pointer, time) {
    const at = pointOf(pointer);
    const travelled = Math.max(
      press.travelled,
      Math.hypot(at.x - press.from.x, at.y - press.from.y),
    );
    Object.assign(press, { at, travelled, up: time });
    // A finger that has rested may still take hold, unless another has.
    if ((dragged() ?? press) !== press || !press.drag?.(press)) return;
    press.state = "dragging";
    restOthers(press);
  }

  /** @param {Press} press */
  function lift(press) {
    presses.delete(press.start.pointerId);
    dropClickUntil = -Infinity;
    if (press.state === "dragging") press.endDrag?.(press, true);
    else if (press.hasScrolled) return;
    else if (press.state !== "resting" && !(last && isStray(press, last))) {
      last = press;
      restOthers(press);
      if (!press.tap) return;
      press.tap(press);
    }
    dropClickUntil = press.up + CLICK_MS;
  }

  /** @param {Press} press */
  function cancel(press) {
    presses.delete(press.start.pointerId);
    if (press.state === "dragging") press.endDrag?.(press, false);
  }

  function cancelDrag() {
    const press = dragged();
    if (press) cancel(press);
  }

  /** @param {Event} event */
  function dropClick(event) {
    if (event.timeStamp > dropClickUntil || !event.cancelable) return;
    dropClickUntil = -Infinity;
    event.preventDefault();
    if (event.type === "click") event.stopPropagation();
    afterDropping();
  }

  /**
   * A touch that the browser took for panning ends with no pointer event.
   * @param {TouchEvent} event
   */
  function endPanning({ target, changedTouches: [touch], timeStamp }) {
    for (const press of presses.values()) {
      if (press.state !== "panning" || press.start.target !== target) continue;
      moveTo(press, touch, timeStamp);
      // A frame is not told when the page around it scrolls.
      const { screenX, screenY } = press.start;
      if (Math.hypot(touch.screenX - screenX, touch.screenY - screenY) > 2 * SLIDE) cancel(press);
      else lift(press);
    }
  }

  /**
   * @param {"pointermove" | "pointerup" | "pointercancel"} type
   * @param {(press: Press, event: PointerEvent) => void} work
   */
  function onPointer(type, work) {
    addEventListener(type, (event) => {
      if (event.pointerType === "pen") penSeenAt = event.timeStamp;
      const press = presses.get(event.pointerId);
      if (press) work(press, event);
    });
  }

  function noteScroll() {
    scrolledAt = performance.now();
    for (const press of presses.values()) {
      if (press.start.pointerType === "touch") press.hasScrolled = true;
    }
  }

  addEventListener("pointerdown", begin, { capture: true });
  addEventListener("mousedown", ({ detail }) => {
    for (const press of presses.values()) press.isSingleClick = detail < 2;
  });
  onPointer("pointermove", (press, event) => {
    // A menu or another window has swallowed the release.
    if (event.buttons !== 1) cancel(press);
    else moveTo(press, event, event.timeStamp);
  });
  onPointer("pointerup", (press, event) => {
    moveTo(press, event, event.timeStamp);
    lift(press);
  });
  onPointer("pointercancel", (press) => {
    if (press.state === "down" && !press.drag) press.state = "panning";
    else cancel(press);
  });
  addEventListener("touchend", endPanning);
  addEventListener("touchend", dropClick, { passive: false });
  // A click that is made by a key has no detail.
  addEventListener("click", (event) => event.detail > 0 && dropClick(event), { capture: true });
  addEventListener("contextmenu", (event) => {
    const press = [...presses.values()].at(-1);
    if (!press?.tap) return;
    // A finger that pauses on anything but a link is not asking for a menu.
    if (press.start.pointerType === "mouse" || within(event, "a")) cancel(press);
    else event.preventDefault();
  });
  addEventListener("scroll", noteScroll, { capture: true });
  visualViewport?.addEventListener("scroll", noteScroll);
  addEventListener("blur", cancelDrag);
  addEventListener("resize", cancelDrag);
  // Zoomed in, a button or the clock may be all that there is to drag the page by.
  visualViewport?.addEventListener("resize", () => {
    document.documentElement.classList.toggle("zoomed", Number(visualViewport?.scale) > 1.01);
  });

  return { cancelDrag };
}
