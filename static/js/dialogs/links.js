// The two dialogs that link browsers: one shows a link code, and the other accepts it.

import { byId, hide, setAttributes, setText } from "../common/dom.js";
import { drawQr, isLoopback } from "../common/qr.js";
import { asFailure, ignoreFailure, isInDoubt } from "../platform/api.js";
import { createReport } from "./report.js";

// While a code is shown, the page asks the server this often whether it is still valid.
const WATCH_EVERY_MS = 2000;

/** @param {string} id */
const isOpen = (id) => byId(id).matches("[open]");

/** @param {Needs<"time" | "server" | "sync" | "follower" | "words">} parts */
export function createCodeDialog({ time, server, sync, follower, words }) {
  const report = createReport(byId("code-note"), { words, sync }, () => undefined);
  /** @type {Api.LinkCode | undefined} */
  let shown;

  /**
   * Polls the server, and hides the code once it has been used or replaced, or has expired.
   * @param {Api.LinkCode} code
   */
  async function watch(code) {
    const browsers = server.browsers();
    const expiresAt = time.now() + 1000 * code.expires_in;
    while (time.now() < expiresAt) {
      await time.sleep(WATCH_EVERY_MS);
      /** @type {Api.CodeExpiry | undefined} */
      const valid = await server.ask("GET", "/link-codes").catch(ignoreFailure);
      if (shown !== code || !isOpen("code")) return;
      if (valid && valid.expires_at !== code.expires_at) break;
    }
    hide(byId("code-shown"), true);
    await follower.catchUp();
    setText(byId("code-note"), words.t(server.browsers() > browsers ? "link.done" : "link.lapsed"));
  }

  async function showCode() {
    hide(byId("code-shown"), true);
    await sync.refresh();
    await sync.enqueue(server.becomePlayer);
    const made = await server.makeCode(words.language);
    setText(byId("code-letters"), `${made.code.slice(0, 4)}-${made.code.slice(4)}`);
    drawQr(byId("qr"), made.qr);
    hide(byId("code-loopback"), !isLoopback(made.url));
    hide(byId("code-shown"), false);
    shown = made;
    watch(made);
    return "";
  }

  return () => report(showCode);
}

/**
 * @param {Needs<
 *   | "changes" | "server" | "sync" | "session"
 *   | "follower" | "dialogs" | "words" | "language"
 * >} parts
 */
export function createLinkDialog({
  changes,
  server,
  sync,
  session,
  follower,
  dialogs,
  words,
  language,
}) {
  const { t } = words;
  const field = /** @type {HTMLInputElement} */ (byId("link-text"));
  /** @param {{ code?: string }} given */
  const explain = ({ code }) => (words.has(`link.${code}`) ? t(`link.${code}`) : undefined);
  const report = createReport(byId("link-error"), { words, sync }, explain);
  /**
   * For each code, this browser's player before the code was first sent. If the player has changed
   * since then, the link succeeded.
   * @type {Map<string, unknown>}
   */
  const playerBefore = new Map();

  /**
   * Sends a code. Resolves to whether it linked the browsers, or to undefined if that is unknown.
   * @param {string} code
   */
  async function send(code) {
    if (!playerBefore.has(code)) playerBefore.set(code, changes.receipt().player);
    try {
      /** @type {Api.Linked} */
      const { joined } = await sync.enqueue(() => server.ask("POST", "/links", { code }));
      await follower.catchUp();
      return joined;
    } catch (error) {
      // This attempt or an earlier one may have succeeded, with only its response lost.
      await follower.catchUp();
      if (changes.receipt().player !== playerBefore.get(code)) return true;
      if (asFailure(error).status === 400) setAttributes(field, { "aria-invalid": "true" });
      if (!isInDoubt(asFailure(error))) throw error;
    }
  }

  async function link() {
    const code = field.value;
    if (!code.trim()) return t("link.empty");
    // Upload this browser's games first, so that both browsers know which game was played last.
    await sync.now();
    await sync.enqueue(server.becomePlayer);
    const joined = await send(code);
    if (!joined) return t(joined === false ? "link.own_code" : "data.in_doubt");
    playerBefore.clear();
    // If the player has gone back to the game, show a notice instead of opening a dialog over it.
    if (!isOpen("link")) session.notices.emit("linked");
    else {
      await dialogs.open("data");
      setText(byId("data-note"), t("link.done"));
      language.follow({ linked: true });
    }
    return "";
  }

  byId("link-form").addEventListener("submit", (event) => {
    event.preventDefault();
    report(link);
  });
  field.addEventListener("input", () => field.removeAttribute("aria-invalid"));
  byId("link").addEventListener("close", () => {
    // A second scanned code closes the dialog and opens it again before this event arrives.
    if (!isOpen("link")) field.value = "";
  });
  return () => {
    field.removeAttribute("aria-invalid");
    setText(byId("link-error"), "");
  };
}
