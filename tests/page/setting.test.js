// Simulates a child who moves the hands with the same taps and drags that the page uses. The child
// knows only what the screen shows, and misses by up to 4°.

import assert from "node:assert/strict";
import { test } from "node:test";
import { markHands, rangeOfShortHand } from "../../static/js/lesson/marking.js";
import { gearedHands, looseHands } from "../../static/js/lesson/mechanisms.js";
import { LEVELS, startingTime } from "../../static/js/lesson/questions.js";
import * as hands from "../../static/js/lesson/setting.js";
import { helpFor, mistakeInSetting } from "../../static/js/lesson/slips.js";
import { inFigures } from "../../static/js/lesson/time.js";
import { adviceFor } from "../../static/js/lesson/words.js";
import { afterNoon, at, en, TIMES, timesOf } from "./support/lesson.js";

const OUT = 4;
const RADIUS = { shaft: 35, numeral: 72 };
const shortAt = ({ hour, minute }) => 30 * (hour % 12) + minute / 2;
const longAt = ({ minute }) => 6 * minute;
const anglesAt = (time) => ({ hour: shortAt(time), minute: longAt(time) });
const shorter = (from, to) => ((((to - from + 180) % 360) + 360) % 360) - 180;

let seed = 617;
function chance() {
  seed = (48271 * seed) % 2147483647;
  return seed / 2147483647;
}
/** Returns a finger's error in degrees. Each extreme is as likely as all the values between. */
const wobble = (most = OUT) => most * [-1, 1, 2 * chance() - 1][Math.floor(3 * chance())];

class Child {
  constructor(start, mechanism) {
    this.setting = hands.settingAt(start);
    this.mechanism = mechanism;
  }

  get angles() {
    return this.setting.angles;
  }

  /** Presses that hand's button, if the hand is not lit already. */
  choose(hand) {
    if (this.setting.lit === hand) return;
    this.setting = hands.lighting(this.setting, hand, this.mechanism);
  }

  tap(angle, radius = RADIUS.numeral) {
    this.setting = hands.tapped(this.setting, { angle, radius }, this.mechanism);
  }

  /** Takes hold of the short hand by its shaft, or of the long one by its end. */
  drag(hand, turn) {
    const from = this.angles[hand];
    const radius = hand === "hour" ? RADIUS.shaft : RADIUS.numeral;
    const touched = hands.handUnder({ angle: from + wobble(), radius }, this.angles);
    const moves = Math.ceil(Math.abs(turn) / 25) || 1;
    let held = this.setting;
    for (let move = 1; move <= moves; move++) {
      const spot = { angle: from + (turn * move) / moves, radius };
      held = hands.dragged(held, touched, spot, this.mechanism);
    }
    this.setting = hands.dropped(held, this.mechanism);
  }

  /** Single minutes are 6° apart, so there the child takes care to be nearest to the mark. */
  put(hand, place, method) {
    const { level } = this.mechanism;
    if (hand === "minute" && level === 60) return;
    const angle = place + wobble(hand === "minute" && level === 1 ? 2.9 : OUT);
    if (method === "drag") return this.drag(hand, shorter(this.angles[hand], angle));
    this.choose(hand);
    this.tap(angle);
  }
}

const childAsked = (asked, level) => new Child(startingTime(asked), looseHands(level));

/** Yields a child for each method of placing the hands: either hand first, by tap or by drag. */
function* childrenAiming(places, asked, level) {
  for (const [first, second] of [
    ["hour", "minute"],
    ["minute", "hour"],
  ]) {
    for (const firstMethod of ["tap", "drag"]) {
      for (const secondMethod of ["tap", "drag"]) {
        const child = childAsked(asked, level);
        child.put(first, places[first], firstMethod);
        child.put(second, places[second], secondMethod);
        yield child;
      }
    }
  }
}

/** Asserts the kind of mistake that Check finds, or "right", however the hands were placed. */
function assertMarked(places, asked, level, expected) {
  for (const { angles } of childrenAiming(places, asked, level)) {
    const marked = mistakeInSetting(asked, angles)?.slip ?? "right";
    const story = `${JSON.stringify(angles)} for ${inFigures(asked)} at level ${level}: ${marked}`;
    assert.match(marked, expected, story);
  }
}

function* everyQuestion() {
  for (const level of LEVELS) for (const asked of timesOf(level)) yield [asked, level];
}

test("hands that are put in their exact positions are marked right", () => {
  for (const [asked, level] of everyQuestion()) {
    assertMarked(anglesAt(asked), asked, level, /right/);
  }
});

test("a short hand on its own numeral is right up to half past, and left behind after that", () => {
  for (const [asked, level] of everyQuestion()) {
    const places = { hour: 30 * asked.hour, minute: longAt(asked) };
    assertMarked(places, asked, level, asked.minute <= 30 ? /right/ : /left_behind/);
  }
});

const WRONG = /^(?!right)/;

/**
 * For each misconception: where it puts the hands (`places`), the times at which that is wrong
 * (`when`), and the kind of mistake that must be recognised (`slip`).
 */
