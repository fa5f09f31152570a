// Tests the commands and the scenes that they produce while one deal is played.

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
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
  test(`before Continue, ${command} ${pile ?? ""} resumes play`, async () => {
    const tab = (await world.play(617, "classic", 1)).reload();
    await world.flow();
    tab.core.command(command, pile);
    assert.deepEqual([tab.scene.mode, tab.scene.game.step], ["playing", step]);
  });
}

test("before Continue, a tap on the empty table leaves the held card alone", async () => {
  const tab = (await world.play(617, "classic", 1)).reload();
  await world.flow();
  assert.deepEqual([tab.do("tap").scene.mode, tab.shows], ["waiting", "classic 617 at 1"]);
  assert.equal(tab.do("begin", "tap").shows, "classic 617 at 0");
});

test("onlyKingsLeft is set from when every hour is full until the deal ends", async () => {
  const stepsOfKings = async (deal) => {
    const tab = await world.play(deal, "full-practice", 0);
    const steps = [];
    while (!tab.advance(1).scene.over) if (tab.scene.onlyKingsLeft) steps.push(tab.scene.game.step);
    return steps;
  };
  assert.deepEqual([await stepsOfKings(12), await stepsOfKings(617)], [[100, 101, 102, 103], []]);
});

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

test("a restart that is due names its pile, and a tap on that pile restarts", async () => {
  const tab = await world.play(617, "one-restart", 68);
  assert.equal(tab.scene.restartAt, "A");
  tab.core.command("tap", "A");
  assert.deepEqual([tab.scene.position.source, tab.scene.restartAt], ["A", null]);
});

test("a new best is reported only when an earlier deal is beaten", async () => {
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

test("after the deal a tap turns over an unfinished pile, and another turns it back", async () => {
  const tab = await world.play(617);
  const turned = ["7", "7", "A", "3", "A"].map((pile) => {
    tab.core.command("tap", pile);
    return tab.scene.turned;
  });
  assert.deepEqual(turned, ["7", undefined, "A", undefined, "A"]);
  assert.deepEqual([tab.do("putBack").scene.turned, tab.shows], [undefined, "classic 617 at 68"]);
});

test("the hands show the hour that is due, and none for the centre", async () => {
  const tab = await playing({}, 617);
  const hands = [tab.scene.hands, tab.advance(1).scene.hands, tab.advance(2).scene.hands];
  assert.deepEqual(hands, [null, "4", "2"]);
});

test("holdsLastKing is set only for a fourth king with other cards still face down", async () => {
  const stepsHolding = async (deal, rule) => {
    const tab = await world.play(deal, rule, 0);
    const steps = [];
    while (!tab.advance(1).scene.over) if (tab.scene.holdsLastKing) steps.push(tab.scene.game.step);
    return steps;
  };
  assert.deepEqual(await stepsHolding(617, "full-practice"), [67]);
  assert.deepEqual(await stepsHolding(12, "classic"), []);
});

test("Pause ends when another tab finishes the deal", async () => {
  const paused = (await world.play(617, "classic", 3)).do("pause");
  await world.play(617);
  paused.core.session.follow();
  assert.deepEqual([paused.scene.over, paused.scene.mode], [true, "playing"]);
});

test("a finished game stores which piles were full", async () => {
  await world.play(617);
  assert.equal(world.open().core.games.read("classic:617").full_piles, "34JK");
});

test("URL settings override the player's own until they are changed in Settings", async () => {
  const { settings } = world.open({ urlSettings: { one_tap: true, voice: true } }).core;
  assert.deepEqual([settings.now().one_tap, settings.saved().values], [true, {}]);
  settings.choose({ one_tap: false });
  assert.deepEqual([settings.now().one_tap, settings.fromUrl()], [false, { voice: true }]);
});
