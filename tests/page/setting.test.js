// A modelled child's hand in Set the clock. It knows only what the face shows, and is up to 4° out.

import assert from "node:assert/strict";
import { test } from "node:test";
import { LEVELS } from "../../static/js/lesson/questions.js";
import * as hands from "../../static/js/lesson/setting.js";
import { helpFor } from "../../static/js/lesson/slips.js";
import { inFigures } from "../../static/js/lesson/time.js";
import { adviceFor } from "../../static/js/lesson/words.js";
import { afterNoon, at, en, TIMES, timesOf } from "./support/lesson.js";

const OUT = 4;
const RADIUS = { shaft: 35, track: 55, numeral: 72, mark: 89 };
const shortAt = ({ hour, minute }) => 30 * (hour % 12) + minute / 2;
const longAt = ({ minute }) => 6 * minute;
const clockwise = (from, to) => (((to - from) % 360) + 360) % 360;
const shorter = (from, to) => clockwise(from - 180, to) - 180;

let seed = 617;
function chance() {
  seed = (48271 * seed) % 2147483647;
  return seed / 2147483647;
}
const anyOf = (choices) => choices[Math.floor(chance() * choices.length)];
/** The worst cases come as often as the rest. */
const slip = () => anyOf([-OUT, OUT, OUT * (2 * chance() - 1)]);

class Child {
  constructor(setting, task) {
    Object.assign(this, { setting, task });
  }

  get time() {
    return this.setting.time;
  }

  tap(angle, radius) {
    this.setting = hands.tapped(this.setting, { angle, radius }, this.task);
  }

  drag(from, turn, radius) {
    let drag = hands.grabbed(this.setting, { angle: from + slip(), radius });
    const moves = Math.ceil(Math.abs(turn) / 25) || 1;
    for (let move = 1; move <= moves; move++) {
      drag = hands.dragged(this.setting, drag, { angle: from + (turn * move) / moves, radius });
    }
    this.setting = hands.dropped(this.setting, drag, this.task);
  }

  light(hand) {
    const angle = hand === "hour" ? shortAt(this.time) : longAt(this.time);
    if (this.setting.lit !== hand) this.tap(angle + slip(), RADIUS.shaft);
  }

  dragShort(to) {
    this.drag(shortAt(this.time), shorter(shortAt(this.time), to), RADIUS.shaft);
  }

  tapShort(to, radius) {
    this.light("hour");
    this.tap(to, radius);
  }

  dragLong(way, to) {
    this.drag(longAt(this.time), way(longAt(this.time), to) + slip(), RADIUS.numeral);
  }

  tapLong(to, radius) {
    this.light("minute");
    this.tap(to + slip(), radius);
  }
}

const SHORT_WAYS = {
  "dragged to its numeral": (it, { hour }) => it.dragShort(30 * hour + slip()),
  "dragged to its true place": (it, time) => it.dragShort(shortAt(time) + slip()),
  "sent by a tap on its numeral": (it, { hour }) => it.tapShort(30 * hour + slip(), RADIUS.numeral),
  "sent by a tap on its true place": (it, time) =>
    it.tapShort(shortAt(time) + slip(), RADIUS.track),
};
const LONG_WAYS = {
  "dragged clockwise": (it, time) => it.dragLong(clockwise, longAt(time)),
  "dragged the shorter way": (it, time) => it.dragLong(shorter, longAt(time)),
  "sent by a tap on its numeral": (it, time) => it.tapLong(longAt(time), RADIUS.numeral),
  "sent by a tap on its mark": (it, time) => it.tapLong(longAt(time), RADIUS.mark),
};

/** A long hand that is already in its place is left there. */
function setLong(way, child, asked) {
  if (child.time.minute !== asked.minute) way(child, asked);
}

function* startsFor(asked, level) {
  yield hands.startingSetting(asked);
  for (let left = level < 15 ? 2 : 12; left > 0; left--) {
    const wrong = anyOf(timesOf(level).filter((time) => inFigures(time) !== inFigures(asked)));
    yield hands.settingAfterSlip(wrong, asked);
  }
}

for (const level of LEVELS) {
  test(`at level ${level} every method gives the right time, from the first position or a wrong one`, () => {
    for (const asked of timesOf(level)) {
      for (const start of startsFor(asked, level)) {
        for (const [shortName, short] of Object.entries(SHORT_WAYS)) {
          for (const [longName, long] of Object.entries(LONG_WAYS)) {
            const [shortFirst, longFirst] = [1, 2].map(() => new Child(start, { level, asked }));
            short(shortFirst, asked);
            setLong(long, shortFirst, asked);
            setLong(long, longFirst, asked);
            short(longFirst, asked);
            const method = `From ${inFigures(start.time)}: short ${shortName}, long ${longName}`;
            assert.deepEqual([shortFirst.time, longFirst.time], [asked, asked], method);
          }
        }
      }
    }
  });

  test(`at level ${level} a hand that is put in a wrong place stays wrong`, () => {
    for (const [minutes, asked] of TIMES.entries()) {
      if (minutes % level) continue;
      for (const off of [-120, 120, ...(level < 60 ? [-level, level] : [-60, 60])]) {
        const meant = afterNoon(minutes + off);
        // Just before the hour, the short hand's true place is on the next numeral.
        if (meant.minute === 0 && asked.minute > 50) continue;
        const child = new Child(hands.startingSetting(asked), { level, asked });
        if (meant.minute) child.drag(0, longAt(meant), RADIUS.numeral);
        child.dragShort(shortAt(meant));
        assert.equal(child.time.minute, meant.minute);
        if (Math.abs(off) >= 15) assert.equal(child.time.hour, meant.hour);
      }
    }
  });
}

