// What a press does on the table, and which of the game's buttons mean the same.

/** @import { Grip, Press } from "../common/presses.js" */

import { byId, distanceTo, within } from "../common/dom.js";
import { gripOnButton, listenToPresses, pointOf } from "../common/presses.js";
import { SLIDE } from "../common/strays.js";
import { pileAt } from "./targets.js";

// In pixels: when the held card follows a finger that is on it.
const DRAG = 10;

/** @param {Needs<"command" | "session" | "dealer" | "table" | "motion" | "focus">} parts */
export function listenToGestures({ command, session, dealer, table, motion, focus }) {
  /**
   * While the card is carried: from the pointer to the card's centre.
   * @type {Point | null}
   */
  let offset = null;

  /**
   * On the screen.
   * @param {Point} point
   */
  function pileUnder(point) {
    const scene = session.scene();
    return scene ? pileAt(table.fromScreen(point), table.geometry(), scene) : undefined;
  }

  /**
   * Whether the card is now carried.
   * @param {Press} press
   * @param {boolean} isOnCard Or else it is on the source, whose card comes to the pointer.
   */
  function carry({ from, at, travelled }, isOnCard) {
    if (!offset) {
      if (travelled <= (isOnCard ? DRAG : SLIDE)) return false;
      if (!session.scene()?.position.held) command("reveal");
      // Play may be blocked, as while a deal is on its way.
      if (!session.scene()?.position.held) return false;
      motion.stop();
      const [held, grasped] = [table.seat(), table.fromScreen(from)];
      offset = isOnCard ? { x: held.x - grasped.x, y: held.y - grasped.y } : { x: 0, y: 0 };
    }
    table.carry(table.fromScreen({ x: at.x + offset.x, y: at.y + offset.y }));
    return true;
  }

  /**
   * A drop counts as a tap where it lands.
   * @param {Press} press
   * @param {Point} toCard
   */
  function drop({ from, at, travelled }, toCard) {
    const destination = session.scene()?.position.destination;
    const piles = [pileUnder(at), pileUnder({ x: at.x + toCard.x, y: at.y + toCard.y })];
    const pile = piles.find((each) => each === destination) ?? piles[0];
    const origin = pileUnder(from);
    // Hardly off the pile that it came from, it has been revealed and no more.
    if (origin && travelled <= 2 * SLIDE && (pile === origin || !pile)) return;
    if (pile) command("tap", pile);
    else if (distanceTo(byId("cloth"), at) === 0) command("putBack");
  }

  /**
   * @param {Press} press
   * @param {boolean} isDropped
   */
  function endDrag(press, isDropped) {
    const toCard = offset;
    offset = null;
    if (isDropped && toCard) drop(press, toCard);
    table.carry(null);
  }

  /**
   * @param {PointerEvent} event
   * @param {string} pile
   * @returns {Grip}
   */
  function gripOnPile(event, pile) {
    const scene = session.scene();
    const isDue = pile === scene?.due;
    const canDrag = pile === scene?.position.source && !dealer.isAwaiting();
    return {
      meaning: isDue ? "move" : "other pile",
      repeats: isDue,
      pile: event.pointerType === "mouse" ? undefined : pile,
      isKey: true,
      tap({ at, travelled }) {
        // Sliding off the pile that is due calls the move off. Any other still gets its message.
        const slidOff = travelled > SLIDE && pileUnder(at) !== pile;
        if (!slidOff || !isDue) command("tap", pile);
      },
      drag: canDrag ? (press) => carry(press, false) : undefined,
      endDrag,
    };
  }

  /**
   * @param {PointerEvent} event
   * @returns {Grip}
   */
  function gripOnTable(event) {
    const pile = within(event, "#turned-over") ? undefined : pileUnder(pointOf(event));
    if (pile) return gripOnPile(event, pile);
    if (!within(event, "#held")) {
      return { meaning: "felt", tap: ({ travelled }) => travelled <= SLIDE && command("tap") };
    }
    const drag = (/** @type {Press} */ press) => carry(press, true);
    return { meaning: "card", tap: () => command("putBack"), drag, endDrag };
  }

  /**
   * @param {PointerEvent} event
   * @returns {Grip}
   */
  function gripAt(event) {
    if (within(event, "#cloth")) return gripOnTable(event);
    // A click between the large buttons would count as a press of the box that holds them.
    if (event.target === byId("controls")) return { meaning: "gap", tap() {} };
    const grip = gripOnButton(event);
    if (within(event, ".due")) return { ...grip, meaning: "move", repeats: true };
    if (within(event, "[data-command=undo]")) return { ...grip, meaning: "undo", repeats: true };
    return { ...grip, followsMove: within(event, "#result-actions, #open-details") !== null };
  }

  const { cancelDrag } = listenToPresses(gripAt, focus.toDue);
  // A move that is made by a key, or in another tab, ends a drag.
  session.shown.on(({ before, position }) => {
    if (offset && before.step !== position.step) cancelDrag();
  });
}
