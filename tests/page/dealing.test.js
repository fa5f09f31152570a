// Tests which deal is put on the table (the screen), and how the player returns to the previous
// one. A game is "offered back" when the "Back to previous deal" button would return to it.

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { dayOfDeal } from "../../static/js/game/days.js";
import { fetchTimelines } from "./support/real-server.js";
import { hanging, offline, World } from "./support/world.js";

const SPARES = Array.from({ length: 50 }, (_, index) => 101 + index);
const timelines = await fetchTimelines([1, 8, 12, 617, 122874, 20261225, 20261226, ...SPARES]);

let world;
beforeEach(() => (world = new World(timelines, SPARES)));

/** Lets a tab fetch its spare deals and the other timelines that it needs offline. */
async function withSpares(tab) {
  tab.core.prepareForOffline();
  await world.pass(1500);
  return tab;
}

/** Gives a tab some commands, and runs the network until it is quiet. */
async function done(tab, ...commands) {
  tab.do(...commands);
  await world.flow();
  return tab;
}

const stored = (kind) =>
  Object.keys(world.local).filter((key) => key.startsWith(`clock:3:${kind}:`));

for (const [action, take] of Object.entries({
  "New deal": (tab) => tab.do("newDeal"),
  "New deal twice, and a move undone": async (tab) =>
    (await done(await done(tab, "newDeal"), "newDeal")).do("advance", "undo"),
  Replay: (tab) => tab.do("replay"),
  "Replay and then New deal": (tab) => tab.do("replay", "newDeal"),
  "a link": () => world.open({ deal: "12", rule: "classic" }),
  "another deal": (tab) => tab.core.dealer.open("12", "classic") && tab,
  "a deal under another rule": (tab) => tab.core.dealer.open("12", "full-practice") && tab,
  "a deal that comes out": (tab) => tab.core.dealer.sureDeal() && tab,
})) {
  test(`after ${action}, the part-played layout is offered back`, async () => {
    const tab = await take(await world.play(617, "classic", 30));
    await world.flow();
    assert.equal(tab.scene.game.step, 0);
    await done(tab, "bringBack");
    assert.deepEqual([tab.shows, tab.scene.offer], ["classic 617 at 30", undefined]);
    assert.equal(tab.core.settings.now().rule, "classic");
  });
}

test("going back from Carry on restores the result and the other rule's game", async () => {
  await world.play(1, "one-restart", 9);
  const tab = await done(await world.play(617), "carryOn");
  assert.equal(tab.shows, "one-restart 617 at 68");
  await done(tab, "bringBack");
  assert.deepEqual([tab.shows, tab.scene.offer], ["classic 617 at 68", undefined]);
  await tab.ask("chooseRule", "one-restart");
  assert.equal(tab.shows, "one-restart 1 at 9");
});

test("going back from Carry on returns the other rule's unplayed game to step 0", async () => {
  await world.play(617, "one-restart", 0);
  const tab = await done(await done(await world.play(617), "carryOn"), "bringBack");
  await tab.ask("chooseRule", "one-restart");
  assert.equal(tab.shows, "one-restart 617 at 0");
});

test("going back from a New deal that changed rule restores both rules' games", async () => {
  await world.play(12, "classic", 20);
  const tab = await done(await world.play(8, "one-restart", 30), "newDeal");
  assert.deepEqual([tab.scene.game.rule, tab.scene.changesRule], ["classic", true]);
  assert.equal((await done(tab, "bringBack")).shows, "one-restart 8 at 30");
  await tab.ask("chooseRule", "classic");
  assert.equal(tab.shows, "classic 12 at 20");
});

test("going back restores a result with its new-best badge, and works after a link too", async () => {
  await world.play(122874);
  const best = await done(await world.play(617), "newDeal");
  assert.equal((await done(best, "bringBack")).scene.newBest, true);
  const tab = world.open({ deal: "12", rule: "full-practice" });
  await world.flow();
  assert.equal((await done(tab, "bringBack")).shows, "classic 617 at 68");
});

test("an undo record saved by an earlier release still returns to the previous deal", async () => {
  const tab = (await world.play(617, "classic", 30)).do("replay");
  const offer = { key: "classic:617", step: 30, at: 0 };
  tab.core.store.write("place:classic", { current: "classic:617", offer });
  const again = await done(tab.reload());
  await done(again, "bringBack");
  assert.deepEqual([again.shows, again.scene.offer], ["classic 617 at 30", undefined]);
});

for (const command of ["newDeal", "replay", "carryOn", "today"]) {
  test(`a result that ${command} replaces is offered back`, async () => {
    const tab = await done(await world.play(617), command);
    assert.deepEqual([tab.scene.over, tab.scene.offer.isResult], [false, true]);
    await done(tab, "bringBack");
    assert.deepEqual([tab.shows, tab.scene.over], ["classic 617 at 68", true]);
    assert.equal(tab.core.records.of("classic").finished, 1);
  });
}

