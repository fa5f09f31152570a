// Tests the lesson's arithmetic, wording, questions and keys over all 720 times, without a browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { lessonAt, nextLesson, searchFor } from "../../static/js/lesson/address.js";
import {
  asShown,
  confirmed,
  emptyEntry,
  entryAfterSlip,
  pressed,
  takenBack,
  timeOf,
  typed,
} from "../../static/js/lesson/entry.js";
import {
  afterRightAnswer,
  atStartOfRound,
  needsAnotherTry,
  notGold,
} from "../../static/js/lesson/progress.js";
import { keysFor, LEVELS, minutesOf, roundsOf } from "../../static/js/lesson/questions.js";
import { anglesOf, inFigures, settled } from "../../static/js/lesson/time.js";
import { aloud, inWords, placesOfHands, wordingsOf } from "../../static/js/lesson/words.js";
import { afterNoon, at, en, ja, routes, TIMES, timesOf } from "./support/lesson.js";

test("the long hand goes round once an hour, and the short one once in twelve", () => {
  for (const [minutes, time] of TIMES.entries()) {
    assert.deepEqual(anglesOf(time), { hour: (360 * minutes) / 720, minute: (6 * minutes) % 360 });
  }
});

test("the hands settle on the nearest of a level's marks", () => {
  for (const [minutes, time] of TIMES.entries()) {
    for (const level of LEVELS) {
      assert.deepEqual(settled(time, level), afterNoon(level * Math.round(minutes / level)));
    }
  }
});

const NUMBERS = `one two three four five six seven eight nine ten eleven twelve thirteen fourteen
  fifteen sixteen seventeen eighteen nineteen twenty`.split(/\s+/);
const numberIn = (words) => words.split("-").reduce((sum, it) => sum + NUMBERS.indexOf(it) + 1, 0);

test("every time in English words can be parsed back to the same time", () => {
  const FORM = /^(?:(\w+) o'clock|(half|quarter|[\w-]+)( minutes?)? (past|to) (\w+))$/;
  for (const time of TIMES) {
    const [, oClock, amount, unit, relation, hour] = inWords(en, time).match(FORM);
    const minutes = oClock ? 0 : ({ half: 30, quarter: 15 }[amount] ?? numberIn(amount));
    assert.deepEqual(
      afterNoon(60 * numberIn(oClock ?? hour) + (relation === "to" ? -minutes : minutes)),
      time,
    );
    assert(minutes <= 30 && !["fifteen", "thirty"].includes(amount));
    assert.equal(unit, minutes % 5 ? ` minute${minutes > 1 ? "s" : ""}` : undefined);
  }
  assert.equal(inWords(en, at("12:45")), "quarter to one");
});

test("the five-minute and single-minute levels also use the digital wording", () => {
  const TENS = { oh: 0, twenty: 20, thirty: 30, forty: 40, fifty: 50 };
  for (const time of TIMES.filter(({ minute }) => minute)) {
    const [hour, ...minutes] = wordingsOf(en, time, 1)[0].split(/[ -]/);
    const minute = minutes.reduce((sum, word) => sum + (TENS[word] ?? numberIn(word)), 0);
    assert.deepEqual({ hour: numberIn(hour), minute }, time);
  }
  assert.deepEqual(wordingsOf(en, at("4:55"), 5), ["four fifty-five", "five to five"]);
  assert.deepEqual(wordingsOf(en, at("3:45"), 15), ["quarter to four"]);
  assert.deepEqual(wordingsOf(ja, at("4:30"), 5), ["4じ\u00a030ぷん", "4じはん"]);
});

test("every time in Japanese is written with figures and spoken in kana, with はん, ふん and ぷん used rightly", () => {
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
    const written = inWords(ja, time);
    assert.match(written, new RegExp(`^${time.hour}じ(はん|\u00a0${time.minute}[ふぷ]ん)?$`));
    const words = aloud(ja, written).replace("\u00a0", " ");
    assert.equal(written.slice(-1), words.slice(-1));
    assert.equal(written.includes("ぷ"), words.includes("ぷ"));
    const [, hour, half, minutes] = words.match(/^([ぁ-ん]+?)じ(?:(はん)| ([ぁ-ん]+)[ふぷ]ん)?$/);
    assert.deepEqual({ hour: read(hour), minute: half ? 30 : read(minutes ?? "") }, time);
    assert(time.minute % 30 === 0 ? !minutes : words.endsWith(LAST[time.minute % 10]), words);
  }
  assert.deepEqual(
    ["4:00", "7:30", "9:04"].map((it) => aloud(ja, inWords(ja, at(it)))),
    ["よじ", "しちじはん", "くじ\u00a0よんぷん"],
  );
});

