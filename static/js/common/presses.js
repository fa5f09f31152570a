// Turns finger, pen and mouse events into taps and drags, for both the game and the lesson.
//
// Buttons use the browser's own click, with two exceptions. The clock supports dragging, so it is
// read through pointer events. A button marked `data-large` acts when a finger or pen lifts,
// because browsers fire no click for a touch that slides a little or overlaps another.

/** @import { Intent, Timing } from "./accidents.js" */

import { isAccidental, SLIDE } from "./accidents.js";
import { all, within } from "./dom.js";

// A contact wider than this many pixels is ignored as a palm. On an iPad a flat fingertip measures
// up to 130, and the side of a hand over 230.
const PALM_WIDTH = 200;
// A thumb that has been down this long when another lands was resting, not tapping.
const RESTING_MS = 700;

/**
 * @typedef {object} Actions
 * @property {(press: Press) => void} [tap] Called for a tap. Without it, the press is left to the
 *   browser's click.
 * @property {boolean} [overlaps] The tap completes as soon as another finger lands on a control
 *   that also has this flag, so that two thumbs can alternate quickly.
 * @property {(press: Press) => boolean} [drag] Called each time the pointer moves. Returns whether
 *   the press has become a drag.
 * @property {(press: Press, isDropped: boolean) => void} [endDrag] Called when a drag ends.
 *   `isDropped` is false if the drag was cancelled.
 */

/**
 * What a press on some part of the page means, and what it does.
 * @typedef {Intent & Actions} Handler
 */

/**
 * @typedef {object} Tracking
 * @property {MouseEvent} start The event that began the press.
 * @property {{ x: number, y: number }} from Where the press began.
 * @property {number} travelled The furthest that the pointer has been from there, in pixels.
 * @property {"down" | "dragging" | "resting"} state A resting pointer does not tap when it lifts.
 */

/** @typedef {Handler & Timing & Tracking} Press */

/** @param {MouseEvent} event */
export const pointOf = (event) => ({ x: event.clientX, y: event.clientY });

/**
 * Whether an event is a finger or a pen coming down. Mice and assistive technology act at a click.
 * @param {MouseEvent} event
 */
export function isTouchDown(event) {
  const { type, pointerType } = /** @type {PointerEvent} */ (event);
  return type === "pointerdown" && (pointerType === "touch" || pointerType === "pen");
}

/**
 * Whether a pointer has moved little enough for its press to be a tap.
 * @param {Press} press
 */
export const hasStayed = (press) => Math.round(press.travelled) <= SLIDE;

/**
 * Returns the press handler for everything except the clock.
 * @param {MouseEvent} event
 * @returns {Handler}
 */
export function buttonHandler(event) {
  const button = within(event, "button, a, label");
  // A double click on plain text selects a word.
  if (!button) return { meaning: event.target, repeats: true };
  const handler = { meaning: button, repeats: button.matches("[data-repeats]") };
  if (!isTouchDown(event) || !button.matches("[data-large]")) return handler;
  const click = new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 });
  return { ...handler, tap: (press) => hasStayed(press) && button.dispatchEvent(click) };
}

/**
 * Chromium starts a fling (momentum scrolling) after a quick slide even where `touch-action` lets
 * nothing scroll, and then fires no click for the next tap. Cancelling `touchmove` prevents that.
 * @param {string} selector Matches the elements on which one finger must not scroll the page.
 */
export function preventFlings(selector) {
  /** @param {TouchEvent} event */
  function cancelMove(event) {
    const isZoomed = document.documentElement.classList.contains("zoomed");
    if (event.cancelable && event.touches.length === 1 && !isZoomed) event.preventDefault();
  }
  for (const element of all(selector)) {
    element.addEventListener("touchmove", cancelMove, { passive: false });
  }
}

/**
 * Tracks every pointer on the page, and calls the handler of whatever it presses.
 * @param {(event: MouseEvent) => Handler} handlerAt Returns the handler for an event's target. It
 *   is called at each pointerdown and at each click.
 * @param {() => void} [afterDropping] Called after a click has been suppressed, since the press may
 *   still have moved the focus.
 */
