// Linking browsers: showing a code, entering one, and unlinking.

/** @import { LinkCode, Player } from "../api" */
/** @import { Parts } from "../main.js" */

import { asFailure, ignoreFailure } from "../platform/api.js";
import { byId, hide, setText } from "../view/dom.js";
import { followLanguage } from "./language.js";
import { drawQr, isLoopback } from "./qr.js";

// While a code is shown, the page looks this often to see whether it has been used.
const WATCH_EVERY_MS = 3000;

/** @param {Parts} parts */
export function createLinks(parts) {
  const { server, rounds, follower, dialogs, clock, words } = parts;
  const { t } = words;
  const field = /** @type {HTMLInputElement} */ (byId("link-text"));
  let stopWatching = () => {};

  /** @returns {Promise<Player | undefined>} */
  const askPlayer = () => server.ask("GET", "/player").catch(ignoreFailure);

  /** Resolves to how many browsers are linked, with this one. */
  async function showCount() {
    const count = (await askPlayer())?.browsers ?? 0;
    setText(byId("linked-count"), count > 1 ? t("link.count", { count }) : "");
    hide(byId("unlinking"), count < 2);
    return count;
  }

  /** @type {(browsers: number, lapsesAt: number) => void} */
  function watch(browsers, lapsesAt) {
    stopWatching = clock.after(WATCH_EVERY_MS, async () => {
      const isUsed = (await showCount()) > browsers;
      if (!byId("code").matches("[open]")) return;
      if (!isUsed && clock.now() < lapsesAt) return watch(browsers, lapsesAt);
      hide(byId("code-shown"), true);
      setText(byId("code-note"), t(isUsed ? "link.done" : "link.lapsed"));
      if (isUsed) follower.catchUp();
    });
  }

  async function showCode() {
    hide(byId("code-shown"), true);
    hide(byId("code-loopback"), !isLoopback());
    setText(byId("code-note"), t("data.working"));
    await rounds.now();
    /** @type {LinkCode | undefined} */
    const made = await rounds.enqueue(() => server.ask("POST", "/link-codes")).catch(ignoreFailure);
    setText(byId("code-note"), made ? "" : t("message.needs_server"));
    if (!made) return;
    setText(byId("code-letters"), `${made.code.slice(0, 4)}-${made.code.slice(4)}`);
    drawQr(byId("qr"), made.qr);
    hide(byId("code-shown"), false);
    const browsers = await showCount();
    stopWatching();
    watch(Math.max(browsers, 1), clock.now() + 1000 * made.expires_in);
  }

  async function link() {
    if (!field.value.trim()) return setText(byId("link-error"), t("link.empty"));
    setText(byId("link-error"), "");
    // This browser's games go first, so that the last one played is known on both.
    await rounds.now();
    try {
      await rounds.enqueue(() => server.ask("POST", "/links", { code: field.value }));
    } catch (error) {
      const cause = `link.${asFailure(error).problem.code}`;
      return setText(byId("link-error"), t(words.has(cause) ? cause : "message.needs_server"));
    }
    field.value = "";
    await follower.catchUp();
    await dialogs.open("data");
    setText(byId("data-note"), t("link.done"));
    followLanguage(parts);
  }

  /** @param {string} which */
  async function unlink(which) {
    await rounds.now();
    const done = await server.ask("DELETE", `/links?which=${which}`).catch(ignoreFailure);
    setText(byId("data-note"), t(done ? "link.undone" : "message.needs_server"));
    await Promise.all([showCount(), rounds.refresh()]);
    byId("show-code").focus();
  }

  byId("code").addEventListener("close", () => stopWatching());
  byId("link-form").addEventListener("submit", (event) => {
    event.preventDefault();
    link();
  });
  for (const which of ["this", "others"])
    byId(`unlink-${which}`).addEventListener("click", () => unlink(which));

  return { showCount, showCode, showForm: () => setText(byId("link-error"), "") };
}
