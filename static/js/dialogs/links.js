// Linking browsers: showing a code, and entering one.

import { asFailure, ignoreFailure, isInDoubt } from "../platform/api.js";
import { byId, hide, setText } from "../view/dom.js";
import { followLanguage } from "./language.js";
import { drawQr, isLoopback } from "./qr.js";
import { createReport } from "./report.js";

// While a code is shown, the page asks this often whether it is still good.
const WATCH_EVERY_MS = 2000;

const isOpen = (/** @type {string} */ id) => byId(id).matches("[open]");

/** @param {Parts} parts */
export function createCodeDialog(parts) {
  const { server, rounds, follower, clock, words } = parts;
  const report = createReport(byId("code-note"), parts, () => undefined);
  /** @type {Api.LinkCode | undefined} */
  let shown;

  /** @param {Api.LinkCode} code Takes it off the screen once it is used, replaced or lapsed. */
  async function watch(code) {
    const [browsers, lapsesAt] = [server.browsers(), clock.now() + 1000 * code.expires_in];
    while (clock.now() < lapsesAt) {
      await clock.sleep(WATCH_EVERY_MS);
      /** @type {Api.CodeExpiry | undefined} */
      const good = await server.ask("GET", "/link-codes").catch(ignoreFailure);
      if (shown !== code || !isOpen("code")) return;
      if (good && good.expires_at !== code.expires_at) break;
    }
    hide(byId("code-shown"), true);
    await follower.catchUp();
    setText(byId("code-note"), words.t(server.browsers() > browsers ? "link.done" : "link.lapsed"));
  }

  async function showCode() {
    hide(byId("code-shown"), true);
    await rounds.refresh();
    await rounds.enqueue(server.becomePlayer);
    /** @type {Api.LinkCode} */
    const made = await server.ask("POST", `/link-codes?language=${words.language}`);
    setText(byId("code-letters"), `${made.code.slice(0, 4)}-${made.code.slice(4)}`);
    drawQr(byId("qr"), made.qr);
    hide(byId("code-loopback"), !isLoopback(made.url));
    hide(byId("code-shown"), false);
    shown = made;
    watch(made);
    return "";
  }

  // The code may yet be used, and the polling for linked play must then begin.
  byId("code").addEventListener("close", () => rounds.refresh());
  return () => report(showCode);
}

/** @param {Parts} parts */
export function createLinkDialog(parts) {
  const { changes, server, rounds, follower, session, dialogs, words } = parts;
  const { t } = words;
  const field = /** @type {HTMLInputElement} */ (byId("link-text"));
  const explain = (/** @type {{ code?: string }} */ { code }) =>
    words.has(`link.${code}`) ? t(`link.${code}`) : undefined;
  const report = createReport(byId("link-error"), parts, explain);
  /** @type {Map<string, unknown>} Who this browser was, when it first sent each code. */
  const playerBefore = new Map();

  /** @param {string} code Resolves to whether it has linked, or to undefined if nobody knows. */
  async function send(code) {
    if (!playerBefore.has(code)) playerBefore.set(code, changes.receipt().player);
    try {
      /** @type {Api.Linked} */
      const { joined } = await rounds.enqueue(() => server.ask("POST", "/links", { code }));
      await follower.catchUp();
      return joined;
    } catch (error) {
      // It may have worked and lost its reply, now or at an earlier try.
      await follower.catchUp();
      if (changes.receipt().player !== playerBefore.get(code)) return true;
      if (!isInDoubt(asFailure(error))) throw error;
    }
  }

  async function link() {
    if (!field.value.trim()) return t("link.empty");
    // This browser's games go first, so that the last one played is known on both.
    await rounds.now();
    await rounds.enqueue(server.becomePlayer);
    const joined = await send(field.value);
    if (!joined) return t(joined === false ? "link.own_code" : "data.in_doubt");
    field.value = "";
    playerBefore.clear();
    // A player who has gone back to the table is not to be pulled away from it.
    if (!isOpen("link")) session.news.emit("linked");
    else {
      await dialogs.open("data");
      setText(byId("data-note"), t("link.done"));
      followLanguage(parts);
    }
    return "";
  }

  byId("link-form").addEventListener("submit", (event) => {
    event.preventDefault();
    report(link);
  });
  return () => setText(byId("link-error"), "");
}