export function listenToPresses(handlerAt, afterDropping = () => {}) {
  /**
   * The pointers that are down, by id.
   * @type {Map<number, Press>}
   */
  const presses = new Map();
  /**
   * The last press that was not ignored.
   * @type {Press | null}
   */
  let last = null;
  /**
   * The press that the browser's next click belongs to, or "handled" to suppress that click.
   * @type {Press | "handled" | null}
   */
  let lifted = null;

  const dragged = () => [...presses.values()].find(({ state }) => state === "dragging");

  /**
   * @param {MouseEvent} event
   * @returns {Press}
   */
  function pressAt(event) {
    const at = pointOf(event);
    const timing = { at, down: event.timeStamp, up: event.timeStamp };
    const state = dragged() ? "resting" : "down";
    return { ...handlerAt(event), ...timing, start: event, from: at, travelled: 0, state };
  }

  /** @param {PointerEvent} event */
  function begin(event) {
    for (const [id, other] of presses) {
      // A primary pointer is the only one of its type, so any other has ended without an event.
      const { pointerType } = /** @type {PointerEvent} */ (other.start);
      if (event.isPrimary && pointerType === event.pointerType) cancel(id);
    }
    lifted = null;
    if (event.button !== 0) return;
    const isPalm = event.width > PALM_WIDTH;
    if (isTouchDown(event) && !isPalm && handlerAt(event).overlaps) finishOverlapped(event);
    const press = pressAt(event);
    presses.set(event.pointerId, press);
    if (isPalm) abandon(press);
  }

  /**
   * Completes the taps of fingers that are still down, so that overlapping taps count in the order
   * that the fingers landed, whichever lifts first.
   * @param {PointerEvent} next The pointerdown of the finger that has just landed.
   */
  function finishOverlapped(next) {
    for (const other of presses.values()) {
      if (other.overlaps && next.timeStamp - other.down < RESTING_MS) tap(other);
    }
  }

  /**
   * Stops the other pointers from tapping. While one pointer acts, the others are either resting on
   * the screen or part of a pinch.
   * @param {Press} acting
   */
  function restOthers(acting) {
    for (const other of presses.values()) {
      if (other !== acting && other.state === "down") other.state = "resting";
    }
  }

  /**
   * @param {Press} press
   * @param {PointerEvent} event
   */
  function move(press, event) {
    const hadStayed = hasStayed(press);
    press.at = pointOf(event);
    press.up = event.timeStamp;
    const distance = Math.hypot(press.at.x - press.from.x, press.at.y - press.from.y);
    press.travelled = Math.max(press.travelled, distance);
    if (hadStayed && !hasStayed(press)) restOthers(press);
    // A resting finger may still begin a drag, unless another pointer is dragging.
    if ((dragged() ?? press) !== press || !press.drag?.(press)) return;
    press.state = "dragging";
    restOthers(press);
  }

  /**
   * Performs a press's tap, unless the press was resting or accidental. Returns whether it counted.
   * @param {Press} press
   */
  function tap(press) {
    const counts = press.state === "down" && !(last && isAccidental(press, last));
    press.state = "resting";
    if (!counts) return false;
    last = press;
    restOthers(press);
    press.tap?.(press);
    return true;
  }

  /** @param {PointerEvent} event */
  function lift(event) {
    const press = presses.get(event.pointerId);
    if (!press) return;
    move(press, event);
    presses.delete(event.pointerId);
    // A large button's tap dispatches its own click, which must not be matched to an earlier press.
    lifted = null;
    const isOurs = press.state === "dragging" || (press.tap && isTouchDown(press.start));
    if (press.state === "dragging") press.endDrag?.(press, true);
    else if (isOurs) tap(press);
    lifted = isOurs ? "handled" : press;
  }

  /**
   * Ignores a pointer until it lifts, and cancels its drag if it has one.
   * @param {Press} [press]
   */
  function abandon(press) {
    if (!press) return;
    const wasDragging = press.state === "dragging";
    press.state = "resting";
    press.drag = undefined;
    if (wasDragging) press.endDrag?.(press, false);
  }

  /** @param {number} pointerId */
  function cancel(pointerId) {
    abandon(presses.get(pointerId));
    presses.delete(pointerId);
  }

  const cancelDrag = () => abandon(dragged());

  /**
   * Lets a click through, unless its press was already handled or was accidental.
   * @param {MouseEvent} event
   */
  function click(event) {
    // A click from the keyboard has `detail` 0, and a screen reader's may have no pointer events.
    const press = event.detail > 0 ? lifted : null;
    lifted = null;
    if (!press) return handlerAt(event).tap?.(pressAt(event));
    if (press !== "handled") {
      const { start, from, travelled, down, up, state } = press;
      const isSingleClick = !isTouchDown(start) && event.detail === 1;
      if (tap({ ...pressAt(event), start, from, travelled, down, up, state, isSingleClick }))
        return;
    }
    event.preventDefault();
    event.stopPropagation();
    afterDropping();
  }

  /**
   * Stops the browser from firing a click, and moving the focus, after a touch that was handled.
   * @param {TouchEvent} event
   */
  function endTouch(event) {
    if (lifted !== "handled" || !event.cancelable) return;
    lifted = null;
    event.preventDefault();
  }

  addEventListener("pointerdown", begin, { capture: true });
  addEventListener("pointermove", (event) => {
    const press = presses.get(event.pointerId);
    // Another mouse button is down, or a menu or another window has swallowed the release.
    if (press?.drag && event.buttons !== 1) abandon(press);
    else if (press) move(press, event);
  });
  addEventListener("pointerup", lift);
  // The browser has taken the touch for a scroll or a pinch.
  addEventListener("pointercancel", (event) => cancel(event.pointerId));
  addEventListener("touchend", endTouch, { passive: false });
  addEventListener("click", click, { capture: true });
  addEventListener("contextmenu", (event) => {
    // A finger that pauses on a card or a large button is not asking for a menu.
    const isHeld = [...presses.values()].some((press) => press.tap && isTouchDown(press.start));
    if (isHeld) event.preventDefault();
  });
  addEventListener("blur", cancelDrag);
  addEventListener("resize", cancelDrag);
  // A zoomed-in page may show only the clock or a large button, so the `zoomed` class lets a finger
  // pan the page from those too.
  visualViewport?.addEventListener("resize", () => {
    document.documentElement.classList.toggle("zoomed", Number(visualViewport?.scale) > 1.01);
  });

  return { cancelDrag };
}
