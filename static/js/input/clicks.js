// Turns a click on a button into the command that its `data-command` names.

/** @import { Name } from "../game/commands.js" */

import { within } from "../common/dom.js";

/** @param {Needs<"command" | "focus">} parts */
export function listenToClicks({ command, focus }) {
  addEventListener("click", (event) => {
    const button = within(event, "button");
    const name = /** @type {Name | undefined} */ (button?.dataset.command);
    // A click on the table or on plain text has taken the focus away, so it is put back.
    if (!name) return within(event, "button, a") || focus.toDue();
    if (name !== "begin") button?.closest("dialog")?.close();
    command(name);
    const byPointer = event.detail > 0;
    if (byPointer) focus.toDue();
  });
}
