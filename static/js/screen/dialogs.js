// Opening and closing the dialogs. What fills them is in extras/, which loads after the table.

import { byId, within } from "../dom.js";
import { command } from "../play/commands.js";
import { scene } from "../play/session.js";
import { t } from "../words.js";
import { dialogs, rescueFocus } from "./focus.js";
import { tell } from "./message.js";

/** @type {Promise<unknown> | undefined} */
let extras;

/** Resolves to null if the network has gone before they could be fetched. */
export function loadExtras() {
  extras ??= import("../extras/index.js").catch(() => null);
  return extras;
}

export function closeDialogs() {
  for (const dialog of dialogs) dialog.close();
}

/**
 * Its module hears "opening" first, and fills it.
 * @param {string} id
 */
export async function openDialog(id) {
  if (!(await loadExtras())) return tell(t("message.needs_server"));
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  // Closing the menu first makes its button the place that the focus returns to.
  closeDialogs();
  dialog.dispatchEvent(new Event("opening"));
  dialog.showModal();
  dialog.scrollTop = 0;
}

export function listenToDialogs() {
  /** @type {EventTarget | null} */
  let pressed = null;
  addEventListener("pointerdown", (event) => {
    pressed = event.target;
  });

  addEventListener("click", (event) => {
    const id = within(event, "[data-opens]")?.dataset.opens;
    // Only the backdrop is the dialog itself. A selection dragged out onto it is no click there.
    const { target } = event;
    if (id) openDialog(id);
    else if (target === pressed && target instanceof HTMLDialogElement && target.id !== "paused") {
      target.close();
    }
  });

  for (const dialog of dialogs) {
    dialog.addEventListener("close", () => {
      // A phone's Back gesture closes Pause without a key or a click.
      if (dialog.id === "paused" && !dialog.open && scene?.mode === "paused") command("begin");
      rescueFocus();
    });
  }
}
