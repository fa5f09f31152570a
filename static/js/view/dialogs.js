// Opens and closes the dialogs. The code that fills them is in the dialogs bundle, which loads
// later.

import { byId, html, within } from "../common/dom.js";
import { importBundle } from "../platform/bundles.js";
import { closeOnBack } from "./back.js";

// Long enough for a screen reader to have found the dialog's live region.
const ANNOUNCE_AFTER_MS = 400;

/**
 * Announces a dialog's title through a live region. The Orca screen reader says nothing when a
 * modal dialog opens, unless a text field takes the focus.
 * @param {HTMLDialogElement} dialog
 */
function announceOnOpening(dialog) {
  const region = dialog.appendChild(html("div"));
  region.className = "unseen";
  region.setAttribute("aria-live", "polite");
  const update = () => {
    const needsAnnouncing =
      dialog.open && !dialog.querySelector(":is(textarea, [type=text])[autofocus]");
    region.textContent = needsAnnouncing ? byId(`${dialog.id}-title`).textContent : "";
  };
  const watcher = new MutationObserver(() =>
    setTimeout(update, dialog.open ? ANNOUNCE_AFTER_MS : 0),
  );
  watcher.observe(dialog, { attributeFilter: ["open"] });
}

function loadStyles() {
  const href = new URL("dialog-contents.css", import.meta.url);
  const link = Object.assign(html("link"), { rel: "stylesheet", href });
  return new Promise((onload, onerror) =>
    document.head.append(Object.assign(link, { onload, onerror })),
  );
}

/**
 * @typedef {object} Contents
 * @property {Record<string, (() => unknown) | undefined>} fill For each dialog's id, the function
 *   that fills the dialog when it opens.
 * @property {(button: HTMLElement) => unknown} share Handles a click on a Share or Copy button.
 */

/**
 * @param {Needs<"session" | "command" | "focus">} parts
 * @param {(bundle: typeof import("../dialogs/index.js")) => Contents} createContents
 */
export function createDialogs({ session, command, focus }, createContents) {
  const all = [...document.querySelectorAll("dialog")];
  /** @type {Promise<Contents | void> | null} */
  let loading = null;
  let hasFailed = false;
  const matchHistory = closeOnBack(all);
  /** @type {EventTarget | null} */
  let pressed = null;

  function forget() {
    hasFailed = true;
    loading = null;
  }

  /**
   * Loads the dialogs bundle. Resolves to undefined if that fails, and the next call tries again.
   */
  function load() {
    loading ??= Promise.all([importBundle("dialogs.js"), loadStyles()]).then(
      ([bundle]) => createContents(bundle),
      forget,
    );
    return loading;
  }

  /** Closes every dialog, and resolves once their history entry has been removed. */
  function close() {
    for (const dialog of all) dialog.close();
    return matchHistory();
  }

  /** Loads the bundle for a press. Resolves to undefined if the press should be dropped. */
  async function awaitContents() {
    const before = session.scene()?.game.change;
    const contents = await load();
    // A player who has made a move while the bundle was loading no longer wants the dialog.
    if (before !== session.scene()?.game.change) return;
    if (!contents) return session.notices.emit("needs_server");
    if (hasFailed) session.amend();
    hasFailed = false;
    return contents;
  }

  /** @param {string} id */
  async function open(id) {
    const contents = await awaitContents();
    if (!contents) return;
    const dialog = /** @type {HTMLDialogElement} */ (byId(id));
    // Closing the menu first makes its button the place that the focus returns to.
    for (const other of all) other.close();
    contents.fill[id]?.();
    dialog.showModal();
    dialog.scrollTop = 0;
  }

  addEventListener("pointerdown", ({ target }) => {
    pressed = target;
  });
  addEventListener("click", (event) => {
    const id = within(event, "[data-opens]")?.dataset.opens;
    // A click on the backdrop has the dialog as its target. So does a text selection that is
    // dragged out of the dialog, which is why the press must have begun on the backdrop too.
    const { target } = event;
    if (id) open(id);
    else if (target === pressed && target instanceof HTMLDialogElement && target.id !== "paused") {
      target.close();
    }
  });
  addEventListener("click", async (event) => {
    const button = within(event, "[data-shares], [data-copies]");
    const contents = button && (await awaitContents());
    if (contents) contents.share(button);
  });
  for (const dialog of all) {
    announceOnOpening(dialog);
    dialog.addEventListener("close", () => {
      // The browser's Back button closes Pause without a command, so resume the game here.
      if (dialog.id === "paused" && !dialog.open && session.scene()?.mode === "paused")
        command("begin");
      focus.rescue();
    });
  }

  return { load, open, close };
}