const MISCONCEPTIONS = {
  "is an hour late": {
    places: (asked) => ({ hour: shortAt(asked) + 30 }),
    slip: ({ minute }) => (minute > 0 && minute < 50 ? /not_yet/ : WRONG),
  },
  "is an hour early": { places: (asked) => ({ hour: shortAt(asked) - 30 }) },
  "puts the short hand on the next numeral": {
    places: ({ hour }) => ({ hour: 30 * hour + 30 }),
    // Later than this, the true place is within a finger's width of that numeral.
    when: ({ minute }) => minute > 0 && minute <= 42,
    slip: () => /not_yet/,
  },
  "swaps the hands": {
    places: (asked) => ({ hour: longAt(asked), minute: 30 * asked.hour }),
    when: (asked, level) => level < 60 && Math.abs(shorter(shortAt(asked), longAt(asked))) > 45,
    slip: () => /swapped/,
  },
  "takes a numeral for the minutes": {
    places: ({ minute }) => ({ minute: 30 * minute }),
    when: ({ minute }) => minute > 0 && minute <= 12,
    slip: () => /numeral/,
  },
  "puts the long hand one place too far": {
    places: (asked, level) => ({ minute: longAt(asked) + (level === 1 ? 6 : 30) }),
    when: (_, level) => level < 60,
    slip: () => /minutes|numeral/,
  },
  "puts the long hand one place short": {
    places: (asked, level) => ({ minute: longAt(asked) - (level === 1 ? 6 : 30) }),
    when: (_, level) => level < 60,
    slip: () => /minutes|numeral/,
  },
  "leaves the long hand at twelve": {
    places: () => ({ minute: 0 }),
    when: ({ minute }) => minute > 0,
  },
  "leaves the short hand on its numeral": {
    places: ({ hour }) => ({ hour: 30 * hour }),
    when: ({ minute }) => minute > 30,
  },
};

function* mistakenQuestions({ places, when = () => true }) {
  for (const [asked, level] of everyQuestion()) {
    if (when(asked, level)) yield [{ ...anglesAt(asked), ...places(asked, level) }, asked, level];
  }
}

/** Presses Check. After a wrong answer, the wrong hand is lit, and the help is returned. */
function check(child, asked, mistakes) {
  const mistake = mistakeInSetting(asked, child.angles);
  if (!mistake) return null;
  mistakes.push(mistake);
  child.setting = hands.settingAfterSlip(child.setting, mistake.isRight);
  return helpFor(mistakes);
}

function middleOfShading(asked) {
  const { from, to } = rangeOfShortHand(asked);
  return 30 * asked.hour + (from + to) / 2;
}

/**
 * Children who cannot read. Each taps only what the help shows, and never presses a hand's button.
 */
const NON_READERS = {
  "the shading and the count"(child, help, asked) {
    if (help.hour) child.tap(middleOfShading(asked) + wobble(), RADIUS.shaft);
    if (help.fives) child.tap(longAt(asked) + wobble(2.9));
  },
  "only the yellow outline"(child, help, asked) {
    if (!help.answer) return;
    const outlines = anglesAt(asked);
    for (const _ of ["first", "second"]) child.tap(outlines[child.setting.lit] + wobble(2.9));
  },
};

/** Where a reader puts the short hand, in degrees past the numeral that the words name. */
const WORDS_FOR_PLACES = [
  [/(?:goes|hand) on (\d+)\./, 0],
  [/just past (\d+)\./, 5],
  [/between (\d+) and/, 15],
  [/on towards (\d+)\./, -15],
];

for (const [name, misconception] of Object.entries(MISCONCEPTIONS)) {
  test(`a child who ${name} is marked wrong`, () => {
    for (const [places, asked, level] of mistakenQuestions(misconception)) {
      assertMarked(places, asked, level, misconception.slip?.(asked) ?? WRONG);
    }
  });

  test(`a child who ${name} and cannot read reaches the answer, and gets no help twice`, () => {
    for (const [places, asked, level] of mistakenQuestions(misconception)) {
      for (const [heeds, follow] of Object.entries(NON_READERS)) {
        const [child] = childrenAiming(places, asked, level);
        const [mistakes, seen] = [[], new Set()];
        for (let help = check(child, asked, mistakes); help; help = check(child, asked, mistakes)) {
          const picture = JSON.stringify({ ...help, slip: null });
          assert(!seen.has(picture), `${inFigures(asked)} by ${heeds}: ${picture}`);
          seen.add(picture);
          follow(child, help, asked);
        }
        assert(mistakes.length > 0 && mistakes.length <= (heeds.startsWith("only") ? 4 : 3));
      }
    }
  });
}

test("a child who follows the words of the first help gets the short hand right", () => {
  for (const misconception of Object.values(MISCONCEPTIONS)) {
    for (const [places, asked, level] of mistakenQuestions(misconception)) {
      const [child] = childrenAiming(places, asked, level);
      const help = check(child, asked, []);
      if (help.hand !== "hour") continue;
      const advice = adviceFor(en, "set_clock", asked, level, help);
      const [words, degrees] = WORDS_FOR_PLACES.find(([pattern]) => pattern.test(advice));
      child.tap(30 * advice.match(words)[1] + degrees + wobble());
      assert(markHands(asked, child.angles).hour, `${inFigures(asked)}: ${advice}`);
    }
  }
});