/** Each piece of help, by its words, and every way to do just as it says. */
function* waysToObey(advice, asked) {
  const numeral = Number(advice.match(/(?:to|yellow|between|past) (\d+)/)?.[1]);
  if (/between|red part/.test(advice)) {
    for (const degrees of [1, 8, 15, 22, 29]) {
      yield (it) => it.dragShort(30 * numeral + degrees);
      yield (it) => it.tapShort(30 * numeral + degrees, RADIUS.track);
    }
  } else if (numeral) {
    for (const way of Object.values(SHORT_WAYS))
      yield (it) => way(it, { hour: numeral, minute: 0 });
    // The red part of an o'clock is centred on its numeral.
    if (/yellow/.test(advice))
      for (const by of [-14, 14]) yield (it) => it.dragShort(30 * numeral + by);
  } else if (/long/.test(advice)) {
    for (const way of Object.values(LONG_WAYS)) yield (it) => way(it, asked);
  } else {
    assert.match(advice, /you do it|yellow ones/);
    yield (it) => {
      it.dragShort(shortAt(asked) + slip());
      setLong(LONG_WAYS["dragged the shorter way"], it, asked);
    };
    if (!/yellow ones/.test(advice)) return;
    const outlines = [
      [shortAt(asked), RADIUS.shaft],
      [longAt(asked), RADIUS.numeral],
    ];
    for (const order of [outlines, outlines.toReversed()]) {
      yield (it) => {
        for (const [angle, radius] of order) it.tap(angle + slip(), radius);
        assert.deepEqual(it.time, asked);
      };
    }
  }
}

test("to do exactly as the help says always brings the answer nearer", () => {
  const halvesRight = (time, asked) =>
    (time.hour === asked.hour) + (time.minute === asked.minute) / 2;
  for (const level of LEVELS) {
    for (const asked of timesOf(level)) {
      for (const { time: wrong } of [...startsFor(asked, level)]) {
        for (const stage of [1, 2, 3, 4]) {
          const help = helpFor("set_clock", asked, Array(stage).fill(wrong));
          const advice = adviceFor(en, "set_clock", asked, wrong, help);
          for (const obey of waysToObey(advice, asked)) {
            const task = { level, asked, help };
            const child = new Child(hands.settingAfterSlip(wrong, asked), task);
            obey(child);
            const story = `${inFigures(wrong)} for ${inFigures(asked)}, "${advice}", ${inFigures(child.time)}`;
            assert(halvesRight(child.time, asked) > halvesRight(wrong, asked), story);
          }
        }
      }
    }
  }
});

test("a tap anywhere on the long hand picks it up, and moves nothing", () => {
  for (const level of LEVELS) {
    for (const asked of timesOf(level).filter(({ hour }) => hour > 1 && hour < 11)) {
      for (const radius of Object.values(RADIUS)) {
        const child = new Child(hands.startingSetting(asked), { level, asked });
        const before = child.time;
        child.tap(longAt(before) + slip(), radius);
        assert.deepEqual([child.time, child.setting.lit], [before, level < 60 ? "minute" : "hour"]);
      }
    }
  }
});

test("to put the long hand where it already is undoes nothing", () => {
  for (const level of LEVELS) {
    for (const asked of timesOf(60)) {
      for (const short of Object.values(SHORT_WAYS)) {
        for (const radius of Object.values(RADIUS)) {
          const child = new Child(hands.startingSetting(asked), { level, asked });
          short(child, asked);
          child.tap(slip(), radius);
          assert.deepEqual(child.time, asked);
        }
      }
    }
  }
});

test("the short hand follows the long one, across twelve in either direction", () => {
  for (const [minutes, time] of TIMES.entries()) {
    for (const by of [-130, -29, -7, 7, 29, 130]) {
      const child = new Child({ ...hands.startingSetting(), time }, { level: 1 });
      child.drag(longAt(time), 6 * by, RADIUS.mark);
      assert.deepEqual(child.time, afterNoon(minutes + by));
    }
  }
});

test("to wind on a whole hour leaves the hour that was right", () => {
  const child = new Child(hands.startingSetting(), { level: 30, asked: at("4:30") });
  child.dragShort(135);
  for (const from of [180, 0]) child.drag(from, 180, RADIUS.mark);
  assert.deepEqual(child.time, at("5:30"));
});

test("the light passes once, and is then on the hand that was last touched", () => {
  const child = new Child(hands.startingSetting(), { level: 15 });
  const seen = [
    () => child.tap(120, RADIUS.numeral),
    () => child.tap(180, RADIUS.numeral),
    () => child.tap(270, RADIUS.numeral),
    () => child.tap(shortAt(child.time), RADIUS.shaft),
    () => child.tap(60, RADIUS.numeral),
  ].map((press) => {
    press();
    return `${inFigures(child.time)} ${child.setting.lit}`;
  });
  assert.deepEqual(seen, ["4:00 minute", "4:30 minute", "4:45 minute", "4:45 hour", "2:45 hour"]);
});

test("the hands begin apart, and never in the hour that is asked", () => {
  for (const asked of TIMES) {
    const { time } = hands.startingSetting(asked);
    assert(time.hour !== asked.hour && Math.abs(shorter(shortAt(time), longAt(time))) >= 60);
  }
});
