// Opening and closing the dialogs. What fills them is in dialogs/, which loads after the table.

import { byId, html, within } from "../common/dom.js";
import { importBundle } from "../platform/bundles.js";
import { closeOnBack } from "./back.js";

// Long enough for a screen reader to have found the dialog's live region.
const ANNOUNCE_AFTER_MS = 400;

/**
 * Orca says nothing as a modal dialog opens, unless a text field takes the focus.
 * @param {HTMLDialogElement} dialog
 */
function announceOnOpening(dialog) {
  const region = dialog.appendChild(html("div"));
  region.className = "unseen";
  region.setAttribute("aria-live", "polite");
  const update = () => {
    const isUnsaid = dialog.open && !dialog.querySelector(":is(textarea, [type=text])[autofocus]");
    region.textContent = isUnsaid ? byId(`${dialog.id}-title`).textContent : "";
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
 * @property {Record<string, (() => unknown) | undefined>} fill By id, fills a dialog as it opens.
 * @property {(button: HTMLElement) => unknown} share Does what Share or Copy asks.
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

  /** Resolves to nothing if they cannot be fetched just now. The next call tries again. */
  function load() {
    loading ??= Promise.all([importBundle("dialogs.js"), loadStyles()]).then(
      ([bundle]) => createContents(bundle),
      forget,
    );
    return loading;
  }

  /** Resolves once the history has no entry for them. */
  function close() {
    for (const dialog of all) dialog.close();
    return matchHistory();
  }

  /** For a press that needs them. Resolves to nothing if it is to go no further. */
  async function awaitContents() {
    const before = session.scene()?.game.change;
    const contents = await load();
    // A player who has played on while the dialogs were coming no longer wants this.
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
    // Only the backdrop is the dialog itself. A selection dragged out onto it is no click there.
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
      // Back closes Pause without a key or a click.
      if (dialog.id === "paused" && !dialog.open && session.scene()?.mode === "paused")
        command("begin");
      focus.rescue();
    });
  }

  return { load, open, close };
}
