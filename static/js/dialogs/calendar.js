// Today's deal, and a month of days' deals, under the chosen rule.

import { dealOfDay, FIRST_YEAR, isoDate } from "../game/days.js";
import { ignoreFailure } from "../platform/api.js";
import { firstWeekday } from "../platform/locale.js";
import { keyOf } from "../sync/games.js";
import { byId, html, setAttributes, setText, within } from "../view/dom.js";

/** @type {Record<string, number | undefined>} */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -7, ArrowDown: 7 };

const hasCome = (/** @type {Date} */ day) => day <= new Date() && day.getFullYear() >= FIRST_YEAR;

/** @param {Parts} parts */
export function createCalendarDialog({ dealer, dialogs, games, server, rounds, words }) {
  const { t, language } = words;
  const grid = byId("days");
  const rule = dealer.chosenRule;
  let month = new Date();

  /** @type {(day: number, monthsOn?: number) => Date} It may run over into another month. */
  const dayOf = (day, monthsOn = 0) =>
    new Date(month.getFullYear(), month.getMonth() + monthsOn, day);

  /** How a day went: its style, the figure in its square, and the same in words. */
  function resultOf(/** @type {Date} */ day) {
    const game = games.read(keyOf({ rule: rule(), deal: dealOfDay(day) }));
    if (!game?.ended) {
      const state = game?.step ? "begun" : "new";
      return { state, figure: game?.step ? "…" : "", told: t(`calendar.${state}`), sorted: null };
    }
    const { sorted, restarts } = game;
    // Full sorting always sorts all 52, so its restarts are what tell one day from another.
    const byRestarts = game.rule === "full-practice";
    const state = (byRestarts ? restarts === 0 : sorted === 52) ? "complete" : "ended";
    const figure = byRestarts ? restarts : sorted;
    // A save that an earlier release made may not say.
    if (figure === null) return { state, figure: "✓", told: "✓", sorted };
    const key = byRestarts ? "records.ended_restarts" : `calendar.${state}`;
    return { state, figure, told: t(key, { count: figure, sorted: figure }), sorted };
  }

  // Fills the buttons that are there, so that a late answer does not take the focus away.
  function showResults() {
    setText(byId("today-state"), resultOf(new Date()).told);
    for (const button of grid.querySelectorAll("button")) {
      const day = dayOf(Number(button.value));
      const { state, figure, told, sorted } = resultOf(day);
      const label = t("calendar.day", { date: words.date(day), result: told });
      setText(/** @type {Element} */ (button.lastChild), figure);
      setAttributes(button, { "data-sorted": sorted, class: state, "aria-label": label });
    }
  }

  /** @param {Date} day */
  function cell(day) {
    const number = day.getDate();
    if (!hasCome(day)) return html("span", html("small", `${number}`));
    const button = html("button", html("small", `${number}`), html("b"));
    const isToday = isoDate(day) === isoDate(new Date());
    setAttributes(button, {
      value: number,
      "data-day": isoDate(day),
      "aria-current": isToday ? "date" : null,
    });
    return button;
  }

  function showMonth() {
    const first = dayOf(1);
    const daysBefore = (first.getDay() - firstWeekday(navigator.language) + 7) % 7;
    const names = Array.from({ length: 7 }, (_, column) => {
      const day = dayOf(1 - daysBefore + column);
      return html("small", day.toLocaleDateString(language, { weekday: "narrow" }));
    });
    const length = dayOf(0, 1).getDate();
    const days = Array.from({ length }, (_, index) => cell(dayOf(index + 1)));
    days[0].style.gridColumnStart = `${daysBefore + 1}`;
    for (const name of names) name.setAttribute("aria-hidden", "true");
    grid.replaceChildren(...names, ...days);
    setText(byId("month"), first.toLocaleDateString(language, { year: "numeric", month: "long" }));
    const key = rule() === "full-practice" ? "calendar.key_restarts" : "calendar.key_sorted";
    setText(byId("calendar-rule"), t(key, { rule: t(`rule.${rule()}`) }));
    setAttributes(byId("month-before"), { "aria-disabled": `${!hasCome(dayOf(1, -1))}` });
    setAttributes(byId("month-after"), { "aria-disabled": `${!hasCome(dayOf(1, 1))}` });
  }

  /** @param {Date} day Any in the month. */
  async function show(day) {
    month = day;
    showMonth();
    showResults();
    const query = { rule: rule(), month: isoDate(day).slice(0, 7) };
    const found = await server.lookUp(query).catch(ignoreFailure);
    setText(byId("calendar-note"), found ? "" : t("records.last_seen"));
    if (found) showResults();
    else rounds.refresh();
  }

  for (const [id, by] of Object.entries({ "month-before": -1, "month-after": 1 }))
    byId(id).addEventListener("click", () => hasCome(dayOf(1, by)) && show(dayOf(1, by)));
  grid.addEventListener("click", (event) => {
    const day = within(event, "[data-day]")?.dataset.day;
    if (!day) return;
    dialogs.close();
    dealer.open(day.replaceAll("-", ""));
  });
  grid.addEventListener("keydown", (event) => {
    const by = ARROWS[event.key];
    if (!by) return;
    event.preventDefault();
    const day = dayOf(Number(/** @type {HTMLButtonElement} */ (event.target).value) + by);
    if (!hasCome(day)) return;
    if (day.getMonth() !== month.getMonth()) show(day);
    grid.querySelectorAll("button")[day.getDate() - 1].focus();
  });
  rounds.recovered.on(() => setText(byId("calendar-note"), ""));

  return () => void show(new Date());
}
