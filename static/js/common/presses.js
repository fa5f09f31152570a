// Reads fingers, pens and mice, on both pages.
//
// Buttons use the browser's own click. There are two exceptions. The clock has drags, so it is read
// through pointer events. A button marked `data-large` acts when a finger or pen lifts, because a
// browser makes no click of a touch that slides a little or overlaps another.

/** @import { Intent, Timing } from "./accidents.js" */

import { isAccidental, SLIDE } from "./accidents.js";
import { all, within } from "./dom.js";

// In pixels. On an iPad a flat fingertip measures up to 130, and the side of a hand over 230.
const PALM_WIDTH = 200;
// A thumb that has been down this long when another lands was resting, not tapping.
const RESTING_MS = 700;

/**
 * @typedef {object} Actions
 * @property {(press: Press) => void} [tap] Without this, the press is left to the browser's click.
 * @property {boolean} [overlaps] A thumb that lands on another such control finishes this tap.
 * @property {(press: Press) => boolean} [drag] Called at each move. Returns whether it is a drag.
 * @property {(press: Press, isDropped: boolean) => void} [endDrag] Also called if it is cut short.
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

/** @param {Press} press */
export const hasStayed = (press) => Math.round(press.travelled) <= SLIDE;

/**
 * The handler for everything but the clock.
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
 * Chromium starts a fling after a quick slide even where `touch-action` lets nothing scroll, and it
 * then makes no click of the next tap. Cancelling the finger's moves prevents the fling.
 * @param {string} selector The elements that a single finger cannot scroll the page by.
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
 * @param {(event: MouseEvent) => Handler} handlerAt Called at each pointerdown, and at each click.
 * @param {() => void} [afterDropping] Called after a dropped click, which may have moved the focus.
 */
export function listenToPresses(handlerAt, afterDropping = () => {}) {
  /**
   * The pointers that are down, by id.
   * @type {Map<number, Press>}
   */
  const presses = new Map();
  /**
   * The last press that counted.
   * @type {Press | null}
   */
  let last = null;
  /**
   * The press that the browser's next click belongs to, or "handled" if that click must be dropped.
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
      // A primary pointer is the only one of its type, so any other ended without our hearing.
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
   * Thumbs count in the order that they land, whichever lifts first.
   * @param {PointerEvent} next
   */
  function finishOverlapped(next) {
    for (const other of presses.values()) {
      if (other.overlaps && next.timeStamp - other.down < RESTING_MS) tap(other);
    }
  }

  /**
   * While one pointer acts, the others are resting or are part of its pinch.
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
   * Counts a press, unless it was resting or accidental. Returns whether it counted.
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
    // A large button's tap sends a click of its own, which must not be taken for an earlier press's.
    lifted = null;
    const isOurs = press.state === "dragging" || (press.tap && isTouchDown(press.start));
    if (press.state === "dragging") press.endDrag?.(press, true);
    else if (isOurs) tap(press);
    lifted = isOurs ? "handled" : press;
  }

  /**
   * The pointer does nothing more until it lifts.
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
    // A key's click has no detail, and a screen reader's may come without any pointer.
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
   * Stops the browser from making a click, and moving the focus, after a touch that was handled.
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
  // When the page is zoomed in, a large button or the clock may be all that there is to pan by.
  visualViewport?.addEventListener("resize", () => {
    document.documentElement.classList.toggle("zoomed", Number(visualViewport?.scale) > 1.01);
  });

  return { cancelDrag };
}
