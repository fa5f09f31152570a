// A month of days' deals, under the rule in play.

/** @import { Parts } from "../main.js" */

import { dealOfDay, FIRST_YEAR } from "../game/days.js";
import { unanswered } from "../platform/api.js";
import { keyOf } from "../sync/games.js";
import { byId, html, setAttributes, setText, within } from "../view/dom.js";

/** @type {Record<string, number | undefined>} */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -7, ArrowDown: 7 };

/** Such as 2026-12-25. */
export const isoDate = (/** @type {Date} */ day) => dealOfDay(day).replace(/(..)(..)$/, "-$1-$2");

/** @param {Parts} parts */
export function createCalendar({ dealer, dialogs, games, server, rounds, words }) {
  const { t, language } = words;
  const grid = byId("days");
  let month = new Date();

  /** @type {(day: number, monthsOn?: number) => Date} */
  const dayOf = (day, monthsOn = 0) =>
    new Date(month.getFullYear(), month.getMonth() + monthsOn, day);
  const exists = (/** @type {Date} */ day) => day <= new Date() && day.getFullYear() >= FIRST_YEAR;

  // Fills the buttons that are there, so that a late answer does not take the focus away.
  function showResults() {
    for (const button of grid.querySelectorAll("button")) {
      const day = dayOf(Number(button.value));
      const game = games.read(keyOf({ rule: dealer.ruleInPlay(), deal: dealOfDay(day) }));
      const sorted = game?.ended ? game.sorted : null;
      const state = sorted === 52 ? "complete" : sorted ? "ended" : game?.step ? "begun" : "new";
      setText(/** @type {Element} */ (button.lastChild), sorted ?? (state === "begun" ? "…" : ""));
      setAttributes(button, {
        "data-sorted": sorted,
        class: state,
        "aria-label": t(`calendar.${state}`, { date: words.date(day), sorted: sorted ?? 0 }),
      });
    }
  }

  /** @param {Date} day */
  function cell(day) {
    const number = day.getDate();
    if (!exists(day)) return html("span", html("small", `${number}`));
    const button = html("button", html("small", `${number}`), html("b"));
    const isToday = isoDate(day) === isoDate(new Date());
    setAttributes(button, {
      value: number,
      "data-day": isoDate(day),
      "aria-current": isToday ? "date" : null,
      autofocus: isToday ? "" : null,
    });
    return button;
  }

  async function show() {
    const first = dayOf(1);
    const names = Array.from({ length: 7 }, (_, weekday) =>
      html(
        "i",
        dayOf(1 + weekday - first.getDay()).toLocaleDateString(language, { weekday: "narrow" }),
      ),
    );
    const days = Array.from({ length: dayOf(0, 1).getDate() }, (_, index) =>
      cell(dayOf(index + 1)),
    );
    days[0].style.gridColumnStart = `${first.getDay() + 1}`;
    for (const name of names) name.setAttribute("aria-hidden", "true");
    grid.replaceChildren(...names, ...days);
    setText(byId("month"), first.toLocaleDateString(language, { year: "numeric", month: "long" }));
    setText(byId("calendar-rule"), t("calendar.rule", { rule: t(`rule.${dealer.ruleInPlay()}`) }));
    setAttributes(byId("month-before"), { "aria-disabled": `${!exists(dayOf(1, -1))}` });
    setAttributes(byId("month-after"), { "aria-disabled": `${!exists(dayOf(1, 1))}` });
    showResults();
    const query = { rule: dealer.ruleInPlay(), month: isoDate(first).slice(0, 7) };
    const found = await server.lookUp(query).catch(unanswered);
    setText(byId("calendar-note"), found ? "" : t("records.last_seen"));
    if (found) showResults();
    else rounds.refresh();
  }

  for (const [id, by] of Object.entries({ "month-before": -1, "month-after": 1 })) {
    byId(id).addEventListener("click", () => {
      if (!exists(dayOf(1, by))) return;
      month = dayOf(1, by);
      show();
    });
  }
  grid.addEventListener("click", (event) => {
    const day = within(event, "[data-day]")?.dataset.day;
    if (!day) return;
    dialogs.close();
    dealer.open(day.replaceAll("-", ""), dealer.ruleInPlay());
  });
  grid.addEventListener("keydown", (event) => {
    const by = ARROWS[event.key];
    if (!by) return;
    event.preventDefault();
    const buttons = [...grid.querySelectorAll("button")];
    buttons[buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target)) + by]?.focus();
  });
  rounds.ended.on(({ reached, again }) => reached && again && setText(byId("calendar-note"), ""));

  return () => {
    month = new Date();
    show();
  };
}
