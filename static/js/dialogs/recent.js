// Draws the last few results under the current game's rule as small clocks on the result panel.
// They come from the games saved in this browser, so they need no request.

import { byId, html, setAttributes } from "../common/dom.js";
import { dayOfDeal } from "../game/days.js";
import { keyOf } from "../sync/games.js";
import { afterFirstFrame } from "../view/table/flights.js";
import { resultOf } from "./hours.js";

const SHOWN = 7;
const WEEK_MS = 7 * 24 * 60 * 60 * 1000;

/** @param {Needs<"games" | "session" | "words">} parts */
export function showRecentResults({ games, session, words }) {
  const { t, language } = words;
  const row = byId("recent");

  /**
   * Labels a daily deal with its weekday, or with its date if it is more than a week old.
   * @param {Date} day
   */
  function shortName(day) {
    if (Date.now() - day.getTime() < WEEK_MS) {
      return day.toLocaleDateString(language, { weekday: "short" });
    }
    return day.toLocaleDateString(language, { month: "numeric", day: "numeric" });
  }

  /**
   * @param {Game} game
   * @param {Game} onTable
   */
  function drawGame(game, onTable) {
    const day = dayOfDeal(game.deal, Date.now());
    const { clock, text } = resultOf(game, words);
    const element = html("div", clock, html("small", day ? shortName(day) : ""));
    setAttributes(element, { "data-sorted": game.sorted ?? "" });
    element.classList.toggle("current", keyOf(game) === keyOf(onTable));
    return {
      element,
      text: day ? t("calendar.day", { date: words.date(day), result: text }) : text,
    };
  }

  function draw() {
    const scene = session.scene();
    if (!scene?.over) return row.replaceChildren();
    const ended = games.all().filter((game) => game.ended && game.rule === scene.game.rule);
    ended.sort((a, b) => a.playedAt - b.playedAt || a.change - b.change);
    const drawn = ended.slice(-SHOWN).map((game) => drawGame(game, scene.game));
    const empty = Array.from({ length: SHOWN - drawn.length }, () => html("div", html("i")));
    row.replaceChildren(...drawn.map(({ element }) => element), ...empty);
    const results = drawn.map(({ text }) => text).join(t("table.semicolon"));
    setAttributes(row, { "aria-label": t("result.recent", { results }) });
  }

  draw();
  session.shown.on(({ over }) => (over || row.firstChild) && afterFirstFrame(draw));
}
