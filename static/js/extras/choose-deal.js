// The menu's ways to a deal: again, today's, one that comes out, or one that is typed in.

/** @import { Game } from "../types.js" */

import { byId, setAttributes, setText } from "../dom.js";
import { command } from "../play/commands.js";
import { findDeal, isRule, layUnderItsRule, ruleInPlay } from "../play/dealer.js";
import { asFailure } from "../save/api.js";
import { gameFor } from "../save/entries.js";
import { fetchShuffled } from "../save/spares.js";
import { closeDialogs } from "../screen/dialogs.js";
import { tell } from "../screen/message.js";
import { cardName, hasText, sentences, t } from "../words.js";

const MOST_CARDS_NAMED = 6;
// Proxies refuse a longer address, before the server can say what is wrong with it.
const LONGEST_ADDRESS = 4000;

const form = /** @type {HTMLFormElement} */ (byId("open-form"));
const field = /** @type {HTMLTextAreaElement} */ (byId("open-text"));

/**
 * A new game begins at once. One that the player already has waits at Continue or Replay.
 * @param {Game} game
 */
function open(game) {
  closeDialogs();
  layUnderItsRule(game, { play: game.entry.stamp === 0, replayFirst: true });
}

/** @param {() => Promise<Game>} find */
async function openFromMenu(find) {
  closeDialogs();
  try {
    open(await find());
  } catch (error) {
    asFailure(error);
    tell(t("message.needs_server"));
  }
}

byId("menu-replay").addEventListener("click", () => {
  closeDialogs();
  command("replay");
});

byId("menu-today").addEventListener("click", () => {
  const today = new Date();
  const number = today.getFullYear() * 10_000 + (today.getMonth() + 1) * 100 + today.getDate();
  openFromMenu(() => findDeal(number, ruleInPlay(), "daily"));
});

byId("menu-comes-out").addEventListener("click", () => {
  const rule = ruleInPlay();
  openFromMenu(async () => gameFor((await fetchShuffled(1, rule))[0], rule, "picked"));
});

// What was typed stays until it has opened a deal: a deck is long to type twice.
byId("open").addEventListener("opening", () => complain(""));

// Enter opens a number or a link. Among cards it starts a new line, as when typing out a deck.
field.addEventListener("keydown", (event) => {
  const isWhole = /^(\D{3,8}|#)?[\d\s,]+$|deal=/.test(field.value.normalize("NFKC"));
  if (event.key !== "Enter" || event.isComposing || !isWhole) return;
  event.preventDefault();
  form.requestSubmit();
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const text = field.value.normalize("NFKC").trim();
  // A link copied out of a sentence may bring its punctuation along.
  const link = new URLSearchParams(text.match(/\?([\w=&%+-]*)/)?.[1]);
  const deal = link.get("deal") ?? text;
  const rule = link.get("rule") ?? ruleInPlay();
  if (!deal) return complain(t("bad_deal.deal_empty"));
  if (encodeURIComponent(deal).length > LONGEST_ADDRESS)
    return complain(t("bad_deal.deal_too_long"));
  if (!isRule(rule)) return complain(t("bad_deal.bad_rule"));
  try {
    open(await findDeal(deal, rule, "picked"));
    field.value = "";
  } catch (error) {
    const { status, problem } = asFailure(error);
    const isRefusal = status === 400 || status === 404;
    complain(isRefusal ? explain(problem, deal) : t("message.needs_server"));
  }
});

/** @param {string} text */
function complain(text) {
  setText(byId("open-error"), text);
  setAttributes(field, { "aria-invalid": text ? "true" : null });
}

/**
 * @param {{ code?: string, unreadable?: string[], repeated?: string[], missing?: string[] }} problem
 * @param {string} typed
 */
function explain({ code, unreadable, repeated, missing }, typed) {
  if (hasText(`bad_deal.${code}`)) return t(`bad_deal.${code}`);
  if (!missing && !repeated) return t("bad_deal.unreadable", { text: unreadable?.[0] ?? typed });
  return sentences(
    repeated !== undefined && t("bad_deal.repeated", { cards: nameCards(repeated) }),
    missing !== undefined && t("bad_deal.missing", { cards: nameCards(missing) }),
  );
}

/** @param {string[]} cards */
function nameCards(cards) {
  const named = cards.slice(0, MOST_CARDS_NAMED).map(cardName).join(t("table.comma"));
  const count = cards.length - MOST_CARDS_NAMED;
  return count > 0 ? t("bad_deal.more", { cards: named, count }) : named;
}
