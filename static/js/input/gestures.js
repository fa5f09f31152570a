// The game's press handlers: what a tap or a drag does on the table and on the buttons.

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

// The held card starts to follow a finger that is on it after this many pixels of movement.
const DRAG = 10;

/** @param {Needs<"command" | "session" | "dealer" | "table" | "motion" | "focus">} parts */
export function listenToGestures({ command, session, dealer, table, motion, focus }) {
  /**
   * The offset from the pointer to the card's centre during a drag, or null at other times.
   * @type {Point | null}
   */
  let offset = null;

  /**
   * Returns the rank of the pile at a point, if any.
   * @param {Point} point The point, in screen coordinates.
   */
  function pileUnder(point) {
    const scene = session.scene();
    return scene ? pileAt(table.fromScreen(point), table.geometry(), scene) : undefined;
  }

  /**
   * Moves the held card with the pointer, revealing a card first if none is held. Returns whether
   * the press has become a drag.
   * @param {Press} press
   * @param {boolean} isOnCard Whether the press began on the held card. Otherwise it began on the
   *   source pile, and the card jumps to the pointer.
   */
  function carry({ from, at, travelled }, isOnCard) {
    if (!offset) {
      if (travelled <= (isOnCard ? DRAG : SLIDE)) return false;
      if (!session.scene()?.position.held) command("reveal");
      // The reveal may have been blocked, for example because a deal is loading.
      if (!session.scene()?.position.held) return false;
      motion.stop();
      const [held, grasped] = [table.seat(), table.fromScreen(from)];
      offset = isOnCard ? { x: held.x - grasped.x, y: held.y - grasped.y } : { x: 0, y: 0 };
    }
    table.carry(table.fromScreen({ x: at.x + offset.x, y: at.y + offset.y }));
    return true;
  }

  /**
   * Treats dropping the card as a tap on the pile where it lands.
   * @param {Press} press
   * @param {Point} toCard The offset from the pointer to the card's centre.
   */
  function drop({ from, at, travelled }, toCard) {
    const destination = session.scene()?.position.destination;
    const piles = [pileUnder(at), pileUnder({ x: at.x + toCard.x, y: at.y + toCard.y })];
    const pile = piles.find((each) => each === destination) ?? piles[0];
    const origin = pileUnder(from);
    // A drag that barely leaves its pile only reveals the card.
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
        // Sliding off the pile that is due cancels the move. Any other pile still shows its notice.
        const isOnPile = hasStayed(press) || pileUnder(press.from) === pileUnder(press.at);
        if (isOnPile || !isDue) command("tap", pile);
      },
      drag: canDrag ? (press) => carry(press, false) : undefined,
      endDrag,
    };
  }

  /**
   * Returns the rank of the pile that an event is on, if any. A click is judged by its target,
   * because a screen reader's click may have any coordinates. A touch, or a click that hits no
   * pile, is judged by its position, which allows a near miss.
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
   * Plays the next step when a screen reader activates the toolbar, which has the focus during
   * play. The toolbar also gets a click when a mouse goes down on one of its buttons and comes up
   * on another, and that click is ignored.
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
  // A move made with a key, or in another tab, cancels a drag.
  session.shown.on(({ before, position }) => {
    if (offset && before.step !== position.step) cancelDrag();
  });
}