test("a hand is said to point to a numeral only when it is on one, and no two times are described alike", () => {
  for (const time of TIMES) {
    const described = placesOfHands(en, time);
    assert.equal(described.includes("short hand points to"), time.minute === 0);
    assert.equal(described.includes("long hand points to"), time.minute % 5 === 0);
  }
  for (const texts of [en, ja]) {
    assert.equal(new Set(TIMES.map((time) => placesOfHands(texts, time))).size, 720);
  }
  assert.equal(
    placesOfHands(en, at("12:57")),
    "The short hand has passed 12, on its way to 1. The long hand is between 11 and 12, 2 marks after 11.",
  );
});

for (const level of LEVELS) {
  const deals = routes.map((route) =>
    roundsOf(route, level)
      .flat()
      .map(({ time }) => time),
  );
  const all = deals.flat();

  test(`at level ${level} a round has each hour once, and a third of its times are revision`, () => {
    for (const route of routes) {
      for (const [index, round] of roundsOf(route, level).entries()) {
        const isNextOfItsRank = (card) =>
          route.filter(([rank]) => rank === card[0])[index] === card;
        const cards = route.filter((card) => card[0] !== "K" && isNextOfItsRank(card));
        assert.deepEqual(
          round.map(({ card }) => card),
          cards,
        );
        assert.equal(new Set(round.map(({ time }) => time.hour)).size, 12);
      }
    }
    assert.deepEqual(new Set(all.map(({ minute }) => minute)), new Set(minutesOf(level)));
    const before = LEVELS[LEVELS.indexOf(level) - 1];
    const share = all.filter(({ minute }) => minute % before === 0).length / all.length;
    if (before) assert(Math.abs(share - 1 / 3) < 0.02, `${share}`);
  });

  test(`at level ${level} no guess but counting the piles does much better than chance`, () => {
    const chance = 1 / (12 * minutesOf(level).length);
    /**
     * Returns the success rate of the best guess from a clue. The guess is learned on half of the
     * deals, and tried on the other half.
     */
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
  });

  test(`at level ${level} every time can be entered with the keys, also when one part is kept`, () => {
    for (const time of timesOf(level)) {
      const [hour, figures] = inFigures(time).split(":");
      const presses = level === 60 ? [] : level === 1 ? [...figures] : [figures];
      assert(presses.every((each) => keysFor("minute", level).includes(each)));
      const { empty, hourKept, minutesKept } = entriesFor(time, level);
      assert.deepEqual(timeOf([hour, ...presses].reduce(pressed, empty)), time);
      assert.deepEqual(timeOf(pressed(minutesKept, hour)), time);
      if (level < 60) assert.deepEqual(timeOf(presses.reduce(pressed, hourKept)), time);
    }
  });

  test(`at level ${level} a typed time is marked once, at Enter`, () => {
    for (const time of TIMES) {
      for (const start of Object.values(entriesFor(at("3:30"), level))) {
        for (const text of [inFigures(time), inFigures(time).replace(":", "")]) {
          assert.deepEqual(markedOnTyping(text, start), []);
          assert.deepEqual(markedOnTyping(`${text}\n\n`, start), [inFigures(time)]);
        }
      }
    }
  });
}

