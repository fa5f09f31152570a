// The lesson's clock, words, questions and help, over every time. None of it needs a browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { textsFrom } from "../../static/js/common/texts.js";
import { lessonAt, nextLesson, searchFor } from "../../static/js/lesson/address.js";
import {
  confirmed,
  NO_ENTRY,
  pressed,
  takenBack,
  timeOf,
  typed,
} from "../../static/js/lesson/entry.js";
import {
  keysFor,
  LEVELS,
  minutesOf,
  questionsOf,
  startingTime,
} from "../../static/js/lesson/questions.js";
import { helpFor, slipOf } from "../../static/js/lesson/slips.js";
import {
  anglesOf,
  inFigures,
  placeLongHand,
  settled,
  turnLongHand,
  turnShortHand,
} from "../../static/js/lesson/time.js";
import { adviceFor, inWords, placesOfHands } from "../../static/js/lesson/words.js";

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
const [en, ja] = [textsFrom(given.en, "en"), textsFrom(given.ja, "ja")];

const at = (figures) => {
  const [hour, minute] = figures.split(":").map(Number);
  return { hour, minute };
};
/** The time so many minutes after noon, by the platform's own calendar. */
function afterNoon(minutes) {
  const date = new Date(Date.UTC(2000, 0, 1, 12, minutes));
  return { hour: date.getUTCHours() % 12 || 12, minute: date.getUTCMinutes() };
}
const TIMES = Array.from({ length: 720 }, (_, minutes) => afterNoon(minutes));

test("the long hand goes round once an hour, and the short one once in twelve", () => {
  for (const [minutes, time] of TIMES.entries()) {
    assert.deepEqual(anglesOf(time), { hour: (360 * minutes) / 720, minute: (6 * minutes) % 360 });
  }
});

test("the short hand follows the long one, across twelve in either direction", () => {
  for (const [minutes, time] of TIMES.entries()) {
    for (const by of [-29, -7, -1, 1, 7, 29]) {
      const angle = (6 * (time.minute + by) + 360) % 360;
      assert.deepEqual(turnLongHand(time, angle), afterNoon(minutes + by));
    }
  }
});

test("the short hand moves by whole hours, and a tap for the long one keeps the hour", () => {
  for (const [minutes, time] of TIMES.entries()) {
    for (let hours = 0; hours < 12; hours++) {
      const wanted = afterNoon(minutes + 60 * hours);
      for (const off of [-14, 14]) {
        assert.deepEqual(turnShortHand(time, anglesOf(wanted).hour + off), wanted);
      }
    }
    assert.deepEqual(placeLongHand(time, -100, 15), { hour: time.hour, minute: 45 });
  }
});

test("the hands settle on the nearest of a level's marks, and never begin on the answer", () => {
  for (const [minutes, time] of TIMES.entries()) {
    for (const level of LEVELS) {
      assert.deepEqual(settled(time, level), afterNoon(level * Math.round(minutes / level)));
    }
    assert.notDeepEqual(startingTime(time), time);
  }
});

const NUMBERS = `one two three four five six seven eight nine ten eleven twelve thirteen fourteen
  fifteen sixteen seventeen eighteen nineteen twenty`.split(/\s+/);
const numberIn = (words) => words.split("-").reduce((sum, it) => sum + NUMBERS.indexOf(it) + 1, 0);

