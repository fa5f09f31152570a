// Draws the help for a wrong answer, on the clock and beside it. None of it needs to be read.

/** @import { Activity } from "./address.js" */
/** @import { Help } from "./slips.js" */
/** @import { Time } from "./time.js" */

import { all, byId, hide, html, setAttributes } from "../common/dom.js";
import { countRoundRim, lightHand, swingHands, towards } from "./face.js";
import { rangeOfShortHand } from "./marking.js";
import { anglesOf, nextHour, twoDigits } from "./time.js";

const NUMERALS_RADIUS = 72;
// The shading stops short of the numerals, so that it cannot seem to choose between two.
const WEDGE_RADIUS = 61;
const SWING_MS = 900;

/**
 * @param {number | null} lit The hour whose numeral is highlighted, or null for none.
 * @param {(hour: number) => boolean} isDimmed
 */
function markNumerals(lit, isDimmed) {
  for (const [index, numeral] of all("[data-hour]").entries()) {
    numeral.classList.toggle("lit", index + 1 === lit);
    numeral.classList.toggle("dimmed", index + 1 !== lit && isDimmed(index + 1));
  }
  hide(byId("numeral-light"), lit === null);
  const { x, y } = towards(30 * (lit ?? 0), NUMERALS_RADIUS);
  setAttributes(byId("numeral-light"), { cx: x, cy: y });
}

/**
 * Shows the last answer, with its wrong parts struck out.
 * @param {Time} given
 * @param {Time} asked
 */
function showGiven(given, asked) {
  const hour = html(given.hour === asked.hour ? "span" : "s", `${given.hour}`);
  const minutes = html(given.minute === asked.minute ? "span" : "s", twoDigits(given.minute));
  byId("given").replaceChildren(hour, ":", minutes);
}

/**
 * Shades the hour's part of the face. In Set the clock, that is exactly where the short hand will be
 * marked right. Elsewhere it is the whole hour, which for an o'clock is centred on the numeral.
 * @param {Activity} activity
 * @param {Time} asked
 */
function shapeWedge(activity, asked) {
  const wholeHour = asked.minute === 0 ? { from: -15, to: 15 } : { from: 0, to: 30 };
  const { from, to } = activity === "set_clock" ? rangeOfShortHand(asked) : wholeHour;
  const start = towards(30 * asked.hour + from, WEDGE_RADIUS);
  const end = towards(30 * asked.hour + to, WEDGE_RADIUS);
  const arc = `A${WEDGE_RADIUS} ${WEDGE_RADIUS} 0 0 1 ${end.x} ${end.y}`;
  setAttributes(byId("wedge"), { d: `M0 0L${start.x} ${start.y}${arc}Z` });
}

/**
 * Positions the outlines that show where the hands belong.
 * @param {Time} asked
 */
function showOutlines(asked) {
  for (const [hand, angle] of Object.entries(anglesOf(asked))) {
    setAttributes(byId(`${hand}-outline`), { transform: `rotate(${angle})` });
  }
}

export function hideHelp() {
  setAttributes(byId("lesson"), { "data-highlight": null });
  lightHand(null);
  markNumerals(null, () => false);
  countRoundRim(null);
  hide(byId("wedge"), true);
  byId("face").classList.remove("outlined");
  byId("given").replaceChildren();
}

/**
 * @param {Activity} activity
 * @param {Time} asked
 * @param {Help} help
 */
export function showHelp(activity, asked, help) {
  const isFinding = activity === "find_hour";
  /** @param {number} hour */
  function isDimmed(hour) {
    if (isFinding) return help.answer || hour === help.given?.hour;
    return help.hour && asked.minute > 0 && hour === nextHour(asked);
  }

  setAttributes(byId("lesson"), { "data-highlight": help.hand });
  markNumerals(help.hour ? asked.hour : null, isDimmed);
  hide(byId("wedge"), !help.hour);
  shapeWedge(activity, asked);
  countRoundRim(help.fives ? asked.minute : null);
  byId("face").classList.toggle("outlined", help.answer && activity === "set_clock");
  showOutlines(asked);
  if (help.given) showGiven(help.given, asked);
  // In Find the hour, the hands play no part until the later help points them at the numeral.
  const areHandsShown = !isFinding || help.run || help.answer;
  lightHand(areHandsShown ? help.hand : null);
  if (isFinding && areHandsShown) swingHands(anglesOf(asked), SWING_MS);
}
