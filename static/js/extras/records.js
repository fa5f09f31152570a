/** @import { Rule } from "../types.js" */

import { byId, setText } from "../dom.js";
import { ruleInPlay } from "../play/dealer.js";
import { refresh, trouble } from "../save/sync.js";
import { language, t } from "../words.js";
import { showComparison } from "./chart.js";
import { clearHistory, showHistory } from "./history.js";
import { recordOf } from "./tally.js";

const choices = [...byId("records-rule").querySelectorAll("input")];

const chosenRule = () => /** @type {Rule} */ (choices.find((input) => input.checked)?.value);

byId("records").addEventListener("opening", async () => {
  for (const input of choices) input.checked = input.value === ruleInPlay();
  showRecord();
  clearHistory();
  const reached = await refresh();
  const note = trouble() === "no_cookies" ? "message.no_cookies" : !reached && "records.last_seen";
  setText(byId("records-note"), note ? t(note) : "");
  showRecord();
  showHistory(chosenRule(), 1);
});

byId("records-rule").addEventListener("change", () => {
  showRecord();
  clearHistory();
  showHistory(chosenRule(), 1);
});

function showRecord() {
  const rule = chosenRule();
  const record = recordOf(rule);
  const figures = {
    finished: record.finished,
    complete: record.complete,
    best: record.best_sorted,
    average: record.average_sorted,
    groups: record.average_groups,
    restarts: record.average_restarts,
  };
  for (const [name, value] of Object.entries(figures)) {
    setText(byId(`records-${name}`), value.toLocaleString(language, { maximumFractionDigits: 1 }));
  }
  byId("records-restarts").parentElement?.toggleAttribute("hidden", rule === "classic");
  byId("records-empty").hidden = record.finished > 0;
  byId("records-figures").hidden = record.finished === 0;
  showComparison(record.comparison);
}
