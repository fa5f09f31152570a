// The Records dialog: the player's figures, chart and history for one rule at a time.

import { all, byId, hide, setText } from "../common/dom.js";
import { showChart } from "./chart.js";

/** @param {Needs<"settings" | "records" | "sync" | "session" | "words" | "history">} parts */
export function createRecordsDialog({ settings, records, sync, session, words, history }) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("records"));
  const choices = [...byId("records-rule").querySelectorAll("input")];
  const ruleShown = () => /** @type {Rule} */ (choices.find((input) => input.checked)?.value);

  function show() {
    const { headline, finished = 0, comparison } = records.of(ruleShown());
    for (const figure of all("#records-figures dd")) {
      const name = /** @type {keyof Api.Figures} */ (figure.dataset.figure);
      const value = headline?.[name] ?? 0;
      setText(figure, value.toLocaleString(words.language, { maximumFractionDigits: 1 }));
      const applies = ruleShown() !== "classic" || !name.includes("restarts");
      hide(/** @type {Element} */ (figure.parentElement), !applies);
    }
    const count = finished - (headline?.finished ?? 0);
    setText(byId("records-apart"), count ? words.t("records.apart", { count }) : "");
    hide(byId("records-empty"), finished);
    hide(byId("records-figures"), !headline?.finished);
    showChart(comparison, words);
  }

  /** @param {boolean} reached Whether the sync that has just ended reached the server. */
  function showFresh(reached) {
    let note = "";
    if (sync.trouble() === "no_cookies") note = words.t("message.no_cookies");
    else if (!reached) note = words.t("records.last_seen");
    setText(byId("records-note"), note);
    show();
    history.show(ruleShown());
  }

  byId("records-rule").addEventListener("change", () => {
    show();
    history.clear();
    history.show(ruleShown());
  });
  sync.recovered.on(() => dialog.open && showFresh(true));

  return () => {
    const inPlay = session.scene()?.game.rule ?? settings.now().rule;
    for (const input of choices) input.checked = input.value === inPlay;
    show();
    history.clear();
    sync.refresh().then(showFresh);
  };
}
