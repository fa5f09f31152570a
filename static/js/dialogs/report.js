import { setText } from "../common/dom.js";
import { asFailure } from "../platform/api.js";

/**
 * Returns a function that runs a dialog's server operations, one at a time, and shows the outcome
 * of each. An operation that is requested while another is running is ignored.
 * @param {HTMLElement} note The element that shows the outcome.
 * @param {Needs<"words" | "sync">} parts
 * @param {(problem: Partial<Api.ProblemDocument>) => string | undefined} explain Returns the
 *   message for an error from the server, or undefined if it has none.
 * @returns {(work: () => Promise<string>) => Promise<void>} The runner. Its `work` resolves to the
 *   message to show.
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
