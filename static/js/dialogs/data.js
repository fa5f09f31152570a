// Export, import and erase.

/** @import { ExportFile, Imported, ProblemDocument } from "../api" */
/** @import { Parts } from "../main.js" */

import { asFailure, failure } from "../platform/api.js";
import { rememberLanguage } from "../platform/offline.js";
import { byId, html, setAttributes, setText } from "../view/dom.js";
import { isoDate } from "./calendar.js";
import { confirm } from "./confirm.js";
import { followLanguage } from "./language.js";

const FILE_TIMEOUT = { timeoutMs: 180_000 };

/** @type {(content: ExportFile, name: string) => void} */
function download(content, name) {
  const file = new Blob([JSON.stringify(content, null, 1)], { type: "application/json" });
  const link = html("a");
  setAttributes(link, { href: URL.createObjectURL(file), download: `${name}.json` });
  link.click();
}

/** @param {Parts} parts */
export function createDataDialog(parts) {
  const { server, rounds, follower, session, settings, words } = parts;
  const { t } = words;
  const picker = /** @type {HTMLInputElement} */ (byId("import-file"));
  const limits = { games: Number(picker.dataset.maxGames), bytes: Number(picker.dataset.maxBytes) };
  const note = (/** @type {string} */ text) => setText(byId("data-note"), text);

  /** @param {Partial<ProblemDocument>} problem */
  function explain({ code, field }) {
    const index = field?.match(/^games\.(\d+)/)?.[1];
    if (index) return t("data.file_damaged_at", { number: Number(index) + 1 });
    const most = {
      games: limits.games,
      megabytes: limits.bytes / 2 ** 20,
    };
    if (words.has(`data.${code}`)) return t(`data.${code}`, most);
    rounds.refresh();
    return t("message.needs_server");
  }

  /** @param {() => Promise<string>} work Resolves to what it has done. */
  async function report(work) {
    note(t("data.working"));
    note(await work().catch((error) => explain(asFailure(error).problem)));
  }

  async function exportFile() {
    const isWhole = await rounds.now();
    /** @type {ExportFile} */
    const content = await server.ask("GET", "/export", undefined, FILE_TIMEOUT);
    // More deals than an import takes go in several files.
    const files = Math.max(1, Math.ceil(content.games.length / limits.games));
    for (let part = 0; part < files; part++) {
      const games = content.games.slice(part * limits.games, (part + 1) * limits.games);
      const name = `clock-patience-${isoDate(new Date())}`;
      download({ ...content, games }, files > 1 ? `${name}-${part + 1}` : name);
    }
    return words.sentences(
      t("data.exported", { count: content.games.length }),
      !isWhole && t("data.incomplete"),
    );
  }

  /** @param {File} file */
  async function importFile(file) {
    if (file.size > limits.bytes) throw failure(413, { code: "too_large" });
    await rounds.now();
    const { language } = settings.now();
    /** @type {Imported} */
    const {
      added,
      updated,
      settings: taken,
    } = await rounds.enqueue(() => server.ask("POST", "/import?keep=moves", file, FILE_TIMEOUT));
    await follower.catchUp();
    if (settings.now().language !== language) followLanguage(parts);
    const { rule, deal } = session.scene()?.game ?? {};
    if (rule) await server.lookUp({ rule, deal }).catch(asFailure);
    const changes = words.sentences(
      added && t("data.added", { count: added }),
      updated && t("data.updated", { count: updated }),
      taken && t("data.settings"),
    );
    return changes || t("data.nothing_new");
  }

  async function erase() {
    const question = words.sentences(
      t("data.erase_question"),
      !byId("unlinking").hidden && t("link.erase"),
    );
    if (!(await confirm(question, t("data.erase_yes"), t("data.erase_no")))) return "";
    await server.erase();
    await rememberLanguage(null);
    location.reload();
    return "";
  }

  byId("export").addEventListener("click", () => report(exportFile));
  byId("import").addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (file) await report(() => importFile(file));
    // So that choosing the same file again is a change.
    picker.value = "";
  });
  byId("erase").addEventListener("click", () => report(erase));

  return () => note("");
}
