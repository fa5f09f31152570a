// Help: the names of slips, and a modelled child who has one misconception and cannot read.

import assert from "node:assert/strict";
import { test } from "node:test";
import { entryAfterSlip, nextKey, pressed, timeOf } from "../../static/js/lesson/entry.js";
import { LEVELS } from "../../static/js/lesson/questions.js";
import { helpFor, slipOf } from "../../static/js/lesson/slips.js";
import { inFigures } from "../../static/js/lesson/time.js";
import { adviceFor, aloud } from "../../static/js/lesson/words.js";
import { afterNoon, at, en, ja, TIMES, timesOf } from "./support/lesson.js";

test("each slip is named", () => {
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
    ["set_clock", "3:10", "3:50", "numeral"],
    ["set_clock", "4:00", "12:00", "hour"],
    ["find_hour", "7:00", "12:00", "hour"],
  ]) {
    assert.equal(
      slipOf(activity, at(asked), at(answer)),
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

/** What is lit, as figures that can be matched without reading a word. */
function seenOf(help, asked) {
  return {
    hand: help.hand,
    numeral: help.hour ? asked.hour : null,
    lastCount: help.fives ? asked.minute : null,
    isRunning: help.run,
    isAnswerLit: help.answer,
  };
}

/** In Read the clock, by the yellow key alone. */
function byLitKeys(given, asked, level) {
  let entry = entryAfterSlip(given, asked);
  while (!timeOf(entry, level)) entry = pressed(entry, nextKey(entry, asked, level));
  return timeOf(entry, level);
}

for (const [name, misconceive] of Object.entries(MISCONCEPTIONS)) {
  for (const heeds of ["numerals and counts", "only the answer"]) {
    test(`a child who ${name}, and heeds ${heeds}, is never stuck and gets no help twice`, () => {
      for (const activity of ["read_clock", "set_clock"]) {
        for (const level of LEVELS) {
          for (const asked of timesOf(level)) {
            const believed = misconceive(asked);
            let given = { hour: believed.hour, minute: onAMark(believed.minute, level) };
            const [tries, pictures] = [[], new Set()];
            while (inFigures(given) !== inFigures(asked)) {
              tries.push(given);
              const seen = seenOf(helpFor(activity, asked, tries), asked);
              assert(
                !pictures.has(JSON.stringify(seen)),
                `${tries.map(inFigures)} for ${inFigures(asked)}`,
              );
              pictures.add(JSON.stringify(seen));
              if (seen.isAnswerLit) given = byLitKeys(given, asked, level);
              else if (heeds === "numerals and counts") {
                given = {
                  hour: seen.numeral ?? given.hour,
                  minute: seen.lastCount ?? given.minute,
                };
              }
            }
            assert(tries.length <= (heeds === "only the answer" ? 4 : 3));
          }
        }
      }
    });
  }
}

test("every stage has a short sentence that can be read aloud", () => {
  for (const [minutes, asked] of TIMES.entries()) {
    for (const activity of ["find_hour", "read_clock", "set_clock"]) {
      if (activity === "find_hour" && asked.minute) continue;
      for (const [index, by] of [60, 5, 200, -1, 360, 15].entries()) {
        const answer = afterNoon(minutes + (activity === "find_hour" ? 60 : by));
        const help = helpFor(activity, asked, Array(1 + ((minutes + index) % 4)).fill(answer));
        const [english, japanese] = [en, ja].map((texts) =>
          aloud(texts, adviceFor(texts, activity, asked, answer, help)),
        );
        assert.doesNotMatch(english + japanese, /undefined|\d:\d|\d(じ|ふん|ぷん)/);
        assert(english.split(" ").length <= 12, english);
        if (asked.minute) assert.doesNotMatch(english, /points to/);
      }
    }
  }
});
