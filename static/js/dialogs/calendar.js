// The Calendar dialog: today's deal and a month of daily deals, with results under the chosen rule.

import { all, byId, html, setAttributes, setText, within } from "../common/dom.js";
import { dayOfDeal, dealOfDay, FIRST_YEAR, isoDate } from "../game/days.js";
import { ignoreFailure } from "../platform/api.js";
import { firstWeekday } from "../platform/locale.js";
import { keyOf } from "../sync/games.js";
import { resultOf } from "./hours.js";

/** @type {Record<string, number | undefined>} */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -7, ArrowDown: 7 };

// How often an open calendar checks whether the date has changed.
const NEW_DAY_CHECK_MS = 10_000;

/** @param {Date} day */
const hasCome = (day) => day <= new Date() && day.getFullYear() >= FIRST_YEAR;

/**
 * @param {Needs<
 *   | "games" | "settings" | "server" | "sync"
 *   | "session" | "dealer" | "dialogs" | "words"
 * >} parts
 */
export function createCalendarDialog({
  games,
  settings,
  server,
  sync,
  session,
  dealer,
  dialogs,
  words,
}) {
  const { t, language } = words;
  const grid = byId("days");
  const rule = () => settings.now().rule;
  /** Any day of the month that is shown. */
  let month = new Date();
  /** Today's date at the time that the month was drawn. */
  let drawnOn = "";

  /**
   * Returns a date in the month that is shown. A day outside the month overflows into the next or
   * the previous one.
   * @param {number} day
   * @param {number} [monthsOn] How many months to add to the month that is shown.
   * @returns {Date}
   */
  const dayOf = (day, monthsOn = 0) =>
    new Date(month.getFullYear(), month.getMonth() + monthsOn, day);

  /** @param {Date} day */
  const gameOf = (day) => games.read(keyOf({ rule: rule(), deal: dealOfDay(day) }));

  /** Updates the day buttons in place, so that a late response does not take the focus away. */
  function showResults() {
    setText(byId("today-state"), resultOf(gameOf(new Date()), words).text);
    for (const button of grid.querySelectorAll("button")) {
      const day = dayOf(Number(button.value));
      const game = gameOf(day);
      const { state, clock, text } = resultOf(game, words);
      const label = t("calendar.day", { date: words.date(day), result: text });
      button.lastChild?.replaceWith(clock);
      const sorted = game?.sorted ?? null;
      setAttributes(button, { "data-sorted": sorted, class: state, "aria-label": label });
    }
    const [played, complete] = [".ended, .complete", ".complete"].map(
      (days) => all(days, grid).length,
    );
    const key = rule() === "full-practice" ? "calendar.total_restarts" : "calendar.total";
    setText(byId("month-total"), t(key, { played, complete }));
  }

  /** @param {Date} day */
  function cell(day) {
    const number = day.getDate();
    if (!hasCome(day)) return html("span", html("small", `${number}`));
    const button = html("button", html("small", `${number}`), html("span"));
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

  /**
   * Shows the month that contains a day, first from local saves and then with the server's results.
   * @param {Date} day
   */
  async function show(day) {
    month = day;
    drawnOn = isoDate(new Date());
    showMonth();
    showResults();
    const query = { rule: rule(), month: isoDate(day).slice(0, 7) };
    const found = await server.lookUp(query).catch(ignoreFailure);
    if (month !== day) return;
    setText(byId("calendar-note"), found ? "" : t("records.last_seen"));
    if (found) showResults();
    else sync.refresh();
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

  function noticeNewDay() {
    if (!byId("calendar").matches("[open]") || drawnOn === isoDate(new Date())) return;
    const hadFocus = grid.contains(document.activeElement);
    show(new Date());
    if (hadFocus) byId("calendar-today").focus();
  }
  document.addEventListener("visibilitychange", noticeNewDay);
  addEventListener("focus", noticeNewDay);
  setInterval(noticeNewDay, NEW_DAY_CHECK_MS);
  sync.recovered.on(() => setText(byId("calendar-note"), ""));

  return () => {
    const dayOnTable = dayOfDeal(session.scene()?.game.deal ?? "", Date.now());
    show(dayOnTable ?? new Date());
  };
}
