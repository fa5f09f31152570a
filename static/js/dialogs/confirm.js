import { byId, setText } from "../common/dom.js";

/**
 * Asks the player to confirm an action that cannot be undone. Closing the dialog counts as no.
 * @type {(question: string, yes: string, no: string) => Promise<boolean>}
 */
export function confirm(question, yes, no) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("confirm"));
  setText(byId("confirm-title"), question);
  setText(byId("confirm-yes"), yes);
  setText(byId("confirm-no"), no);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((answer) => (dialog.onclose = () => answer(dialog.returnValue === "yes")));
}
