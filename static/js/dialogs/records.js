/** @import { Rule } from "../api" */
/** @import { Parts } from "../main.js" */

import { byId, hide, setText } from "../view/dom.js";
import { showChart } from "./chart.js";
import { createHistory } from "./history.js";

/** @param {Parts} parts */
export function createRecords(parts) {
  const { records, rounds, dealer, words } = parts;
  const dialog = /** @type {HTMLDialogElement} */ (byId("records"));
  const choices = [...byId("records-rule").querySelectorAll("input")];
  const history = createHistory(parts);
  const chosenRule = () => /** @type {Rule} */ (choices.find((input) => input.checked)?.value);

  function show() {
    const { headline, finished, comparison } = records.of(chosenRule());
    for (const figure of byId("records-figures").querySelectorAll("dd")) {
      const value = headline[/** @type {keyof typeof headline} */ (figure.dataset.figure)];
      setText(figure, value.toLocaleString(words.language, { maximumFractionDigits: 1 }));
    }
    const count = finished - headline.finished;
    setText(byId("records-apart"), count ? words.t("records.apart", { count }) : "");
    hide(
      /** @type {Element} */ (byId("records-restarts").parentElement),
      chosenRule() === "classic",
    );
    hide(byId("records-empty"), finished);
    hide(byId("records-figures"), !headline.finished);
    showChart(comparison, words);
  }

  /** @param {boolean} reached */
  function showFresh(reached) {
    const note =
      rounds.trouble() === "no_cookies" ? "message.no_cookies" : !reached && "records.last_seen";
    setText(byId("records-note"), note ? words.t(note) : "");
    show();
    history.show(chosenRule());
  }

  byId("records-rule").addEventListener("change", () => {
    show();
    history.clear();
    history.show(chosenRule());
  });
  rounds.ended.on(
    ({ reached, wasFailing }) => reached && wasFailing && dialog.open && showFresh(true),
  );

  return () => {
    for (const input of choices) input.checked = input.value === dealer.ruleInPlay();
    show();
    history.clear();
    rounds.refresh().then(showFresh);
  };
}
