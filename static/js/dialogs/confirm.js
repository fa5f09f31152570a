import { byId, setText } from "../common/dom.js";

/**
 * Asks before something that cannot be taken back. To close the question is to say no.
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