test("the short hand is right within its range, and wrong just outside it", () => {
  for (const [figures, from, to] of [
    ["12:00", -8, 10],
    ["3:15", 82, 107.5],
    ["3:30", 82, 115],
    ["3:31", 98, 115],
    ["3:45", 98, 117],
    ["11:55", 338, 362],
  ]) {
    const asked = at(figures);
    const isRight = (hour) => markHands(asked, { hour, minute: longAt(asked) }).hour;
    const marks = [from - 0.1, from, to, to + 0.1].map(isRight);
    assert.deepEqual(marks, [false, true, true, false], figures);
  }
});

test("a hand stays where it is put, and does not move the other", () => {
  for (const level of [30, 15, 5, 1]) {
    for (let angle = 0.5; angle < 360; angle += 7) {
      const step = level === 1 ? 6 : 30;
      const child = childAsked(at("3:00"), level);
      child.tap(angle);
      assert.deepEqual(child.angles, { hour: angle, minute: 0 });
      child.drag("minute", angle + 360);
      const minute = (step * Math.round(angle / step)) % 360;
      assert.deepEqual(child.angles, { hour: angle, minute });
    }
  }
});

test("at the O'clock level the short hand settles on a numeral, and the long one stays at twelve", () => {
  const child = childAsked(at("3:00"), 60);
  child.tap(104);
  child.drag("minute", 200);
  assert.deepEqual([child.angles, child.setting.lit], [{ hour: 90, minute: 0 }, "hour"]);
});

test("a tap moves the lit hand even onto the other hand, but a tap on the pivot does nothing", () => {
  const child = childAsked(at("12:15"), 15);
  child.tap(90, 5);
  child.tap(0, RADIUS.shaft);
  assert.deepEqual(child.angles, { hour: 0, minute: 0 });
});

for (const mechanism of [looseHands, gearedHands]) {
  test(`with ${mechanism.name} the lit hand switches once, and then a button or a drag selects it`, () => {
    const child = new Child(at("10:00"), mechanism(15));
    const lights = [
      () => child.tap(120),
      () => child.tap(180),
      () => child.tap(270),
      () => child.choose("hour"),
      () => child.tap(60),
      () => child.drag("minute", 90),
    ].map((press) => {
      press();
      return child.setting.lit;
    });
    assert.deepEqual(lights, ["minute", "minute", "minute", "hour", "hour", "minute"]);
  });
}

test("the arrow keys reach every time, from wherever a finger left the short hand", () => {
  for (const [asked, level] of everyQuestion()) {
    const mechanism = looseHands(level);
    let angles = mechanism.send({ hour: 0, minute: 0 }, "hour", 360 * chance());
    const wanted = { hour: 30 * asked.hour + (asked.minute > 30 ? 15 : 0), minute: longAt(asked) };
    for (const [hand, angle] of Object.entries(wanted)) {
      for (let presses = 0; presses < 60 && angles[hand] !== angle % 360; presses++) {
        angles = mechanism.step(angles, hand, asked.hour % 2 ? 1 : -1);
      }
      assert.equal(angles[hand], angle % 360);
    }
    assert.equal(mistakeInSetting(asked, angles), null);
  }
});

test("the hands begin apart, with the short one in a wrong place", () => {
  for (const asked of TIMES) {
    const angles = anglesAt(startingTime(asked));
    assert(Math.abs(shorter(angles.hour, angles.minute)) >= 60);
    assert(!markHands(asked, angles).hour, inFigures(asked));
  }
});

test("on the free clock, each hand turns the other, across twelve in either direction", () => {
  for (const [minutes, time] of TIMES.entries()) {
    for (const by of [-130, -7, 7, 130]) {
      const child = new Child(time, gearedHands(1));
      child.drag("minute", 6 * by);
      assert.deepEqual(child.angles, anglesAt(afterNoon(minutes + by)));
    }
    const child = new Child(time, gearedHands(1));
    child.drag("hour", shorter(shortAt(time), 137));
    assert.deepEqual(child.angles, anglesAt(at("4:30")));
  }
});

test("on the free clock, a tap changes only the hour or only the minutes", () => {
  for (const [time, level] of everyQuestion()) {
    const child = new Child(time, gearedHands(level));
    child.put("hour", 120, "tap");
    assert.deepEqual(child.angles, anglesAt({ ...time, hour: 4 }));
    child.put("minute", 0, "tap");
    assert.deepEqual(child.angles, anglesAt(at("4:00")));
  }
});

test("on the free clock, an arrow key moves by an hour or by the level's step", () => {
  for (const level of LEVELS) {
    const { step } = gearedHands(level);
    const noon = anglesAt(afterNoon(0));
    assert.deepEqual(step(noon, "hour", 1), anglesAt(afterNoon(60)));
    assert.deepEqual(step(noon, "minute", -1), anglesAt(afterNoon(-level)));
  }
});
