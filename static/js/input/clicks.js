// Clicks on buttons, and a screen reader's on the table.
// Each acts on its own target, wherever it claims to have been.

/** @import { Name } from "../game/commands.js" */

import { within } from "../common/dom.js";
import { HOURS } from "../common/ranks.js";

/** @type {(event: MouseEvent) => [Name?, string?]} */
function commandFor(event) {
  const pile = within(event, "[data-pile]")?.dataset.pile;
  const hour = within(event, "[data-hour]")?.dataset.hour;
  if (pile || hour) return ["tap", pile ?? HOURS[Number(hour) - 1]];
  if (within(event, "#held")) return ["putBack"];
  // The box of the large buttons has the focus during play.
  if (/** @type {Element} */ (event.target).id === "controls") return ["advance"];
  return [/** @type {Name | undefined} */ (within(event, "button")?.dataset.command)];
}

/** @param {Needs<"command" | "focus">} parts */
export function listenToClicks({ command, focus }) {
  addEventListener("click", (event) => {
    const button = within(event, "button");
    const byPointer = event.detail > 0;
    const [name, pile] = commandFor(event);
    if (button && byPointer) focus.noteClick(button);
    // A click on nothing has taken the focus off the play.
    if (!name) return within(event, "button, a") || focus.toDue();
    if (name !== "begin") button?.closest("dialog")?.close();
    command(name, pile);
    if (byPointer) focus.toDue();
  });
}
