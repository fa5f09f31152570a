// Makes the browser's Back button close a dialog, by adding one history entry while any is open.

import { within } from "../common/dom.js";

/** @param {HTMLDialogElement[]} dialogs */
export function closeOnBack(dialogs) {
  /**
   * The callbacks that are waiting for the dialog's entry to be removed, or null if it is not being
   * removed.
   * @type {(() => void)[] | null}
   */
  let waiting = null;

  /**
   * Adds or removes the entry according to whether a dialog is open, and resolves when that is
   * done.
   */
  async function match() {
    const isOpen = dialogs.some((dialog) => dialog.open);
    document.documentElement.classList.toggle("has-dialog", isOpen);
    if (!waiting && isOpen && !history.state?.dialog) history.pushState({ dialog: true }, "");
    if (!waiting && !isOpen && history.state?.dialog) {
      waiting = [];
      history.back();
    }
    if (waiting) await new Promise((resume) => waiting?.push(() => resume(null)));
  }

  addEventListener("popstate", () => {
    const wasPressed = waiting === null;
    for (const resume of waiting ?? []) resume();
    waiting = null;
    if (wasPressed) for (const dialog of dialogs) dialog.close();
    match();
  });
  // A link in a dialog replaces the dialog's entry. Otherwise Forward could never get past it.
  addEventListener("click", (event) => {
    const link = within(event, "dialog a")?.getAttribute("href");
    if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    location.replace(link);
  });
  const watcher = new MutationObserver(match);
  for (const dialog of dialogs) watcher.observe(dialog, { attributeFilter: ["open"] });
  // A reload closes the dialog but keeps its history entry, so remove that.
  match();
  return match;
}
