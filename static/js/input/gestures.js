// What a press does on the table, and which of the game's buttons mean the same.

/** @import { Handler, Press } from "../common/presses.js" */

import { SLIDE } from "../common/accidents.js";
import { byId, distanceTo, within } from "../common/dom.js";
import {
  buttonHandler,
  hasStayed,
  isTouchDown,
  listenToPresses,
  pointOf,
  preventFlings,
} from "../common/presses.js";
import { HOURS } from "../common/ranks.js";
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
   * @param {MouseEvent} event
   * @param {string} pile
   * @returns {Handler}
   */
  function pileHandler(event, pile) {
    const scene = session.scene();
    const isDue = pile === scene?.due;
    const canDrag = pile === scene?.position.source && !dealer.isAwaiting();
    return {
      meaning: isDue ? "move" : "other pile",
      repeats: isDue,
      pile: isTouchDown(event) ? pile : undefined,
      tap(press) {
        // Sliding off the pile that is due calls the move off. Any other still gets its message.
        const isOnPile = hasStayed(press) || pileUnder(press.from) === pileUnder(press.at);
        if (isOnPile || !isDue) command("tap", pile);
      },
      drag: canDrag ? (press) => carry(press, false) : undefined,
      endDrag,
    };
  }

  /**
   * A click counts on its target, because a screen reader's click may claim to be anywhere.
   * A finger, or a click that hits nothing, counts on the pile that it is on or just misses.
   * @param {MouseEvent} event
   */
  function pilePressed(event) {
    const target = event.type === "click" && within(event, "[data-pile], [data-hour], #held");
    if (target) return target.dataset.pile ?? HOURS[Number(target.dataset.hour) - 1];
    return within(event, "#turned-over") ? undefined : pileUnder(pointOf(event));
  }

  /**
   * @param {MouseEvent} event
   * @returns {Handler}
   */
  function tableHandler(event) {
    const pile = pilePressed(event);
    if (pile) return pileHandler(event, pile);
    if (!within(event, "#held")) {
      return { meaning: "felt", tap: (press) => hasStayed(press) && command("tap") };
    }
    const drag = (/** @type {Press} */ press) => carry(press, true);
    return { meaning: "card", tap: () => command("putBack"), drag, endDrag };
  }

  /**
   * The toolbar has the focus during play, so a screen reader activates it to play on. A mouse that
   * goes down on one of its buttons and comes up on another clicks it too, and that does nothing.
   * @param {Press} press
   */
  function activateToolbar({ start }) {
    if (start.target === byId("controls")) command("advance");
  }

  /**
   * @param {MouseEvent} event
   * @returns {Handler}
   */
  function handlerAt(event) {
    if (within(event, "#cloth")) return tableHandler(event);
    const move = { meaning: "move", repeats: true };
    if (event.target === byId("controls")) return { ...move, tap: activateToolbar };
    const handler = { ...buttonHandler(event), overlaps: within(event, ".large") !== null };
    if (within(event, ".due")) return { ...handler, ...move };
    if (within(event, "[data-command=undo]")) return { ...handler, meaning: "undo", repeats: true };
    return { ...handler, followsMove: within(event, "#result-actions, #open-details") !== null };
  }

  preventFlings("[data-large], .pile, .numeral, #held");
  const { cancelDrag } = listenToPresses(handlerAt, focus.toDue);
  // A move that is made by a key, or in another tab, ends a drag.
  session.shown.on(({ before, position }) => {
    if (offset && before.step !== position.step) cancelDrag();
  });
}
