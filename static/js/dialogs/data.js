// The Your data dialog: the number of linked browsers, unlinking, export, import and erase.

/** @import { Outcome } from "./language.js" */

import { byId, hide, html, setAttributes, setText } from "../common/dom.js";
import { isoDate } from "../game/days.js";
import { asFailure, failure, ignoreFailure, isInDoubt } from "../platform/api.js";
import { rememberLanguage } from "../platform/offline.js";
import { confirm } from "./confirm.js";
import { createReport } from "./report.js";

const FILE_TIMEOUT = { timeoutMs: 180_000 };

/** @type {(content: Api.ExportFile, name: string) => void} */
function download(content, name) {
  const file = new Blob([JSON.stringify(content, null, 1)], { type: "application/json" });
  const link = html("a");
  setAttributes(link, { href: URL.createObjectURL(file), download: `${name}.json` });
  link.click();
}

/**
 * A `catch` handler that ignores a failure if the request may still have succeeded, as after a
 * timeout. It rethrows a definite refusal.
 * @param {unknown} error
 */
function unlessRefused(error) {
  if (!isInDoubt(asFailure(error))) throw error;
}

/**
 * @param {Needs<
 *   | "tabStore" | "settings" | "server" | "sync"
 *   | "session" | "follower" | "words" | "language"
 * >} parts
 */
export function createDataDialog({
  tabStore,
  settings,
  server,
  sync,
  session,
  follower,
  words,
  language,
}) {
  const { t } = words;
  const picker = /** @type {HTMLInputElement} */ (byId("import-file"));
  const maxGames = Number(picker.dataset.maxGames);
  const maxBytes = Number(picker.dataset.maxBytes);
  const report = createReport(byId("data-note"), { words, sync }, ({ code, field }) => {
    const index = field?.match(/^games\.(\d+)/)?.[1];
    if (index) return t("data.file_damaged_at", { number: Number(index) + 1 });
    const limits = { games: maxGames, megabytes: maxBytes / 2 ** 20 };
    return words.has(`data.${code}`) ? t(`data.${code}`, limits) : undefined;
  });

  /** Whether the server has reported the number of linked browsers since the dialog opened. */
  let isCountKnown = false;

  function showCount() {
    const count = server.browsers();
    setText(byId("linked-count"), count > 1 ? t("link.count", { count }) : "");
    hide(byId("unlinking"), count < 2);
  }
  server.playerFetched.on(showCount);

  /**
   * Asks the server whether this browser is linked. Resolves to undefined if there is no answer.
   */
  const isLinked = () => server.fetchPlayer().then(() => server.browsers() > 1, ignoreFailure);

  /** @param {string} which */
  async function unlink(which) {
    await sync.now();
    const done = await server.ask("DELETE", `/links?which=${which}`).catch(unlessRefused);
    const stillLinked = await isLinked();
    byId("show-code").focus();
    if (done || stillLinked === false) return t("link.undone");
    return t(stillLinked ? "link.not_undone" : "data.in_doubt");
  }

  async function exportFile() {
    const isSynced = await sync.now();
    /** @type {Api.ExportFile} */
    const content = await server.ask("GET", "/export", undefined, FILE_TIMEOUT);
    // An export with more deals than one import accepts is split into several files.
    const files = Math.max(1, Math.ceil(content.games.length / maxGames));
    for (let index = 0; index < files; index++) {
      const games = content.games.slice(index * maxGames, (index + 1) * maxGames);
      const name = `clock-patience-${isoDate(new Date())}`;
      download({ ...content, games }, files > 1 ? `${name}-${index + 1}` : name);
    }
    const exported = t("data.exported", { count: content.games.length });
    return words.sentences(exported, !isSynced && t("data.incomplete"));
  }

  /** @param {File} file */
  async function importFile(file) {
    if (file.size > maxBytes) throw failure(413, { code: "too_large" });
    await sync.now();
    await sync.enqueue(server.becomePlayer);
    const languageBefore = settings.now().language;
    const send = () => server.ask("POST", "/import", file, FILE_TIMEOUT);
    /** @type {Api.Imported | undefined} */
    const imported = await sync.enqueue(send).catch(unlessRefused);
    await follower.catchUp();
    // Switching language loads another page, so skip it if the player has gone back to the game.
    const isStillHere = byId("data").matches("[open]");
    if (isStillHere && settings.now().language !== languageBefore) language.follow({ imported });
    const { rule, deal } = session.scene()?.game ?? {};
    if (rule) await server.lookUp({ rule, deal }).catch(ignoreFailure);
    return describeImport(imported);
  }

  /**
   * @param {Api.Imported | undefined} imported The server's summary of the import, or undefined if
   *   it did not answer.
   */
  function describeImport(imported) {
    if (!imported) return t("data.in_doubt");
    const changes = words.sentences(
      imported.added && t("data.added", { count: imported.added }),
      imported.updated && t("data.updated", { count: imported.updated }),
      imported.settings && t("data.settings"),
    );
    return changes || t("data.nothing_new");
  }

  /** @param {Outcome} outcome */
  function describeOutcome({ linked, imported }) {
    return linked ? t("link.done") : describeImport(imported);
  }

  async function erase() {
    await server.erase();
    tabStore.write("erased", "here");
    await rememberLanguage(null);
    location.reload();
    return "";
  }

  /** Asks at once, without waiting to learn from the server whether other browsers are linked. */
  async function askToErase() {
    const mayBeLinked = server.mayBeLinked() || !isCountKnown;
    const warning = mayBeLinked && t(server.browsers() > 1 ? "link.erase" : "link.erase_any");
    const question = words.sentences(t("data.erase_question"), warning);
    if (await confirm(question, t("data.erase_yes"), t("data.erase_no"))) report(erase);
  }

  /** @param {string} which */
  async function askToUnlink(which) {
    const question = t(`link.ask_${which}`);
    if (await confirm(question, t("link.yes"), t("link.no"))) report(() => unlink(which));
  }

  for (const which of ["this", "others"])
    byId(`unlink-${which}`).addEventListener("click", () => askToUnlink(which));
  byId("export").addEventListener("click", () => report(exportFile));
  byId("erase").addEventListener("click", askToErase);
  byId("import").addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (file) await report(() => importFile(file));
    // Clear the picker, so that choosing the same file again fires another change event.
    picker.value = "";
  });

  return async () => {
    const outcome = tabStore.read("outcome");
    tabStore.remove("outcome");
    setText(byId("data-note"), outcome ? describeOutcome(outcome) : "");
    showCount();
    isCountKnown = false;
    isCountKnown = (await isLinked()) !== undefined;
  };
}
