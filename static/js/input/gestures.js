// Fingers, pens and mice. There is one gesture at a time, and `end` is the only way out of it.
//
// A browser makes no click of a touch that overlaps another or slides a little, and is slow to
// make one of the rest. So on the table and the large buttons, the gesture itself is the command.

/** @import { Name } from "../game/commands.js" */
/** @import { Press } from "./strays.js" */

import { byId, distanceTo, within } from "../common/dom.js";
import { isStray } from "./strays.js";
import { MISS, pileAt } from "./targets.js";

// In pixels: how far a tap may slide, when the held card follows, and the width of a palm.
const SLIDE = 24;
const DRAG = 10;
const PALM = 100;
// A touch that has lasted this long when another comes was resting, not tapping.
const RESTING_MS = 700;

/**
 * @typedef {object} Gesture
 * @property {number} id
 * @property {string} device
 * @property {Press} press Its `at` follows the pointer.
 * @property {Point} from
 * @property {number} travelled The furthest that it has been from there.
 * @property {HTMLElement | null} button One of those under the table.
 * @property {boolean} betweenButtons
 * @property {boolean} onTable
 * @property {string} [pile]
 * @property {"card" | "source"} [draggable]
 * @property {Point} [dragOffset] While it carries the card: from the pointer to the card's centre.
 */

/** @type {(event: PointerEvent) => Point} */
const pointOf = ({ clientX: x, clientY: y }) => ({ x, y });

/**
 * A screen reader's pointer has no size, and may claim to be anywhere, so it is left to its click.
 * Some phones report no size for a finger either, but a finger is on what it presses.
 * @param {PointerEvent} event
 */
function isVirtual(event) {
  const target = /** @type {Element} */ (event.target);
  const isAstray = target.id === "controls" || distanceTo(target, pointOf(event)) > 0;
  return event.width < 1 && event.height < 1 && isAstray;
}

