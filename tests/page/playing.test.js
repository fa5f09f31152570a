import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { HOURS, hourOf } from "../../static/js/game/cursor.js";
import { timesFor } from "../../static/js/game/times.js";
import { fetchTimelines } from "./support/real-server.js";
import { World } from "./support/world.js";

const timelines = await fetchTimelines([1, 8, 12, 617, 122874]);

let world;
beforeEach(() => (world = new World(timelines)));

async function playing(settings, deal, rule = "classic") {
  const tab = await world.play(deal, rule, 0);
  tab.core.settings.choose(settings);
  tab.core.session.amend();
  return tab;
}

function pressesToTheEnd(tab) {
  let presses = 0;
  for (; !tab.scene.over; presses++) tab.do("advance");
  return presses;
}

for (const [deal, rule, step] of [
  [617, "classic", 0],
  [617, "classic", 5],
  [617, "one-restart", 68],
  [617, "classic", 68],
  [12, "classic", 104],
]) {
  test(`a reload at step ${step} under ${rule} brings back the layout and its undo`, async () => {
    const before = await world.play(deal, rule, step);
    const tab = before.reload();
    await world.flow();
    assert.deepEqual(tab.scene.position, before.scene.position);
    assert.deepEqual(
      tab.do(...Array(step).fill("undo")).scene.position,
      timelines.get(`${deal}`).start,
    );
  });
}

test("a deal counts once through undo, reload and replay", async () => {
  const tab = (await world.play(617)).do("undo", "advance").reload();
  await world.flow();
  tab.do("replay").advance();
  assert.equal(tab.core.records.of("classic").headline.finished, 1);
});

for (const [command, pile, step] of [
  ["undo", undefined, 0],
  ["putBack", undefined, 0],
  ["tap", "4", 2],
  ["tap", "9", 1],
]) {
  test(`before Continue, ${command} ${pile ?? ""} plays on`, async () => {
    const tab = (await world.play(617, "classic", 1)).reload();
    await world.flow();
    tab.core.command(command, pile);
    assert.deepEqual([tab.scene.mode, tab.scene.game.step], ["playing", step]);
  });
}

test("Pause blocks play and keeps the held card", async () => {
  const tab = (await world.play(617, "classic", 1)).do(
    "pause",
    "undo",
    "place",
    "putBack",
    "newDeal",
  );
  assert.deepEqual([tab.scene.mode, tab.scene.position.held], ["paused", "4H"]);
  assert.equal(tab.do("advance").shows, "classic 617 at 1");
});

test("a restart that is due names its pile, and a tap there takes it", async () => {
  const tab = await world.play(617, "one-restart", 68);
  assert.equal(tab.scene.restartAt, "A");
  tab.core.command("tap", "A");
  assert.deepEqual([tab.scene.position.source, tab.scene.restartAt], ["A", null]);
});

test("a new best is noted only when an earlier deal is beaten", async () => {
  const noted = [];
  for (const deal of [617, 122874, 1]) noted.push((await world.play(deal)).scene.newBest);
  assert.deepEqual(noted, [false, false, true]);
});

test("One tap: a complete deal is 53 presses, and a restart is a press of its own", async () => {
  assert.equal(pressesToTheEnd(await playing({ one_tap: true }, 12)), 53);
  assert.equal(pressesToTheEnd(await playing({}, 8, "one-restart")), 53 + 2);
  assert.equal(pressesToTheEnd(await playing({}, 617)), 1 + 34);
  assert.equal(world.open().core.records.of("classic").best_sorted, 52);
});

test("One tap: Undo takes one step, and reveals nothing until asked", async () => {
  const tab = (await playing({ one_tap: true }, 12)).advance(2);
  const steps = ["undo", "undo", "advance", "putBack", "advance"].map(
    (name) => tab.do(name).scene.game.step,
  );
  assert.deepEqual(steps, [2, 1, 3, 2, 3]);
});

test("Find the hour: Show me brings the help for one card, and the next press places it", async () => {
  const tab = (await playing({ find_hour: true }, 617)).advance(1);
  assert.deepEqual([tab.scene.target, tab.do("showMe").scene.target], [null, "4"]);
  tab.advance(2);
  assert.deepEqual([tab.scene.game.step, tab.scene.target], [3, null]);
});

