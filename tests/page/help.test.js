// Tests the lesson's help: how mistakes are classified, and how the help is worded. It also
// simulates a child in Read the clock who cannot read and keeps making the same mistake.
// setting.test.js does the same for Set the clock.

import assert from "node:assert/strict";
import { test } from "node:test";
import { entryAfterSlip, nextKey, pressed, timeOf } from "../../static/js/lesson/entry.js";
import { LEVELS } from "../../static/js/lesson/questions.js";
import {
  helpFor,
  mistakeInFinding,
  mistakeInReading,
  mistakeInSetting,
} from "../../static/js/lesson/slips.js";
import { anglesOf, inFigures } from "../../static/js/lesson/time.js";
import { adviceFor, aloud, asAsked, promptFor } from "../../static/js/lesson/words.js";
import { afterNoon, at, en, ja, TIMES, timesOf } from "./support/lesson.js";

const MISTAKE_IN = {
  find_hour: mistakeInFinding,
  read_clock: mistakeInReading,
  set_clock: (asked, given) => mistakeInSetting(asked, anglesOf(given)),
};

test("each kind of mistake is recognised", () => {
  for (const [activity, asked, answer, slip] of [
    ["read_clock", "3:45", "4:45", "not_yet"],
    ["read_clock", "12:30", "1:30", "not_yet"],
    ["read_clock", "8:45", "9:45", "not_yet"],
    ["read_clock", "10:55", "11:05", "not_yet"],
    ["read_clock", "10:55", "11:50", "swapped"],
    ["read_clock", "3:45", "9:15", "swapped"],
    ["read_clock", "4:00", "12:00", "swapped"],
    ["read_clock", "3:25", "3:05", "numeral"],
    ["read_clock", "3:00", "3:12", "numeral"],
    ["read_clock", "3:25", "3:35", "minutes"],
    ["read_clock", "3:00", "4:00", "hour"],
    ["set_clock", "3:45", "4:45", "not_yet"],
    ["set_clock", "3:45", "9:15", "swapped"],
    ["set_clock", "3:45", "3:00", "left_behind"],
    ["set_clock", "4:00", "12:00", "hour"],
    ["find_hour", "7:00", "12:00", "hour"],
  ]) {
    assert.equal(
      MISTAKE_IN[activity](at(asked), at(answer)).slip,
      slip,
      `${activity}: ${answer} for ${asked}`,
    );
  }
});

const numeralOf = (minute) => Math.round(minute / 5) % 12 || 12;
const onAMark = (minute, level) => (level * Math.round(minute / level)) % 60;

const MISCONCEPTIONS = {
  "swaps the hands": ({ hour, minute }) => ({ hour: numeralOf(minute), minute: 5 * hour }),
  "takes the nearest hour": ({ hour, minute }) => ({
    hour: minute < 30 ? hour : (hour % 12) + 1,
    minute,
  }),
  "takes a numeral for minutes": ({ hour, minute }) => ({ hour, minute: numeralOf(minute) }),
  "always gives the same": () => ({ hour: 1, minute: 0 }),
};

/** Returns what the help highlights, which a child can follow without reading. */
function seenOf(help, asked) {
  return {
    hand: help.hand,
    numeral: help.hour ? asked.hour : null,
    lastCount: help.fives ? asked.minute : null,
    isRunning: help.run,
    isAnswerLit: help.answer,
  };
}

/** Returns the time that is entered by pressing only the highlighted keys. */
function byLitKeys({ isRight }, asked, level) {
  let entry = entryAfterSlip(isRight, asked, level);
  while (!timeOf(entry)) entry = pressed(entry, nextKey(entry, asked, level));
  return timeOf(entry);
}

for (const [name, misconceive] of Object.entries(MISCONCEPTIONS)) {
  for (const heeds of ["numerals and counts", "only the answer"]) {
    test(`a child who ${name}, and heeds ${heeds}, is never stuck and gets no help twice`, () => {
      for (const level of LEVELS) {
        for (const asked of timesOf(level)) {
          const believed = misconceive(asked);
          let given = { hour: believed.hour, minute: onAMark(believed.minute, level) };
          const [mistakes, pictures] = [[], new Set()];
          while (inFigures(given) !== inFigures(asked)) {
            mistakes.push(mistakeInReading(asked, given));
            const seen = seenOf(helpFor(mistakes), asked);
            assert(
              !pictures.has(JSON.stringify(seen)),
              `${inFigures(given)} for ${inFigures(asked)}`,
            );
            pictures.add(JSON.stringify(seen));
            if (seen.isAnswerLit) given = byLitKeys(mistakes.at(-1), asked, level);
            else if (heeds === "numerals and counts") {
              given = { hour: seen.numeral ?? given.hour, minute: seen.lastCount ?? given.minute };
            }
          }
          assert.equal(mistakeInReading(asked, given), null);
          assert(mistakes.length <= (heeds === "only the answer" ? 4 : 3));
        }
      }
    });
  }
}

test("every stage of help has a short sentence that can be read aloud", () => {
  for (const [minutes, asked] of TIMES.entries()) {
    for (const [activity, mistakeIn] of Object.entries(MISTAKE_IN)) {
      if (activity === "find_hour" && asked.minute) continue;
      for (const [index, by] of [60, 5, 200, -1, 360, 15, -40].entries()) {
        const mistake = mistakeIn(asked, afterNoon(minutes + (activity === "find_hour" ? 60 : by)));
        const help = helpFor(Array(1 + ((minutes + index) % 4)).fill(mistake));
        const [english, japanese] = [en, ja].map((texts) =>
          aloud(texts, adviceFor(texts, activity, asked, 15, help)),
        );
        assert.doesNotMatch(english + japanese, /undefined|\d:\d|\d(じ|ふん|ぷん)/);
        assert(english.split(" ").length <= 12, english);
        if (asked.minute) assert.doesNotMatch(english, /points to/);
      }
    }
  }
});

test("the prompt and the help use the same wording for a time", () => {
  const time = at("2:40");
  const help = helpFor(Array(4).fill(mistakeInReading(time, at("3:40"))));
  assert.equal(asAsked(en, time, 5), "two forty");
  assert.equal(promptFor(en, "set_clock", { time }, 5), "Make it two forty.");
  assert.match(adviceFor(en, "read_clock", time, 5, help), /^It is two forty\./);
});
