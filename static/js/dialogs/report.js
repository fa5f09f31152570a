import { setText } from "../common/dom.js";
import { asFailure } from "../platform/api.js";

/**
 * Runs what a dialog's buttons ask of the server, one at a time, and says how each went.
 * @param {HTMLElement} note
 * @param {Needs<"words" | "sync">} parts
 * @param {(problem: Partial<Api.ProblemDocument>) => string | undefined} explain
 * @returns {(work: () => Promise<string>) => Promise<void>} The work resolves to what it has done.
 */
export function createReport(note, { words, sync }, explain) {
  let isBusy = false;

  /** @param {unknown} error */
  function whyNot(error) {
    const cause = explain(asFailure(error).problem);
    if (!cause) sync.refresh();
    return cause ?? words.t("message.needs_server");
  }

  return async (work) => {
    if (isBusy) return;
    isBusy = true;
    setText(note, words.t("data.working"));
    setText(note, await work().catch(whyNot));
    isBusy = false;
  };
}