test("Find the hour: the first wrong pile is only named, and the second brings the help", async () => {
  const tab = (await playing({ find_hour: true }, 617)).advance(1);
  tab.core.command("tap", "5");
  assert.deepEqual([tab.scene.target, tab.scene.misses], [null, ["5"]]);
  tab.core.command("tap", "9");
  assert.deepEqual([tab.scene.game.step, tab.scene.target], [1, "4"]);
  tab.advance(2).core.command("tap", "9");
  assert.equal(tab.scene.target, null);
});

for (const way of ["find_hour", "read_clock"]) {
  test(`${way}: pressing the large buttons blindly gets nowhere`, async () => {
    const tab = await playing({ [way]: true }, 617);
    for (let presses = 0; presses < 5; presses++) tab.do("reveal", "place", "advance");
    assert.deepEqual([tab.scene.game.step, tab.scene.target], [1, null]);
  });
}

test("Find the hour: the right pile places at once, and with One tap reveals the next", async () => {
  const tab = (await playing({ find_hour: true, one_tap: true }, 617)).advance(1);
  tab.core.command("tap", "4");
  assert.deepEqual([tab.scene.game.step, tab.scene.target], [3, null]);
});

test("Find the hour: the arrows go round the clock, and otherwise do nothing", async () => {
  const tab = (await playing({ find_hour: true }, 617)).advance(1);
  const aims = ["aimOn", "aimBack", "aimBack", "aimOn", "aimOn"].map(
    (name) => tab.do(name).scene.aim,
  );
  assert.deepEqual(aims, ["A", "K", "Q", "K", "A"]);
  assert.equal(
    (await playing({ find_hour: false }, 12)).advance(1).do("aimOn").scene.aim,
    undefined,
  );
});

test("Find the hour: Space places at the aim, which does not carry over to the next card", async () => {
  for (const one_tap of [false, true]) {
    world = new World(timelines);
    const tab = (await playing({ find_hour: true, one_tap }, 617)).advance(1);
    tab.do("aimOn", "aimOn", "aimOn", "aimOn", "advance");
    assert.deepEqual([tab.scene.position.sorted, tab.scene.aim], [1, undefined]);
  }
});

test("Find the hour: a second wrong aim brings the help, and Reveal gives nothing away", async () => {
  const tab = (await playing({ find_hour: true }, 617)).advance(1).do("reveal");
  assert.deepEqual([tab.scene.target, tab.news], [null, ["find_first"]]);
  assert.equal(tab.do("aimOn", "advance").scene.target, null);
  tab.do("aimOn", "advance");
  assert.deepEqual([tab.scene.game.step, tab.scene.target, tab.scene.aim], [1, "4", undefined]);
});

test("Find the hour: a placed card tells the time until the next reveal, but a king does not", async () => {
  const tab = (await playing({ find_hour: true }, 617)).advance(1);
  const times = [tab.scene.time, tab.do("showMe").advance(1).scene.time, tab.advance(1).scene.time];
  assert.deepEqual(times, [null, "4", null]);
  assert.equal((await playing({}, 122874)).advance(1).do("showMe").advance(1).scene.time, null);
  assert.equal(
    (await playing({ one_tap: true }, 12)).advance(1).do("showMe").advance(1).scene.time,
    "4",
  );
  assert.equal((await playing({ find_hour: false }, 1)).advance(2).scene.time, null);
});

test("after the deal a tap turns over an unfinished pile, and another turns it back", async () => {
  const tab = await world.play(617);
  const turned = ["7", "7", "A", "3", "A"].map((pile) => {
    tab.core.command("tap", pile);
    return tab.scene.turned;
  });
  assert.deepEqual(turned, ["7", undefined, "A", undefined, "A"]);
  assert.deepEqual([tab.do("putBack").scene.turned, tab.shows], [undefined, "classic 617 at 68"]);
});