test("every time in English reads back as itself", () => {
  const FORM = /^(?:(\w+) o'clock|(half|quarter|[\w-]+)( minutes?)? (past|to) (\w+))$/;
  for (const time of TIMES) {
    const [, whole, amount, unit, way, hour] = inWords(en, time).match(FORM);
    const minutes = whole ? 0 : ({ half: 30, quarter: 15 }[amount] ?? numberIn(amount));
    assert.deepEqual(
      afterNoon(60 * numberIn(whole ?? hour) + (way === "to" ? -minutes : minutes)),
      time,
    );
    assert(minutes <= 30 && !["fifteen", "thirty"].includes(amount));
    assert.equal(unit, minutes % 5 ? ` minute${minutes > 1 ? "s" : ""}` : undefined);
  }
  assert.equal(inWords(en, at("12:45")), "quarter to one");
});

test("every time in Japanese is in kana, with はん, ふん and ぷん used rightly", () => {
  const DIGITS = {
    いち: 1,
    いっ: 1,
    に: 2,
    さん: 3,
    よ: 4,
    よん: 4,
    ご: 5,
    ろく: 6,
    ろっ: 6,
    しち: 7,
    なな: 7,
    はち: 8,
    はっ: 8,
    く: 9,
    きゅう: 9,
  };
  const read = (kana) => {
    const [ones, tens] = kana.split(/じゅ[うっ]/).reverse();
    return (tens === undefined ? 0 : 10 * (DIGITS[tens] ?? 1)) + (DIGITS[ones] ?? 0);
  };
  const LAST = [
    "じゅっぷん",
    "いっぷん",
    "にふん",
    "さんぷん",
    "よんぷん",
    "ごふん",
    "ろっぷん",
    "ななふん",
    "はっぷん",
    "きゅうふん",
  ];
  for (const time of TIMES) {
    const words = inWords(ja, time);
    const [, hour, half, minutes] = words.match(/^([ぁ-ん]+?)じ(?:(はん)| ([ぁ-ん]+)[ふぷ]ん)?$/);
    assert.deepEqual({ hour: read(hour), minute: half ? 30 : read(minutes ?? "") }, time);
    assert(time.minute % 30 === 0 ? !minutes : words.endsWith(LAST[time.minute % 10]), words);
  }
  assert.deepEqual(
    ["4:00", "7:30", "9:04"].map((it) => inWords(ja, at(it))),
    ["よじ", "しちじはん", "くじ よんぷん"],
  );
});

test("a hand points to a numeral only when it is on one, and no two times are told alike", () => {
  for (const time of TIMES) {
    const told = placesOfHands(en, time);
    assert.equal(told.includes("short hand points to"), time.minute === 0);
    assert.equal(told.includes("long hand points to"), time.minute % 5 === 0);
  }
  for (const texts of [en, ja]) {
    assert.equal(new Set(TIMES.map((time) => placesOfHands(texts, time))).size, 720);
  }
  assert.equal(
    placesOfHands(en, at("12:57")),
    "The short hand is between 12 and 1. The long hand is between 11 and 12, 2 marks after 11.",
  );
});

for (const level of LEVELS) {
  const deals = given.routes.map((route) => questionsOf(route, level).map(({ time }) => time));
  const all = deals.flat();

  test(`at level ${level} a deal has four of each hour, and a third of its times are revision`, () => {
    assert(
      deals.every(
        (times) => times.length === 48 && times.filter(({ hour }) => hour === 7).length === 4,
      ),
    );
    assert.deepEqual(new Set(all.map(({ minute }) => minute)), new Set(minutesOf(level)));
    const before = LEVELS[LEVELS.indexOf(level) - 1];
    const share = all.filter(({ minute }) => minute % before === 0).length / all.length;
    if (before) assert(Math.abs(share - 1 / 3) < 0.02, `${share}`);
  });

  test(`at level ${level} no way of guessing does much better than chance among the keys`, (t) => {
    const chance = 1 / (12 * minutesOf(level).length);
    /** The best that any rule can do which goes by this clue: it learns on half, and is tried on half. */
    function bestBy(clue) {
      const seen = new Map();
      for (const times of deals.slice(0, 150)) {
        for (const [index, time] of times.entries()) {
          const counts = seen.get(clue(times, index)) ?? new Map();
          seen.set(
            clue(times, index),
            counts.set(inFigures(time), (counts.get(inFigures(time)) ?? 0) + 1),
          );
        }
      }
      const best = new Map(
        [...seen].map(([key, counts]) => [key, [...counts].sort((a, b) => b[1] - a[1])[0][0]]),
      );
      return rightShare((times, index) => best.get(clue(times, index)));
    }
    function rightShare(guess) {
      const tried = deals
        .slice(150)
        .flatMap((times) => times.map((time, index) => guess(times, index) === inFigures(time)));
      return tried.filter(Boolean).length / tried.length;
    }
    const shares = {
      always: bestBy(() => 0),
      byPlace: bestBy((_, index) => index),
      byLastAnswer: bestBy((times, index) => index && inFigures(times[index - 1])),
    };
    for (const [name, share] of Object.entries(shares)) {
      assert(share < 1.5 * chance + 0.003, `${name} is right ${share} of the time`);
    }
    // A real deck runs out of each rank, so counting the cards helps, above all at the very end.
    const counting = rightShare((times, index) => {
      const gone = (hour) => times.slice(0, index).filter((time) => time.hour === hour).length;
      const [hour] = keysFor("hour", level)
        .map(Number)
        .sort((a, b) => gone(a) - gone(b));
      return inFigures({ hour, minute: minutesOf(level).at(-1) });
    });
    t.diagnostic(JSON.stringify({ chance, ...shares, counting }));
    assert(counting < 3.2 * chance + 0.003, `${counting}`);
  });

  test(`at level ${level} every time can be given by the keys, and by typing`, () => {
    for (const time of TIMES.filter(({ minute }) => minute % level === 0)) {
      const [hour, minutes] = inFigures(time).split(":");
      const presses = level === 60 ? [] : level === 1 ? [...minutes] : [minutes];
      assert(presses.every((figures) => keysFor("minute", level).includes(figures)));
      assert.deepEqual(timeOf([hour, ...presses].reduce(pressed, NO_ENTRY), level), time);
      const afterColon = confirmed([...hour].reduce(typed, NO_ENTRY));
      assert.deepEqual(timeOf([...presses.join("")].reduce(typed, afterColon), level), time);
      if (level === 60) continue;
      const bare = [...(hour + minutes)].reduce(typed, NO_ENTRY);
      assert.deepEqual(timeOf(bare, level) ?? timeOf(confirmed(bare), level), time);
    }
  });
}

test("a slip is taken back one figure at a time", () => {
  const once = takenBack(["3", "4"].reduce(pressed, NO_ENTRY));
  assert.deepEqual([once, takenBack(once)], [pressed(NO_ENTRY, "3"), NO_ENTRY]);
});

test("each slip is named", () => {
  for (const [activity, asked, answer, slip] of [
    ["read_clock", "3:45", "4:45", "not_yet"],
    ["read_clock", "12:30", "1:30", "not_yet"],
    ["read_clock", "8:45", "9:45", "not_yet"],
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

test("help comes in stages, and always has words that can be read aloud", () => {
  const stages = (answer) =>
    [1, 2, 3].map((tries) => {
      const help = helpFor("read_clock", at("3:45"), Array(tries).fill(at(answer)));
      return ["wedge", "fives", "run"].filter((kind) => help[kind]).join(" ");
    });
  assert.deepEqual(stages("4:45"), ["", "wedge", "wedge fives run"]);
  assert.deepEqual(stages("3:09"), ["", "fives", "wedge fives run"]);

  for (const [minutes, asked] of TIMES.entries()) {
    for (const activity of ["find_hour", "read_clock", "set_clock"]) {
      for (const [index, by] of [60, 5, 200, -1, 360, 15].entries()) {
        const answer = afterNoon(minutes + by);
        const help = helpFor(activity, asked, Array(1 + ((minutes + index) % 3)).fill(answer));
        for (const texts of [en, ja]) {
          assert.doesNotMatch(
            adviceFor(texts, activity, asked, answer, help),
            /undefined|\d:\d|points to/,
          );
        }
      }
    }
  }
});

test("each lesson leads to the next, and its address says all of it", () => {
  const addresses = [];
  for (
    let lesson = lessonAt("?find_hour=1&minutes=5&voice=1&deal=617");
    lesson;
    lesson = nextLesson(lesson)
  ) {
    assert.deepEqual(lessonAt(searchFor(lesson)), lesson);
    addresses.push(searchFor(lesson));
  }
  assert.deepEqual(
    [addresses.length, addresses[0], addresses[3]],
    [11, "?find_hour=1&voice=1&deal=617", "?read_clock=1&minutes=15&voice=1&deal=617"],
  );
});