/** @param {Needs<"command" | "session" | "table" | "motion" | "focus">} parts */
export function listenToGestures({ command, session, table, motion, focus }) {
  /** @type {Gesture | null} */
  let gesture = null;
  /** @type {Press | null} */
  let lastPress = null;
  /** Whether the browser's own click for the last gesture is unwanted. */
  let suppressClick = false;
  let penSeenAt = -Infinity;

  /**
   * On the screen.
   * @param {Point} point
   */
  function pileUnder(point) {
    const scene = session.scene();
    return scene ? pileAt(table.fromScreen(point), table.geometry(), scene) : undefined;
  }

  /** @param {PointerEvent} event */
  function isPalm({ pointerType, width, timeStamp }) {
    const isPenInUse = gesture?.device === "pen" || timeStamp - penSeenAt < RESTING_MS;
    return pointerType === "touch" && (isPenInUse || width > PALM);
  }

  /** @type {(event: PointerEvent, pile?: string) => string} */
  function meaningOf(event, pile) {
    const scene = session.scene();
    const control = within(event, "button, a, label");
    if (pile) return pile === scene?.due ? "move" : "other pile";
    if (control?.matches(".due")) return "move";
    return control?.dataset.command ?? control?.textContent ?? "nothing";
  }

  /** @type {(event: PointerEvent, pile?: string) => Gesture["draggable"]} */
  function draggableAt(event, pile) {
    if (within(event, "#held") && !pile) return "card";
    return pile && pile === session.scene()?.position.source ? "source" : undefined;
  }

  /** @param {PointerEvent} event */
  function begin(event) {
    if (isPalm(event)) return;
    const { timeStamp: down, pointerType: device } = event;
    const wasCarrying = Boolean(gesture?.dragOffset) && gesture?.device === device;
    const wasTapping = gesture?.device === device && down - gesture.press.down < RESTING_MS;
    end(wasTapping ? "overlap" : "cancel");
    suppressClick = wasCarrying;
    if (wasCarrying || event.button !== 0 || isVirtual(event)) return;

    const at = pointOf(event);
    const onTable = within(event, "#cloth") !== null;
    const pile = onTable && !within(event, "#turned-over") ? pileUnder(at) : undefined;
    const press = {
      at,
      down,
      up: down,
      meaning: meaningOf(event, pile),
      pile: device === "mouse" ? undefined : pile,
      onResult: within(event, "#result-actions, #open-details") !== null,
    };
    gesture = {
      id: event.pointerId,
      device,
      press,
      from: at,
      travelled: 0,
      button: within(event, ":is(#start, #controls, #result) [data-command]"),
      // A click there would count as a press of the box that holds the large buttons.
      betweenButtons: /** @type {Element} */ (event.target).id === "controls",
      onTable,
      pile,
      draggable: draggableAt(event, pile),
    };
  }

  /** @param {Gesture} dragging */
  function pickUp(dragging) {
    if (!session.scene()?.position.held) command("reveal");
    // Play may be blocked, as while a deal is on its way.
    if (!session.scene()?.position.held) {
      dragging.draggable = undefined;
      return;
    }
    motion.stop();
    const held = table.seat();
    const { x, y } = table.fromScreen(dragging.from);
    dragging.dragOffset =
      dragging.draggable === "card" ? { x: held.x - x, y: held.y - y } : { x: 0, y: 0 };
  }

  /** @param {PointerEvent} event */
  function follow(event) {
    if (event.pointerType === "pen") penSeenAt = event.timeStamp;
    if (event.pointerId !== gesture?.id) return;
    const { press, from, draggable } = gesture;
    const at = pointOf(event);
    Object.assign(press, { at, up: event.timeStamp });
    gesture.travelled = Math.max(gesture.travelled, Math.hypot(at.x - from.x, at.y - from.y));
    const isDragging = draggable && gesture.travelled > (draggable === "card" ? DRAG : SLIDE);
    if (isDragging && !gesture.dragOffset) pickUp(gesture);
    if (!gesture?.dragOffset) return;
    table.carry(
      table.fromScreen({ x: at.x + gesture.dragOffset.x, y: at.y + gesture.dragOffset.y }),
    );
  }

  /**
   * A drop counts as a tap where it lands.
   * @param {Gesture} ended
   * @param {Point} dragOffset
   */
  function drop({ press: { at }, travelled, pile: origin }, dragOffset) {
    const destination = session.scene()?.position.destination;
    const piles = [pileUnder(at), pileUnder({ x: at.x + dragOffset.x, y: at.y + dragOffset.y })];
    const pile = piles.find((each) => each === destination) ?? piles[0];
    // Hardly off the pile that it came from, it has been revealed and no more.
    if (origin && travelled <= 2 * SLIDE && (pile === origin || !pile)) return;
    if (pile) command("tap", pile);
    else if (distanceTo(byId("cloth"), at) === 0) command("putBack");
  }

  /** @type {(ended: Gesture, how: "lift" | "overlap") => void} */
  function tap({ press, button, pile, onTable, travelled }, how) {
    if (button) {
      focus.noteClick(button);
      if (distanceTo(button, press.at) <= MISS)
        command(/** @type {Name} */ (button.dataset.command));
    } else if (pile) {
      // Sliding off the pile that is due calls the move off. Any other pile still gets its message.
      const slidOff = travelled > SLIDE && pileUnder(press.at) !== pile;
      if (!slidOff || press.meaning !== "move") command("tap", pile);
    } else if (onTable && how === "lift" && travelled <= SLIDE) command("putBack");
  }

  /**
   * A second finger finishes a tap, and ends a drag.
   * @param {"lift" | "overlap" | "cancel"} how
   */
  function end(how) {
    const ended = gesture;
    if (!ended) return;
    gesture = null;
    const { press, button, onTable, betweenButtons, dragOffset } = ended;
    const stray = !dragOffset && lastPress !== null && isStray(press, lastPress);
    suppressClick = stray || onTable || betweenButtons || button !== null;
    if (dragOffset) {
      if (how === "lift") drop(ended, dragOffset);
      table.carry(null);
    } else if (stray || how === "cancel") return;
    else {
      lastPress = press;
      tap(ended, how);
    }
    if (suppressClick) focus.toDue();
  }

  /** @param {Event} event */
  function suppress(event) {
    if (!suppressClick || !event.cancelable) return;
    suppressClick = false;
    event.preventDefault();
    if (event.type !== "click") return;
    event.stopPropagation();
    focus.toDue();
  }

  addEventListener("pointerdown", begin, { capture: true });
  addEventListener("pointermove", (event) => {
    // A menu or another window has swallowed the release.
    if (event.pointerId === gesture?.id && event.buttons !== 1) end("cancel");
    follow(event);
  });
  addEventListener("pointerup", (event) => {
    follow(event);
    if (event.pointerId === gesture?.id) end("lift");
  });
  addEventListener("pointercancel", ({ pointerId }) => pointerId === gesture?.id && end("cancel"));
  // A finger that pauses on a card is not asking for a menu.
  addEventListener("contextmenu", (event) => {
    if (gesture?.device === "mouse") end("cancel");
    else if (gesture?.onTable) event.preventDefault();
  });
  for (const type of ["blur", "resize"])
    addEventListener(type, () => gesture?.dragOffset && end("cancel"));
  // A move that is made by a key, or in another tab, ends a drag.
  session.shown.on(({ before, position }) => {
    if (gesture?.dragOffset && before.step !== position.step) end("cancel");
  });

  addEventListener("touchend", suppress, { passive: false });
  // A click made by a key or a script has no detail.
  addEventListener("click", (event) => event.detail > 0 && suppress(event), { capture: true });

  // Zoomed in, a button may be all that there is to drag the page by.
  visualViewport?.addEventListener("resize", () => {
    document.documentElement.classList.toggle("zoomed", Number(visualViewport?.scale) > 1.01);
  });
}