test("counting the piles tells the hour about a quarter of the time, and always for a round's last card", () => {
  const rounds = routes.flatMap((route) => roundsOf(route, 60));
  const guesses = rounds.map((round) =>
    round.map(({ time }, index) => {
      const gone = round.slice(0, index).map((question) => question.time.hour);
      return keysFor("hour", 60).find((hour) => !gone.includes(Number(hour))) === `${time.hour}`;
    }),
  );
  // Chance is 1 in 12. With twelve hours left, then eleven and so on, the mean is 3.1 times that.
  const share = guesses.flat().filter(Boolean).length / guesses.flat().length;
  assert(share < 3.2 / 12 + 0.003, `${share}`);
  assert(guesses.every((round) => round.at(-1)));
});

/**
 * Returns the entry before a first try, and after a try that had only the hour or the minutes
 * right.
 */
function entriesFor(asked, level) {
  return {
    empty: emptyEntry(level),
    hourKept: entryAfterSlip({ hour: true, minute: false }, asked, level),
    minutesKept: entryAfterSlip({ hour: false, minute: true }, asked, level),
  };
}

/** Every time that is marked while a text is typed. A line break is Enter, and "<" is Backspace. */
function markedOnTyping(text, start) {
  const marked = [];
  let entry = start;
  for (const key of text) {
    entry = ({ "<": takenBack, "\n": confirmed }[key] ?? typed)(entry, key);
    if (!timeOf(entry)) continue;
    marked.push(inFigures(timeOf(entry)));
    entry = start;
  }
  return marked;
}

test("one or two typed figures are the part that is missing", () => {
  const { empty, hourKept, minutesKept } = entriesFor(at("3:45"), 1);
  for (const [start, text, marked] of [
    [empty, "11\n", []],
    [empty, "11\n20\n", ["11:20"]],
    [empty, "11\n420\n", ["4:20"]],
    [hourKept, "3\n", ["3:03"]],
    [hourKept, "34\n", ["3:34"]],
    [minutesKept, "12\n", ["12:45"]],
    [emptyEntry(60), "1\n", ["1:00"]],
    [emptyEntry(60), "12\n", ["12:00"]],
    [entriesFor(at("3:00"), 60).hourKept, "3\n", ["3:00"]],
  ]) {
    assert.deepEqual(markedOnTyping(text, start), marked, text);
  }
});

test("typed figures are shown as they will be marked, and can be taken back", () => {
  for (const [text, figures] of [
    ["10:5", "10:05"],
    ["105", "1:05"],
    ["0345", "3:45"],
    ["123456", "12:34"],
    [":3::456", "3:45"],
    ["315<<45", "3:45"],
    ["4:<<3:45", "3:45"],
  ]) {
    assert.deepEqual(markedOnTyping(`${text}\n`, emptyEntry(5)), [figures], text);
  }
  const { hour, minutes } = asShown([..."115"].reduce(typed, emptyEntry(5)));
  assert.deepEqual([hour, minutes], ["1", "15"]);
});

test("an on-screen key discards what was typed", () => {
  const entry = ["4", "15"].reduce(pressed, [..."930"].reduce(typed, emptyEntry(5)));
  assert.deepEqual(timeOf(asShown(entry)), at("4:15"));
});

test("questions that were not right first time can be tried again, and turn gold", () => {
  let progress = atStartOfRound({});
  for (let place = 0; place < 12; place++) {
    progress = afterRightAnswer({ ...progress, tries: place < 5 ? [at("1:00")] : [] });
  }
  assert.deepEqual([notGold(progress), needsAnotherTry(progress)], [[0, 1, 2, 3, 4], true]);
  progress = afterRightAnswer({ ...progress, toAsk: notGold(progress) });
  assert.deepEqual([progress.toAsk, needsAnotherTry(progress)], [[1, 2, 3, 4], false]);
});

test("Take back removes one digit at a time", () => {
  const once = takenBack(["3", "4"].reduce(pressed, emptyEntry(1)));
  assert.deepEqual([once.hour, once.minutes, takenBack(once)], ["3", "", emptyEntry(1)]);
});

test("each lesson leads to the next, and its URL holds all its options", () => {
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
