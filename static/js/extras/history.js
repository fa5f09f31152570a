// The player's games under a rule, a page at a time, each to replay or continue.

/** @import { Rule, ServerGame } from "../types.js" */

import { byId, html, setAttributes, setText } from "../dom.js";
import { findDeal, layUnderItsRule } from "../play/dealer.js";
import { asFailure, request } from "../save/api.js";
import { closeDialogs } from "../screen/dialogs.js";
import { dealName, language, t } from "../words.js";

const PER_PAGE = 10;

/** @type {{ rule: Rule, page: number }} */
let wanted = { rule: "classic", page: 1 };

for (const [id, by] of Object.entries({ "history-newer": -1, "history-older": 1 })) {
  byId(id).addEventListener("click", () => {
    if (byId(id).getAttribute("aria-disabled") !== "true")
      showHistory(wanted.rule, wanted.page + by);
  });
}

export function clearHistory() {
  byId("history").replaceChildren();
  byId("history-pages").hidden = true;
  setText(byId("history-note"), "");
}

/**
 * @param {Rule} rule
 * @param {number} page
 */
export async function showHistory(rule, page) {
  const asked = { rule, page };
  wanted = asked;
  /** @type {{ games: ServerGame[], total: number } | void} */
  const found = await request(
    "GET",
    `/games?rule=${rule}&begun=true&page=${page}&per_page=${PER_PAGE}`,
  ).catch(sayUnreachable);
  if (!found || wanted !== asked) return;

  const pages = Math.ceil(found.total / PER_PAGE);
  setText(byId("history-note"), found.total ? "" : t("records.no_history"));
  byId("history").replaceChildren(...found.games.map(row));
  byId("history-pages").hidden = pages <= 1;
  setText(byId("history-page"), t("records.page", { page, pages }));
  setAttributes(byId("history-newer"), { "aria-disabled": `${page <= 1}` });
  setAttributes(byId("history-older"), { "aria-disabled": `${page >= pages}` });
}

/** @param {unknown} error */
function sayUnreachable(error) {
  asFailure(error);
  setText(byId("history-note"), t("message.needs_server"));
}

/** @param {ServerGame} game */
function row(game) {
  const date = new Date(game.played_at).toLocaleDateString(language, { dateStyle: "medium" });
  const origin = game.origin === "shuffled" ? [] : [t(`records.${game.origin}`)];
  const details = html("small", [dealName(game.deal), date, ...origin].join(" · "));
  const item = html("li", html("div", html("b", outcome(game)), details));
  const { phase, step } = game.position;
  const isOver = phase === "stopped" || phase === "complete";
  if (!isOver && step > 0) item.append(opener(game, "table.continue"));
  if (game.result) item.append(opener(game, "records.replay", 0));
  return item;
}

/** @param {ServerGame} game */
function outcome({ rule, result, position }) {
  if (!result) return t("records.unfinished", { sorted: position.sorted });
  if (rule === "full-practice") return t("records.ended_restarts", { count: result.restarts });
  return t(result.complete ? "records.ended_complete" : "records.ended_sorted", {
    sorted: result.sorted,
  });
}

/**
 * @param {ServerGame} game
 * @param {string} label
 * @param {number} [step]
 */
function opener({ deal, rule, origin }, label, step) {
  const button = html("button", t(label));
  setAttributes(button, { "aria-label": `${t(label)}: ${dealName(deal)}` });
  button.addEventListener("click", async () => {
    const game = await findDeal(deal, rule, origin).catch(sayUnreachable);
    if (!game) return;
    closeDialogs();
    layUnderItsRule(game, { play: true, step });
  });
  return button;
}