test("the previous deal is no longer offered after eleven steps, even if they are undone", async () => {
  const tab = await done(await world.play(617, "classic", 2), "newDeal");
  assert.equal(tab.advance(11).do(...Array(11).fill("undo")).scene.offer, undefined);
});

test("today's deal is offered until it is played, and again the next day", async () => {
  const tab = await world.play(122874);
  assert.equal(tab.scene.offersToday, true);
  assert.equal((await done(tab, "today")).scene.offersToday, false);
  assert.equal((await done(tab.advance(), "newDeal")).scene.offersToday, false);
  world.now += 86_400_000;
  const again = tab.reload();
  await world.flow();
  assert.equal(again.scene.offersToday, true);
});

test("a carried-on game reopens on the next visit, and New deal uses the chosen rule", async () => {
  const first = await done((await done(await world.play(617), "carryOn")).advance(), "carryOn");
  first.close();
  const tab = world.open();
  await world.flow();
  assert.equal(tab.shows, "full-practice 617 at 103");
  assert.equal((await done(tab, "newDeal")).scene.game.rule, "classic");
});

test("after Carry on, opening other deals does not change the chosen rule", async () => {
  const tab = await done(await world.play(617), "carryOn");
  tab.core.dealer.open("20261225", "one-restart");
  await world.flow();
  tab.core.dealer.sureDeal();
  await world.flow();
  assert.deepEqual([tab.scene.game.rule, tab.core.settings.now().rule], ["classic", "classic"]);
});

test("each rule keeps its own layout", async () => {
  const tab = await withSpares(await world.play(617, "classic", 5));
  await tab.core.dealer.chooseRule("one-restart");
  assert.deepEqual(
    [tab.scene.mode, tab.scene.game.playedAt, tab.scene.offer],
    ["waiting", 0, undefined],
  );
  const other = tab.do("begin").advance(2).shows;
  await tab.core.dealer.chooseRule("classic");
  assert.equal(tab.shows, "classic 617 at 5");
  await tab.core.dealer.chooseRule("one-restart");
  assert.equal(tab.shows, other);
});

test("a link's deal survives a reload before Start, and a finished one offers Replay", async () => {
  await world.play(122874);
  const linked = world.open({ deal: "12", rule: "classic" });
  await world.flow();
  const finished = world.open({ deal: "122874" });
  await world.pass(2000);
  const tab = linked.reload();
  await world.flow();
  assert.equal(tab.shows, "classic 12 at 0");
  assert.equal(finished.scene.replayFirst, true);
  assert.equal(finished.do("advance").shows, "classic 122874 at 0");
});

test("offline there are 24 spare deals, then a message, and more on reconnecting", async () => {
  const tab = await withSpares(await world.play(617, "classic", 0));
  assert.equal(new Set(SPARES.slice(0, 24).map(() => tab.do("newDeal").shows)).size, 24);
  tab.do("newDeal");
  await world.flow(offline);
  assert.deepEqual(tab.notices, ["no_spares"]);
  assert.equal(tab.advance(1).scene.game.step, 1);
  await withSpares(tab);
  assert.equal(stored("spare").length, 24);
});

test("damaged spare deals are replaced", async () => {
  const tab = await withSpares(await world.play(617, "classic", 0));
  for (const key of stored("spare")) world.local[key] = "damaged";
  const again = await withSpares(tab.reload());
  assert.equal(new Set(SPARES.slice(0, 24).map(() => again.do("newDeal").shows)).size, 24);
});

test("old timelines are removed while offline, but every unsent game stays", async () => {
  const tab = await withSpares(await world.play(617, "classic", 0));
  for (let deals = 0; deals < 20; deals++) tab.do("newDeal");
  await world.pass(2000, offline);
  assert.deepEqual([stored("timeline").length, stored("game").length], [8 + 2, 21]);
});

test("a slow deal shows a notice, and presses made while it loads apply to it", async () => {
  const tab = (await world.play(617, "classic", 5)).do("newDeal", "newDeal", "advance");
  await world.pass(300, hanging);
  assert.deepEqual([tab.notices, tab.shows], [["dealing"], "classic 617 at 5"]);
  await world.flow();
  assert.equal(tab.shows, "classic 101 at 1");
});

test("cancelling a slow deal leaves the table alone", async () => {
  const tab = await world.play(617, "classic", 5);
  const opening = tab.core.dealer.open("12", "classic");
  await world.pass(300, hanging);
  tab.do("advance", "putBack");
  await world.pass(9000);
  assert.deepEqual([await opening, tab.shows], ["cancelled", "classic 617 at 5"]);
});

