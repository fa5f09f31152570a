// Fingers and mice. There is one gesture at a time, and `end` is the only way out of it.
//
// A browser makes no click of a touch that overlaps another or slides a little, and is slow to
// make one of the rest. So on the table and the large buttons, the gesture itself is the command.

/** @import { Name } from "../game/commands.js" */
/** @import { Parts } from "../main.js" */
/** @import { Point } from "../view/geometry.js" */
/** @import { Press } from "./strays.js" */

import { distanceTo, within } from "../view/dom.js";
import { createStrays } from "./strays.js";

// In pixels: how far a press may miss, how far a tap may slide, and when the held card follows.
const MISS = 16;
const SLIDE = 24;
const DRAG = 10;

/**
 * @typedef {object} Gesture
 * @property {number} id
 * @property {Press} press Its `at` follows the pointer.
 * @property {Point} from
 * @property {number} travelled The furthest that it has been from there.
 * @property {HTMLElement | null} button One of the controls under the table.
 * @property {boolean} onTable
 * @property {"card" | "source"} [draggable]
 * @property {Point} [grip] While it carries the card: the card's centre, from the pointer.
 */

/** @type {(event: PointerEvent) => Point} */
const pointOf = ({ clientX: x, clientY: y }) => ({ x, y });

/** @param {Parts} parts */
export function listenToGestures({ command, session, table, motion, focus }) {
  const strays = createStrays();
  /** @type {Gesture | null} */
  let gesture = null;
  /** Whether the browser's own click for the last gesture is unwanted. */
  let answered = false;

  /** The pile at a point. One that just misses the pile that is due is on it. */
  function pileAt(/** @type {Point} */ point) {
    const scene = session.scene();
    const due = scene?.position.destination ?? scene?.position.source ?? scene?.restartAt;
    const under = [...table.piles].find(([, pile]) => distanceTo(pile, point) === 0)?.[0];
    const isNear = due && distanceTo(/** @type {Element} */ (table.piles.get(due)), point) <= MISS;
    // A player who is finding the hour has chosen the pile that they touch.
    return isNear && !(under && scene?.position.held && !scene.target) ? due : under;
  }

  /** @param {PointerEvent} event */
  function begin(event) {
    const wasCarrying = gesture?.grip;
    end("overlap");
    answered = Boolean(wasCarrying);
    if (wasCarrying || event.button !== 0) return;

    const at = pointOf(event);
    const onTable = within(event, "#cloth") !== null;
    const control = within(event, "button, a, label");
    const button = within(event, "#controls [data-command]");
    const pile = onTable ? pileAt(at) : undefined;
    const isMove = onTable || button?.matches("#reveal, #place, #restart");
    const kind = isMove ? "move" : within(event, "#result") ? "result" : "other";
    const { timeStamp: down, pointerType } = event;
    // Undo is one control, on the result or under the table.
    const slot = control?.dataset.command === "undo" ? "undo" : control?.offsetWidth;
    /** @type {Press} */
    const press = { at, down, up: down, byTouch: pointerType !== "mouse", kind, pile, slot };
    const { source, held } = session.scene()?.position ?? {};
    const draggable = within(event, "#held")
      ? "card"
      : pile && pile === source && !held
        ? "source"
        : undefined;
    gesture = { id: event.pointerId, press, from: at, travelled: 0, button, onTable, draggable };
  }

  /** @param {PointerEvent} event */
  function follow(event) {
    if (event.pointerId !== gesture?.id) return;
    const { press, from, draggable } = gesture;
    const at = pointOf(event);
    Object.assign(press, { at, up: event.timeStamp });
    gesture.travelled = Math.max(gesture.travelled, Math.hypot(at.x - from.x, at.y - from.y));
    if (!gesture.grip && draggable && gesture.travelled > (draggable === "card" ? DRAG : SLIDE)) {
      if (draggable === "source") command("reveal");
      motion.stop();
      const { x, y, width, height } = table.held.getBoundingClientRect();
      const centre = draggable === "card" ? { x: x + width / 2, y: y + height / 2 } : from;
      gesture.grip = { x: centre.x - from.x, y: centre.y - from.y };
    }
    if (gesture.grip) table.carry({ x: at.x + gesture.grip.x, y: at.y + gesture.grip.y });
  }

  /** @type {(ended: Gesture, grip: Point) => void} */
  function drop({ press: { at }, draggable, travelled }, grip) {
    const { destination, source } = session.scene()?.position ?? {};
    const piles = [pileAt(at), pileAt({ x: at.x + grip.x, y: at.y + grip.y })];
    const pile = piles.find((each) => each === destination) ?? piles[0];
    // Hardly off the pile that it came from, it has been revealed and no more.
    const hasLeft = pile !== source || draggable === "card" || travelled > 2 * SLIDE;
    if (pile && destination && hasLeft) command("tap", pile);
  }

  /** @param {"lift" | "overlap" | "cancel"} how A second finger finishes a tap, and ends a drag. */
  function end(how) {
    const ended = gesture;
    if (!ended) return;
    gesture = null;
    const { press, button, onTable, grip, travelled } = ended;
    const stray = !grip && strays.isStray(press);
    answered = stray || onTable || button !== null;
    if (how !== "cancel") strays.note(press, stray);

    if (grip) {
      if (how === "lift") drop(ended, grip);
      table.carry(null);
    } else if (stray || how === "cancel") return;
    else if (button) {
      focus.noteClick(button);
      if (distanceTo(button, press.at) <= MISS)
        command(/** @type {Name} */ (button.dataset.command));
    } else if (press.pile) {
      if (travelled <= SLIDE || pileAt(press.at) === press.pile) command("tap", press.pile);
    } else if (onTable && how === "lift" && travelled <= SLIDE) command("putBack");
    if (answered) focus.toDue();
  }

  /** @param {Event} event */
  function dropIfAnswered(event) {
    if (!answered || !event.cancelable) return;
    answered = false;
    event.preventDefault();
    if (event.type !== "click") return;
    event.stopPropagation();
    focus.toDue();
  }

  addEventListener("pointerdown", begin, { capture: true });
  addEventListener("pointermove", follow);
  addEventListener("pointerup", (event) => {
    follow(event);
    if (event.pointerId === gesture?.id) end("lift");
  });
  addEventListener("pointercancel", ({ pointerId }) => pointerId === gesture?.id && end("cancel"));
  for (const type of ["blur", "resize"])
    addEventListener(type, () => gesture?.grip && end("cancel"));
  session.shown.on(
    ({ before, position }) => gesture?.grip && before.step !== position.step && end("cancel"),
  );

  addEventListener("touchend", dropIfAnswered, { passive: false });
  // A click made by a key or a script has no detail.
  addEventListener("click", (event) => event.detail > 0 && dropIfAnswered(event), {
    capture: true,
  });
  addEventListener("click", (event) => {
    const button = within(event, "button");
    const pile = within(event, "[data-pile]")?.dataset.pile;
    const name = /** @type {Name | undefined} */ (pile ? "tap" : button?.dataset.command);
    if (button && event.detail > 0) focus.noteClick(button);
    // A click on nothing has taken the focus off the play.
    if (!name) return within(event, "button, a") || focus.toDue();
    if (name !== "begin") button?.closest("dialog")?.close();
    command(name, pile);
    if (event.detail > 0) focus.toDue();
  });

  // Zoomed in, a button may be all that there is to drag the page by.
  visualViewport?.addEventListener("resize", () => {
    document.documentElement.classList.toggle("zoomed", Number(visualViewport?.scale) > 1.01);
  });
}