test("Find the hour: the aim goes when the setting does, and Space places", async () => {
  const tab = (await playing({ find_hour: true }, 617)).advance(1).do("aimOn");
  tab.core.settings.choose({ find_hour: false });
  tab.core.session.amend();
  assert.equal(tab.do("advance").shows, "classic 617 at 2");
});

test("the hands show the hour that is due or just placed, but never one that is being found", async () => {
  const plain = (await playing({}, 617)).advance(1);
  assert.deepEqual([plain.scene.hands, plain.advance(2).scene.hands], ["4", "2"]);
  const tab = (await playing({ find_hour: true }, 617, "one-restart")).advance(1);
  assert.deepEqual([tab.scene.hands, tab.do("aimOn").scene.hands], [null, null]);
  while (!tab.scene.over) tab.do("showMe", "advance");
  assert.deepEqual([tab.scene.over, tab.scene.time, tab.scene.hands], [true, "A", "A"]);
});

test("Read the clock: a card stays face down under the hands until its time is chosen", async () => {
  const tab = (await playing({ read_clock: true }, 617)).advance(1);
  const seen = () => ["reading", "hands", "time", "target"].map((name) => tab.scene[name]);
  tab.core.command("tap", "4");
  tab.core.command("answer", "5:00");
  assert.deepEqual([seen(), tab.scene.misses], [[true, "4", null, null], ["5:00"]]);
  tab.core.command("answer", "4:00");
  assert.deepEqual([seen(), tab.scene.game.step], [[false, "4", "4", "4"], 1]);
  assert.deepEqual([tab.advance(2).scene.reading, tab.scene.misses], [true, undefined]);
});

for (const one_tap of [false, true]) {
  test(`Read the clock is the same game, with One tap ${one_tap ? "on" : "off"}`, async () => {
    const tab = await playing({ read_clock: true, one_tap }, 617);
    let asked = 0;
    while (!tab.scene.over) {
      if (tab.scene.reading && ++asked) tab.core.command("answer", `${hourOf(tab.scene.due)}:00`);
      tab.advance(1);
    }
    // Of its 34 cards, the four kings have no time.
    assert.deepEqual([asked, tab.scene.game.moves], [30, 68]);
    assert.equal(tab.core.records.of("classic").best_sorted, 34);
  });
}

test("Read the clock offers the right time and two likely slips, in no telling order", () => {
  const SLIPS = { 4: ["5:00", "8:00", "12:20"], 6: ["7:00", "12:30"], Q: ["1:00", "11:00"] };
  const places = [0, 0, 0];
  for (const timeline of timelines.values()) {
    for (let sorted = 0; sorted < 52; sorted++) {
      const destination = HOURS[sorted % 12];
      const [right, times] = [
        `${hourOf(destination)}:00`,
        timesFor(timeline, { destination, sorted }),
      ];
      assert.equal(new Set(times).size, 3);
      assert(times.every((time) => [right, ...(SLIPS[destination] ?? times)].includes(time)));
      places[times.indexOf(right)]++;
    }
  }
  assert(places.length === 3 && places.every((count) => count > 260 / 4), `${places}`);
});

test("Find the hour and Read the clock are alternatives, and the bare clock goes with either", async () => {
  const { settings } = (await playing({}, 617)).core;
  const after = (choices) => {
    settings.choose(choices);
    return ["find_hour", "read_clock", "bare_clock"].filter((name) => settings.now()[name]);
  };
  assert.deepEqual(after({ bare_clock: true }), ["find_hour", "bare_clock"]);
  assert.deepEqual(after({ read_clock: true }), ["read_clock", "bare_clock"]);
  assert.deepEqual(after({ find_hour: true }), ["find_hour", "bare_clock"]);
  assert.deepEqual(after({ find_hour: false }), []);
});

test("One tap a card is suggested once, after the second deal, unless it has been tried", async () => {
  const suggested = [];
  for (const deal of [617, 1, 8]) suggested.push((await world.play(deal)).scene.suggestsOneTap);
  assert.deepEqual(suggested, [false, true, false]);
  world = new World(timelines);
  (await playing({ one_tap: false }, 617)).advance();
  assert.equal((await world.play(1)).scene.suggestsOneTap, false);
});
