// Choose a deal. The server reads what is typed, and this puts its refusals into words.

import { isoDate } from "../game/days.js";
import { asFailure, request } from "../platform/api.js";
import { nameOf } from "../sync/games.js";
import { byId, setAttributes, setText } from "../view/dom.js";

const MAX_CARDS_NAMED = 6;
// Safari ends a composition before the Enter that confirms it, which then has only this to show.
const COMPOSING = 229;

/** @param {Parts} parts */
export function createChooseDealDialog({ dealer, dialogs, focus, rounds, words }) {
  const { t } = words;
  const field = /** @type {HTMLTextAreaElement} */ (byId("open-text"));
  const reverse = /** @type {HTMLInputElement} */ (byId("open-reverse"));
  /** @type {object | null} The attempt that is still wanted. */
  let attempt = null;

  function say(error = "", note = "") {
    setText(byId("open-error"), error);
    setText(byId("open-note"), note);
    setAttributes(field, { "aria-invalid": error ? "true" : null });
  }

  /** @param {string[]} cards */
  function nameCards(cards) {
    const named = cards.slice(0, MAX_CARDS_NAMED).map(words.card).join(t("table.comma"));
    const count = cards.length - MAX_CARDS_NAMED;
    return count > 0 ? t("bad_deal.more", { cards: named, count }) : named;
  }

  /** @param {Partial<Api.ProblemDocument>} problem */
  function explain({ code, unreadable, position, repeated, missing }) {
    const cause = `bad_deal.${code === "too_large" ? "deal_too_long" : code}`;
    if (words.has(cause)) return t(cause, { text: unreadable?.[0] ?? "", position: position ?? 1 });
    const cards = words.sentences(
      repeated && t("bad_deal.repeated", { cards: nameCards(repeated) }),
      missing && t("bad_deal.missing", { cards: nameCards(missing) }),
    );
    if (!cards) rounds.refresh();
    return cards || t("message.needs_server");
  }

  /** @param {import("../game/dealer.js").Outcome} outcome */
  function finish(outcome) {
    if (outcome === "failed") say(t("message.needs_server"));
    if (outcome !== "laid") return;
    dialogs.close();
    focus.toDue();
  }

  /** @param {number[]} span In code points, where the field counts in UTF-16. */
  function select(span) {
    const [start, end] = span.map((at) => [...field.value].slice(0, at).join("").length);
    // A field scrolls to its caret when it takes the focus.
    field.blur();
    field.setSelectionRange(end, end);
    field.focus();
    field.setSelectionRange(start, end);
  }

  async function submit() {
    const mine = {};
    attempt = mine;
    say("", t("message.dealing"));
    try {
      /** @type {Api.Reading} */
      const { deal, rule } = await request("POST", "/read-deal", {
        text: field.value,
        reverse: reverse.checked,
        today: isoDate(new Date()),
      });
      if (attempt !== mine) return;
      const outcome = await dealer.open(nameOf(deal), rule ?? undefined);
      finish(outcome);
      if (outcome !== "laid") return;
      // What was typed stays until it has opened a deal: a deck is long to type twice.
      field.value = "";
      reverse.checked = false;
    } catch (error) {
      const { problem } = asFailure(error);
      if (attempt !== mine) return;
      say(explain(problem));
      if (problem.span) select(problem.span);
    }
  }

  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    if (event.isComposing || event.keyCode === COMPOSING) return;
    event.preventDefault();
    submit();
  });
  byId("open-form").addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  byId("open-complete").addEventListener("click", async () => {
    say("", t("message.dealing"));
    finish(await dealer.dealThatIsComplete());
  });
  byId("open").addEventListener("close", () => {
    attempt = null;
    dealer.cancel();
  });

  return () => say();
}
