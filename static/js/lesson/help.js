// Help as it is seen, on the clock and beside it. A child who cannot read can follow all of it.

/** @import { Activity } from "./address.js" */
/** @import { Help } from "./slips.js" */
/** @import { Time } from "./time.js" */

import { all, byId, hide, html, setAttributes } from "../common/dom.js";
import { countRoundRim, lightHand, swingHands, towards } from "./face.js";
import { startOfPart } from "./setting.js";
import { anglesOf, nextHour, twoDigits } from "./time.js";

const NUMERALS_RADIUS = 72;
const SWING_MS = 900;

/**
 * @param {number | null} lit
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
 * The last answer, with what was wrong in it struck out.
 * @param {Time} given
 * @param {Time} asked
 */
function showGiven(given, asked) {
  const hour = html(given.hour === asked.hour ? "span" : "s", `${given.hour}`);
  const minutes = html(given.minute === asked.minute ? "span" : "s", twoDigits(given.minute));
  byId("given").replaceChildren(hour, ":", minutes);
}

/**
 * Outlines of the hands, where they belong.
 * @param {Time} asked
 */
function showOutlines(asked) {
  for (const [hand, angle] of Object.entries(anglesOf(asked))) {
    setAttributes(byId(`${hand}-outline`), { transform: `rotate(${angle})` });
  }
}

export function hideHelp() {
  setAttributes(byId("lesson"), { "data-look-at": null });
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
 * @param {Time} given
 * @param {Help} help
 */
export function showHelp(activity, asked, given, help) {
  const isFinding = activity === "find_hour";
  /** @param {number} hour */
  function isDimmed(hour) {
    if (isFinding) return help.answer || hour === given.hour;
    return help.hour && asked.minute > 0 && hour === nextHour(asked);
  }

  setAttributes(byId("lesson"), { "data-look-at": help.hand });
  markNumerals(help.hour ? asked.hour : null, isDimmed);
  hide(byId("wedge"), !help.hour);
  setAttributes(byId("wedge"), { transform: `rotate(${startOfPart(asked)})` });
  countRoundRim(help.fives ? asked.minute : null);
  byId("face").classList.toggle("outlined", help.answer && activity === "set_clock");
  showOutlines(asked);
  showGiven(given, asked);
  // In Find the hour the hands have nothing to show until they go to the numeral.
  const areHandsShown = !isFinding || help.run || help.answer;
  lightHand(areHandsShown ? help.hand : null);
  if (isFinding && areHandsShown) swingHands(asked, SWING_MS);
}
