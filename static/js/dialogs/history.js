// The history in Records: a paged list of the player's games under one rule, with buttons to replay
// or continue them.

import { byId, hide, html, setAttributes, setText } from "../common/dom.js";
import { fullPilesOf } from "../game/cursor.js";
import { dayOfDeal } from "../game/days.js";
import { ignoreFailure } from "../platform/api.js";
import { nameOf } from "../sync/games.js";
import { drawEnding, drawHours } from "./hours.js";

const PER_PAGE = 10;

/** @param {Needs<"server" | "dealer" | "dialogs" | "words">} parts */
export function createHistory({ server, dealer, dialogs, words }) {
  const { t } = words;
  /**
   * The page that is on the screen. It changes only when the server responds.
   * @type {{ rule: Rule, page: number, pages: number }}
   */
  let shown = { rule: "classic", page: 1, pages: 1 };
  /**
   * Identifies the latest request, so that responses to earlier ones are ignored.
   * @type {object | null}
   */
  let wanted = null;

  /** @param {Api.Game} game */
  function outcome({ rule, result, position }) {
    if (!result) return t("records.unfinished", { sorted: position.sorted });
    if (rule === "full-practice") return t("records.ended_restarts", { count: result.restarts });
    return t(result.complete ? "records.ended_complete" : "records.ended_sorted", {
      sorted: result.sorted,
    });
  }

  /** @type {(game: Api.Game, intent: "continue" | "replay") => HTMLElement} */
  function opener(game, intent) {
    const { deal, rule } = game;
    const label = t(`records.${intent}`);
    const button = html("button", label);
    setAttributes(button, { "aria-label": `${label}: ${words.deal(nameOf(deal))}` });
    button.addEventListener("click", () => {
      dialogs.close();
      server.adoptListed(game);
      dealer.open(nameOf(deal), rule, intent);
    });
    return button;
  }

  /** @param {Api.Game} game */
  function clockOf({ rule, result, progress, position }) {
    if (!result) return drawHours(fullPilesOf(position), "…", false);
    const { sorted, restarts } = result;
    return drawEnding({ rule, sorted, restarts, full_piles: progress.full_piles ?? null }).clock;
  }

  /** @param {Api.Game} game */
  function row(game) {
    const { deal, played_at, progress, position, result } = game;
    const name = words.deal(nameOf(deal));
    const isDaily = dayOfDeal(nameOf(deal), Date.now()) !== null;
    const facts = [
      isDaily ? t("records.of_day", { date: name }) : name,
      t("records.played", { date: words.date(new Date(played_at)) }),
    ];
    if (progress.comes_out) facts.push(t("records.comes_out"));
    else if (progress.origin === "picked") facts.push(t("records.picked"));
    const about = html("div", html("b", outcome(game)), html("small", facts.join(" · ")));
    const item = html("li", clockOf(game), about);
    const isOver = position.phase === "stopped" || position.phase === "complete";
    if (!isOver && position.step > 0) item.append(opener(game, "continue"));
    if (result) item.append(opener(game, "replay"));
    return item;
  }

  /** @param {Rule} rule */
  async function show(rule, page = 1) {
    const asked = {};
    wanted = asked;
    const path = `/games?rule=${rule}&begun=true&page=${page}&per_page=${PER_PAGE}`;
    /** @type {Api.GamesPage | undefined} */
    const found = await server.ask("GET", path).catch(ignoreFailure);
    if (wanted !== asked) return;
    if (!found) return setText(byId("history-note"), t("message.needs_server"));
    setText(byId("history-note"), found.total ? "" : t("records.no_history"));
    const pages = Math.ceil(found.total / PER_PAGE);
    shown = { rule, page, pages };
    byId("history").replaceChildren(...found.games.map(row));
    hide(byId("history-pages"), pages <= 1);
    setText(byId("history-page"), t("records.page", { page, pages }));
    setAttributes(byId("history-newer"), { "aria-disabled": `${page <= 1}` });
    setAttributes(byId("history-older"), { "aria-disabled": `${page >= pages}` });
  }

  for (const [id, by] of Object.entries({ "history-newer": -1, "history-older": 1 })) {
    byId(id).addEventListener("click", () => {
      const page = shown.page + by;
      if (page >= 1 && page <= shown.pages) show(shown.rule, page);
    });
  }

  return {
    show,
    clear() {
      wanted = null;
      byId("history").replaceChildren();
      hide(byId("history-pages"), true);
      setText(byId("history-note"), t("data.working"));
    },
  };
}
