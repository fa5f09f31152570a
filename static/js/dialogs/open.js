// The Choose a deal dialog. The server parses what is typed, and this module explains its errors.

import { byId, hide, setAttributes, setText } from "../common/dom.js";
import { dayOfDeal, isoDate } from "../game/days.js";
import { asFailure, ignoreFailure, request } from "../platform/api.js";
import { nameOf } from "../sync/games.js";

const MAX_CARDS_NAMED = 6;
const CARDS_PREVIEWED = 4;
// The text is sent for a preview after a pause in typing of this length.
const PREVIEW_AFTER_MS = 250;
const DECK_ROWS = 4;
/** @type {Record<string, string>} */
const SUIT_SIGNS = { C: "♣", D: "♦", H: "♥", S: "♠" };
// The `keyCode` of a key that an input method handles. Safari has already cleared `isComposing` by
// the Enter that confirms the text.
const COMPOSING = 229;

/** @param {Needs<"time" | "dealer" | "dialogs" | "focus" | "sync" | "words">} parts */
export function createChooseDealDialog({ time, dealer, dialogs, focus, sync, words }) {
  const { t } = words;
  const field = /** @type {HTMLTextAreaElement} */ (byId("open-text"));
  const reverse = /** @type {HTMLInputElement} */ (byId("open-reverse"));
  /**
   * Identifies the latest request, so that responses to earlier ones are ignored.
   * @type {object | null}
   */
  let attempt = null;

  function say(error = "", note = "") {
    setText(byId("open-error"), error);
    setText(byId("open-note"), note);
    setAttributes(field, { "aria-invalid": error ? "true" : null });
  }

  /** @returns {Promise<Api.Reading>} */
  function read() {
    const typed = { text: field.value, reverse: reverse.checked, today: isoDate(new Date()) };
    return request("POST", "/read-deal", typed);
  }

  /** @param {Api.Reading["deal"]} deal */
  function describe(deal) {
    if (typeof deal === "string") {
      const first = deal.split(" ").slice(0, CARDS_PREVIEWED);
      const cards = first.map(([rank, suit]) => rank.replace("T", "10") + SUIT_SIGNS[suit]);
      return t("read.deck", { cards: cards.join(" ") });
    }
    const day = dayOfDeal(`${deal}`, Number.POSITIVE_INFINITY);
    return day ? t("read.day", { date: words.date(day) }) : t("read.number", { number: `${deal}` });
  }

  /** Shows which deal the text would open. Errors wait for Open, as the text may be half typed. */
  async function preview() {
    const mine = {};
    attempt = mine;
    say();
    await time.sleep(PREVIEW_AFTER_MS);
    if (attempt !== mine || !field.value.trim()) return;
    const reading = await read().catch(ignoreFailure);
    if (attempt !== mine || !reading) return;
    const deal = describe(reading.deal);
    say("", reading.rule ? t("read.under", { deal, rule: t(`rule.${reading.rule}`) }) : deal);
  }

  /** @param {boolean} isShown */
  function showDeckAdvice(isShown) {
    setAttributes(byId("open-deck"), { "aria-expanded": `${isShown}` });
    hide(byId("open-advice"), !isShown);
    field.rows = isShown ? DECK_ROWS : 1;
    // The Reverse checkbox is hidden with the advice, and must not affect the deal while hidden.
    if (!isShown) reverse.checked = false;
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
    if (!cards) sync.refresh();
    return cards || t("message.needs_server");
  }

  /** @param {import("../game/dealer.js").Outcome} outcome */
  function finish(outcome) {
    if (outcome === "failed") say(t("message.needs_server"));
    if (outcome !== "laid") return;
    dialogs.close();
    focus.toDue();
  }

  /**
   * Selects the part of the text that the server could not read.
   * @param {number[]} span The start and end in code points. The field counts in UTF-16 units.
   */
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
      const { deal, rule } = await read();
      if (attempt !== mine) return;
      const outcome = await dealer.open(nameOf(deal), rule ?? undefined);
      finish(outcome);
      if (outcome !== "laid") return;
      // Clear the field only once it has opened a deal, so that nobody has to type a deck twice.
      field.value = "";
      showDeckAdvice(false);
    } catch (error) {
      const { problem } = asFailure(error);
      if (attempt !== mine) return;
      say(explain(problem));
      if (problem.position) showDeckAdvice(true);
      if (problem.span) select(problem.span);
    }
  }

  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    if (event.isComposing || event.keyCode === COMPOSING) return;
    event.preventDefault();
    submit();
  });
  field.addEventListener("input", () => {
    if (field.value.includes("\n")) field.rows = DECK_ROWS;
    preview();
  });
  reverse.addEventListener("change", preview);
  byId("open-deck").addEventListener("click", () => {
    showDeckAdvice(Boolean(byId("open-advice").hidden));
    preview();
  });
  byId("open-form").addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  byId("open-complete").addEventListener("click", async () => {
    attempt = null;
    say("", t("message.dealing"));
    finish(await dealer.sureDeal());
  });
  byId("open").addEventListener("close", () => {
    attempt = null;
    dealer.cancel();
  });

  return () => {
    // On a touch screen, focusing the field would raise a keyboard over the dialog.
    field.autofocus = matchMedia("(pointer: fine)").matches;
    preview();
  };
}
