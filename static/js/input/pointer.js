// Clicks and taps on the buttons and the table, and dragging the held card.

/** @import { Command } from "../play/commands.js" */

import { byId, within } from "../dom.js";
import { focusDue, noteClick } from "../screen/focus.js";
import { dragHeld, droppedOn, releaseHeld } from "../table/held.js";

// A finger that wanders less than this, in pixels, is tapping.
const DRAG_FROM = 8;

/** @param {(name: Command, pile?: string) => void} command */
export function listenToPointer(command) {
  const table = byId("table");
  /** @type {PointerEvent | null} */
  let grip = null;
  let dragged = false;
  let pressedPile = false;

  addEventListener("click", (event) => {
    const button = within(event, "button");
    // A click made by Space or Enter has no detail.
    const byPointer = event.detail > 0;
    if (button && byPointer) noteClick(button);
    const name = /** @type {Command | undefined} */ (button?.dataset.command);
    if (!name) return;
    command(name);
    if (byPointer && name !== "pause") focusDue();
  });

  table.addEventListener("click", (event) => {
    if (dragged) return;
    const pile = within(event, "[data-pile]")?.dataset.pile;
    // A press that began on a pile and ended off it is no tap on the empty table.
    if (pile) command("tap", pile);
    else if (!pressedPile) command("putBack");
    focusDue();
  });

  table.addEventListener("pointerdown", (event) => {
    dragged = false;
    pressedPile = within(event, "[data-pile]") !== null;
    if (event.isPrimary && event.button === 0 && within(event, "#held")) grip = event;
  });

  // For browsers that do not know `touch-action: pinch-zoom`, and would scroll the page instead.
  const holdStill = (/** @type {TouchEvent} */ event) => {
    if (event.touches.length === 1 && event.cancelable) event.preventDefault();
  };
  byId("held").addEventListener("touchmove", holdStill, { passive: false });

  addEventListener("pointermove", (event) => {
    if (event.pointerId !== grip?.pointerId) return;
    const by = { x: event.clientX - grip.clientX, y: event.clientY - grip.clientY };
    dragged ||= Math.hypot(by.x, by.y) > DRAG_FROM;
    if (dragged) dragHeld(by);
  });

  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    addEventListener(type, (event) => {
      if (event.pointerId !== grip?.pointerId) return;
      grip = null;
      if (!dragged) return;
      const pile = type === "pointerup" && table.dataset.held ? droppedOn(event) : undefined;
      if (pile) command("tap", pile);
      releaseHeld();
      focusDue();
    });
  }
}
