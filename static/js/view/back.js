// The browser's Back closes a dialog. One entry in the history stands for whichever is open.

import { within } from "../common/dom.js";

/** @param {HTMLDialogElement[]} dialogs */
export function closeOnBack(dialogs) {
  /**
   * While the entry is being removed: those who wait for that.
   * @type {(() => void)[] | null}
   */
  let waiting = null;

  /** Resolves once the history agrees with the screen. */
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
  // A link in a dialog takes the dialog's entry, or Forward could never get past that.
  addEventListener("click", (event) => {
    const link = within(event, "dialog a")?.getAttribute("href");
    if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    location.replace(link);
  });
  const watcher = new MutationObserver(match);
  for (const dialog of dialogs) watcher.observe(dialog, { attributeFilter: ["open"] });
  // A page that is reloaded with a dialog open comes back without it.
  match();
  return match;
}
