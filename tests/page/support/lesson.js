// Fixtures for the lesson's tests: texts and deals from the Python code, and all 720 times.

import { execFileSync } from "node:child_process";
import { textsFrom } from "../../../static/js/common/texts.js";

const FROM_THE_SERVER = `
import json
from app.engine import Deal
from app.engine.timeline import Timeline
from app.web.texts import lesson_texts
chains = [Timeline.of(Deal.numbered(number)).chains for number in range(1, 301)]
routes = [[card for chain in each for card in chain.cards] for each in chains]
print(json.dumps({"en": lesson_texts("en"), "ja": lesson_texts("ja"), "routes": routes}))`;
const given = JSON.parse(
  execFileSync(process.env.PYTHON ?? ".venv/bin/python", ["-c", FROM_THE_SERVER]),
);

export const { routes } = given;
export const [en, ja] = [textsFrom(given.en, "en"), textsFrom(given.ja, "ja")];

export const at = (figures) => {
  const [hour, minute] = figures.split(":").map(Number);
  return { hour, minute };
};

/**
 * Returns the time some minutes after noon. It uses `Date`, to be independent of the lesson's code.
 */
export function afterNoon(minutes) {
  const date = new Date(Date.UTC(2000, 0, 1, 12, minutes));
  return { hour: date.getUTCHours() % 12 || 12, minute: date.getUTCMinutes() };
}

export const TIMES = Array.from({ length: 720 }, (_, minutes) => afterNoon(minutes));
export const timesOf = (level) => TIMES.filter(({ minute }) => minute % level === 0);
