// Export, import and erase.

import { byId, html, setAttributes, setText } from "../dom.js";
import { asFailure, Failure, request } from "../save/api.js";
import * as store from "../save/store.js";
import { refresh, syncNow } from "../save/sync.js";
import { hasText, language, t } from "../words.js";
import { rememberLanguage } from "./offline.js";

const FILE_PATIENCE_MS = 120_000;

const picker = /** @type {HTMLInputElement} */ (byId("import-file"));
const limits = { games: Number(picker.dataset.mostGames), bytes: Number(picker.dataset.largest) };

const note = (/** @type {string} */ text) => setText(byId("data-note"), text);

/**
 * Each of the three first brings the server up to date, and says why if it then fails.
 * @param {() => Promise<void>} work
 */
async function withServer(work) {
  try {
    if (!(await syncNow())) throw new Failure(0);
    await work();
  } catch (error) {
    note(explain(asFailure(error).problem));
  }
}

/** @param {{ code?: string, field?: string }} problem */
function explain({ code, field }) {
  const index = field?.match(/^games\.(\d+)/)?.[1];
  if (index) return t("data.file_damaged_at", { number: Number(index) + 1 });
  if (!hasText(`data.${code}`)) return t("message.needs_server");
  const most = { games: limits.games.toLocaleString(language), megabytes: limits.bytes / 2 ** 20 };
  return t(`data.${code}`, most);
}

/** @param {boolean} asking */
function askToErase(asking) {
  byId("data-choices").inert = asking;
  byId("erase-question").inert = !asking;
  byId(asking ? "erase-no" : "erase").focus();
  note("");
}

byId("data").addEventListener("opening", () => askToErase(false));

byId("export").addEventListener("click", () =>
  withServer(async () => {
    const content = await request("GET", "/export", { patienceMs: FILE_PATIENCE_MS });
    const file = new Blob([JSON.stringify(content, null, 1)], { type: "application/json" });
    const link = html("a");
    // Swedish writes the local date as year-month-day.
    const download = `clock-patience-${new Date().toLocaleDateString("sv")}.json`;
    setAttributes(link, { href: URL.createObjectURL(file), download });
    link.click();
    note(t("data.exported", { games: content.games.length }));
  }),
);

byId("import").addEventListener("click", () => picker.click());

picker.addEventListener("change", async () => {
  const file = picker.files?.[0];
  if (!file) return;
  note(t("data.importing"));
  await withServer(async () => {
    if (file.size > limits.bytes) throw new Failure(413, { code: "too_large" });
    const counts = await request("POST", "/import", { body: file, patienceMs: FILE_PATIENCE_MS });
    await refresh();
    note(t("data.imported", counts));
  });
  // So that choosing the same file again is a change.
  picker.value = "";
});

byId("erase").addEventListener("click", () => askToErase(true));
byId("erase-no").addEventListener("click", () => askToErase(false));
byId("erase-yes").addEventListener("click", () =>
  withServer(async () => {
    await request("DELETE", "/player");
    store.erase();
    await rememberLanguage();
    location.reload();
  }),
);