test("a link opened offline shows a notice and the saved game, then detects the server", async () => {
  (await world.play(617, "classic", 5)).close();
  const tab = world.open({ deal: "12", rule: "one-restart" });
  await world.flow(offline);
  assert.deepEqual([tab.notices, tab.shows], [["needs_server"], "classic 617 at 5"]);
  let recoveries = 0;
  tab.core.sync.recovered.on(() => recoveries++);
  await world.pass(9000);
  assert.equal(recoveries, 1);
});

test("today's deal opens offline the day after a visit, and is daily even when opened by link", async () => {
  const tab = await withSpares(await world.play(20261225, "classic", 0));
  assert.equal(tab.scene.game.origin, "daily");
  world.now += 86_400_000;
  tab.core.dealer.open("20261226", "classic");
  await world.flow(offline);
  assert.deepEqual([tab.shows, tab.scene.game.origin], ["classic 20261226 at 0", "daily"]);
});

test("a deal number is a day only if it is a valid date that is not in the future", () => {
  const isDay = (deal) => dayOfDeal(deal, world.now) !== null;
  assert.deepEqual(["20261225", "20240229"].map(isDay), [true, true]);
  assert(!["20261226", "20260229", "2026121", "202612250", "617", "ACAD"].some(isDay));
});

test("presses queued for a cancelled deal do not apply to the next one", async () => {
  const tab = await world.play(617, "classic", 5);
  tab.core.dealer.open("12", "classic");
  tab.do("advance").core.dealer.open("8", "classic");
  await world.flow();
  assert.equal(tab.shows, "classic 8 at 0");
});

test("a link that is slow to open does not undo what another tab has played meanwhile", async () => {
  const playing = world.open();
  await world.flow();
  const slow = world.open({ deal: "12", rule: "classic" });
  const slowHangs = ({ tab, request }) =>
    tab === slow && request.path === "/player" ? "hold" : "";
  await world.flow(slowHangs);
  playing.core.dealer.open("12", "classic");
  await world.flow(slowHangs);
  playing.advance(6);
  await world.flow();
  assert.equal(slow.shows, "classic 12 at 6");
  assert.equal(playing.core.games.read("classic:12").step, 6);
});

test("only Settings, or a link with a rule and no deal, changes the chosen rule", async () => {
  const friends = await world.play(617, "full-practice", 2);
  assert.equal((await done(friends, "today")).shows, "classic 20261225 at 0");
  friends.core.dealer.open("617", "full-practice", "continue");
  await world.flow();
  assert.equal(friends.core.settings.now().rule, "classic");
  const ruled = world.open({ rule: "one-restart" });
  await world.flow();
  assert.deepEqual(
    [ruled.scene.game.rule, ruled.core.settings.now().rule],
    Array(2).fill("one-restart"),
  );
});

const DAY = 86_400_000;

test("a new day opens on today's deal, face down, and the last result is offered back", async () => {
  const yesterday = await withSpares(await world.play(617));
  world.now += DAY;
  const opened = yesterday.reload();
  await world.flow(offline);
  const tab = opened.reload();
  await world.flow(offline);
  assert.deepEqual([tab.shows, tab.scene.mode], ["classic 20261226 at 0", "waiting"]);
  assert.equal((await done(tab, "bringBack")).shows, "classic 617 at 68");
  await world.pass(5000);
  assert(world.serverGames.get("classic:617").playedAt < world.server.now - 5000);
  assert.equal(tab.scene.game.playedAt, yesterday.scene.game.playedAt);
});

test("a page left open on a result shows the new daily deal when the player returns next day", async () => {
  const tab = await world.play(617);
  const shown = [];
  for (const days of [0, 1]) {
    world.now += days * DAY;
    tab.comeBack();
    await world.flow();
    shown.push(tab.shows);
  }
  assert.deepEqual(shown, ["classic 617 at 68", "classic 20261226 at 0"]);
});

test("a new day leaves a part-played layout where it is", async () => {
  const yesterday = await world.play(617, "classic", 9);
  world.now += DAY;
  const tab = yesterday.reload();
  await world.flow();
  assert.equal(tab.shows, "classic 617 at 9");
});

test("an old result that was opened today stays when the player returns to the page", async () => {
  const tab = await world.play(617);
  await done(tab, "newDeal");
  world.now += DAY;
  tab.core.dealer.open("617");
  await world.flow();
  tab.comeBack();
  await world.flow();
  assert.equal(tab.shows, "classic 617 at 68");
});

test("a link that could not be opened is tried again by Start", async () => {
  const tab = world.open({ deal: "12", rule: "classic" });
  await world.flow(offline);
  assert.equal((await done(tab, "begin")).shows, "classic 12 at 0");
});
