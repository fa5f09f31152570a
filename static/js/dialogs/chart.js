// The chart in Records that compares the player's results with the exact odds. It is a table with a
// pair of bars in each row.

import { byId, hide, html, setText } from "../common/dom.js";

// The lowest value of each row. The ranges are narrower where most deals end, and 52 has its own.
const ROWS = { sorted: [4, 30, 40, 45, 49, 52], restarts: [0, 1, 2, 3, 4, 5] };
// With fewer finished deals than this the chart would mean nothing, so it is hidden.
const MIN_DEALS = 5;

/** @param {Api.Comparison} comparison */
export function rowsOf({ measure, outcomes }) {
  return ROWS[measure].map((from, index, starts) => {
    const within = outcomes.filter(
      ({ value }) => from <= value && value < (starts[index + 1] ?? Infinity),
    );
    const [first, last] = [within[0].value, within[within.length - 1].value];
    /** @param {"deals" | "chance"} name */
    const total = (name) => within.reduce((sum, each) => sum + each[name], 0);
    return {
      name: first === last ? `${first}` : `${first}–${last}`,
      deals: total("deals"),
      chance: total("chance"),
    };
  });
}

/**
 * @param {Api.Comparison | undefined} comparison The player's results and the odds, or undefined if
 *   the server has never been reached.
 * @param {Words} words
 */
export function showChart(comparison, { t, language }) {
  hide(byId("comparison"), !comparison);
  if (!comparison) return;
  const { finished, complete, chance_complete, measure } = comparison;
  /** @type {(share: number, digits?: number) => string} */
  const percent = (share, digits = 0) =>
    share.toLocaleString(language, { style: "percent", maximumFractionDigits: digits });
  const toGo = MIN_DEALS - finished;
  const rates = { complete, count: finished, expected: percent(chance_complete, 1) };
  const rate = t(toGo > 0 ? "records.rate_none" : "records.rate", rates);
  setText(byId("chart-rate"), measure === "sorted" ? rate : "");
  const note = toGo > 0 ? "records.chart_later" : "records.picked_note";
  setText(byId("chart-note"), t(note, { count: toGo }));
  hide(byId("chart"), toGo > 0);
  if (toGo > 0) return;

  const rows = rowsOf(comparison);
  const longest = Math.max(...rows.flatMap(({ deals, chance }) => [deals / finished, chance]));
  /** @param {number} share */
  function bar(share) {
    const length = html("i");
    length.style.width = `${(60 * share) / longest}%`;
    return html("td", length, percent(share));
  }
  setText(byId("chart-measure"), t(`records.chart_${measure}`));
  byId("chart-rows").replaceChildren(
    ...rows.map(({ name, deals, chance }) =>
      html("tr", html("th", name), bar(deals / finished), bar(chance)),
    ),
  );
}
