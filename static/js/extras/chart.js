// The player's results as bars over the exact distribution, and the same as a table.

/** @import { Comparison } from "../types.js" */

import { byId, html, setText, svg } from "../dom.js";
import { language, t } from "../words.js";

// The plot within the chart's view box of 320 by 120.
const PLOT = { left: 44, width: 270, top: 8, bottom: 102 };

/**
 * @param {number} share
 * @param {Intl.NumberFormatOptions} digits
 */
function percent(share, digits = { maximumFractionDigits: 1 }) {
  return share.toLocaleString(language, { style: "percent", ...digits });
}

/** @param {Comparison} [comparison] Absent if the server has never been reached. */
export function showComparison(comparison) {
  byId("comparison").hidden = !comparison;
  if (!comparison) return;
  const { finished, complete, chance_complete, measure, outcomes } = comparison;
  const shareOf = (/** @type {number} */ deals) => (finished ? deals / finished : 0);

  setText(byId("chart-title"), t(`records.chart_${measure}`));
  setText(byId("chart-measure"), t(`records.chart_${measure}`));
  const rates = {
    complete,
    count: finished,
    actual: percent(shareOf(complete)),
    expected: percent(chance_complete),
  };
  setText(byId("chart-rate"), t(finished ? "records.rate" : "records.rate_none", rates));
  draw(outcomes.map(({ value, deals, chance }) => ({ value, chance, share: shareOf(deals) })));
  byId("chart-rows").replaceChildren(
    ...outcomes.map(({ value, deals, chance }) => {
      const odds =
        chance < 0.0001
          ? `< ${percent(0.0001, { maximumSignificantDigits: 1 })}`
          : percent(chance, { minimumFractionDigits: 2 });
      const cells = [value, `${deals} (${percent(shareOf(deals))})`, odds];
      return html("tr", ...cells.map((cell) => html("td", `${cell}`)));
    }),
  );
}

/** @param {{ value: number, chance: number, share: number }[]} columns */
function draw(columns) {
  const likeliest = Math.max(...columns.map(({ chance }) => chance));
  const tallest = Math.max(likeliest, ...columns.map(({ share }) => share));
  // A first deal is 100% of one. Cutting its bar short keeps the odds from being flattened.
  const ceiling = Math.ceil(Math.min(tallest, 2.5 * likeliest) * 10) / 10;
  const width = PLOT.width / columns.length;
  const x = (/** @type {number} */ index) => PLOT.left + index * width;
  const y = (/** @type {number} */ share) =>
    PLOT.bottom - Math.min(share / ceiling, 1) * (PLOT.bottom - PLOT.top);

  const stairs = columns.map(({ chance }, index) => `V${y(chance)}H${x(index + 1)}`).join("");
  const bars = columns.flatMap(({ share }, index) => {
    const bar = { x: x(index + 0.2), y: y(share), width: width * 0.6, height: y(0) - y(share) };
    return share ? svg("rect", { class: "yours", ...bar }) : [];
  });
  const labelEvery = columns.length > 20 ? 8 : 1;
  const labels = columns.flatMap(({ value }, index) =>
    (columns.length - 1 - index) % labelEvery
      ? []
      : svg("text", { x: x(index + 0.5), y: 117 }, `${value}`),
  );
  const scale = [0, ceiling].map((share) =>
    svg(
      "text",
      { x: 21, y: y(share) + 4 },
      `${percent(share)}${share && tallest > share ? "+" : ""}`,
    ),
  );
  const expected = svg("path", { class: "expected", d: `M${x(0)} ${y(0)}${stairs}V${y(0)}Z` });
  byId("chart").replaceChildren(expected, ...bars, ...labels, ...scale);
}
