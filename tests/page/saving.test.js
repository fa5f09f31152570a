// Tests specific situations in which progress could be lost. model.test.js searches for others at
// random. An "eviction" is the browser clearing its local storage.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { beforeEach, test } from "node:test";
import { openStore } from "../../static/js/platform/store.js";
import { fetchTimelines } from "./support/real-server.js";
import { dealsOnly } from "./support/table-rules.js";
import { hanging, link, offline, storage, World } from "./support/world.js";

const SPARES = Array.from({ length: 40 }, (_, index) => 101 + index);
const timelines = await fetchTimelines([617, 12, 122874, 20261225, 20261226, ...SPARES]);

let world;
beforeEach(() => (world = new World(timelines, SPARES)));

const serverStep = (key) => world.serverGames.get(key)?.step;
const finished = () => [...world.serverGames.values()].filter(({ ended }) => ended).length;
const saves = () => world.sent.filter(({ path, body }) => path === "/saves" && body.games.length);
const only = (start, fate) => (flight) => flight.request.path.startsWith(start) && fate;
const neverAnswersLookups = (fate) => (flight) =>
  /^\/(games|player)/.test(flight.request.path) && fate;

/** Sets up a game that only the server has, and that is not its rule's current game. */
async function playedLongAgo(deal, rule, steps) {
  await world.play(deal, rule, steps);
  await world.play(12, rule, 1);
  await world.pass(3000);
  world.evict();
}

test("Carry on opens at the step that only the server has", async () => {
  await playedLongAgo(617, "one-restart", 90);
  const tab = (await world.play(617)).do("carryOn");
  await world.pass(5000);
  assert.deepEqual([tab.shows, serverStep("one-restart:617")], ["one-restart 617 at 90", 90]);
});

for (const fate of ["drop", "hold"]) {
  test(`the server's further progress overrules a game opened without it (lookup: ${fate})`, async () => {
    await playedLongAgo(617, "classic", 40);
    const tab = world.open({ deal: "617", rule: "classic" });
    await world.pass(3100, neverAnswersLookups(fate));
    assert.equal(tab.do("begin").advance(2).shows, "classic 617 at 2");
    await world.pass(40_000);
    assert.deepEqual([tab.shows, tab.notices.includes("overruled")], ["classic 617 at 40", true]);
    assert.equal(serverStep("classic:617"), 40);
  });
}

test("a game begun with no reply wins if it is further on, even with a slow clock", async () => {
  await playedLongAgo(617, "classic", 40);
  world.now -= 86_400_000;
  const tab = await world.play(617, "classic", 41, neverAnswersLookups("drop"));
  await world.pass(40_000);
  assert.deepEqual([tab.shows, serverStep("classic:617")], ["classic 617 at 41", 41]);
});

test("a setting chosen before the server replies is saved, even with a slow clock", async () => {
  await playedLongAgo(617, "classic", 40);
  world.now -= 86_400_000;
  const tab = await world.play(617, "classic", 0, neverAnswersLookups("drop"));
  tab.core.settings.choose({ one_tap: true });
  await world.pass(40_000);
  assert.equal(world.player.settings.one_tap, true);
});

test("saves that arrive in reverse order leave the game at its last step, unfinished", async () => {
  const tab = await world.play(617, "classic", 62);
  await world.pass(3000);
  tab.advance(2);
  await world.pass(12_000, hanging);
  tab.advance(2).close();
  await world.flow(hanging);
  assert.equal(world.flights.length, 3);
  world.flights.reverse();
  await world.flow();
  assert.deepEqual([serverStep("classic:617"), finished()], [66, 0]);
});

async function finishDeals(count) {
  const tab = await world.play(122874);
  for (let done = 1; done < count; done++) {
    tab.do("newDeal");
    await world.pass(1500);
    tab.advance();
  }
  await world.pass(3000);
  return tab;
}

test("twenty finished deals survive the loss of the cookie", async () => {
  const tab = await finishDeals(20);
  world.cookie = null;
  const again = tab.reload();
  await world.flow();
  assert.deepEqual([finished(), again.core.records.of("classic").headline.finished], [20, 20]);
});

test("a restored backup is sent what it lacks, and no more", async () => {
  await world.play(617);
  await world.pass(500);
  const backup = structuredClone(world.server.data);
  const tab = await finishDeals(15);
  world.server.data = backup;
  world.sent = [];
  tab.reload();
  await world.flow();
  assert.equal(finished(), 16);
  assert.equal(saves().flatMap(({ body }) => body.games).length, 15);
});

test("a restored backup is sent what was played offline just after an eviction", async () => {
  await world.play(617, "classic", 30);
  await world.pass(3000);
  world.evict();
  const backup = structuredClone(world.server.data);
  const tab = await world.play(12, "classic", 3, dealsOnly);
  await world.pass(9000);
  assert.equal(serverStep("classic:12"), 3);
  world.server.data = backup;
  tab.reload();
  await world.pass(3000);
  assert.equal(serverStep("classic:12"), 3);
});

test("three hundred unsent deals fit a small storage, and go in several saves", async () => {
  const numbers = Array.from({ length: 300 }, (_, index) => `${1000 + index}`);
  const short = timelines.get("122874");
  world = new World(
    new Map(numbers.map((deal) => [deal, { ...short, deal, cards: `cards${deal}` }])),
  );
  world.local = storage(400_000);
  const tab = world.open();
  for (const _ of numbers) {
    await world.pass(1100, only("/saves", "drop"));
    tab.do("begin").advance().do("newDeal");
  }
  assert.equal(tab.core.sync.trouble(), "device_only");
  tab.reload();
  await world.pass(5000);
  assert.equal(finished(), 300);
  assert(saves().every(({ body }) => JSON.stringify(body).length < 32_000));
});

test("reloading a tab does not make its deal the one that the next visit opens", async () => {
  const a = await world.play(122874);
  const b = await world.play(617, "classic", 9);
  const again = a.reload();
  await world.pass(3000);
  assert.equal(again.shows, "classic 122874 at 8");
  for (const leave of [() => [again, b].map((tab) => tab.close()), () => world.evict()]) {
    leave();
    const next = world.open();
    await world.pass(3000);
    assert.equal(next.shows, "classic 617 at 9");
  }
});

test("an idle tab follows another, and never drags the game back", async () => {
  const idle = await world.play(617, "classic", 4);
  const busy = world.open();
  await world.flow();
  busy.do("begin").advance(20).close();
  idle.core.sync.leave();
  await world.pass(5000);
  assert.deepEqual([idle.shows, serverStep("classic:617")], ["classic 617 at 24", 24]);
});

test("with nothing unsent, the page adopts an undo made through the API", async () => {
  const tab = await world.play(617, "classic", 9);
  await world.pass(3000);
  const game = world.serverGames.get("classic:617");
  Object.assign(game, { step: 2, moves: game.moves + 7 });
  tab.core.sync.wake();
  await world.pass(5000);
  assert.deepEqual([tab.shows, serverStep("classic:617")], ["classic 617 at 2", 2]);
});

test("a game that the server refuses does not block other saves", async () => {
  const tab = await world.play(617, "classic", 3);
  world.server.timelines = new Map([...timelines].filter(([deal]) => deal !== "617"));
  await world.play(122874);
  const reached = tab.core.sync.now();
  await world.flow();
  assert.deepEqual([await reached, serverStep("classic:617"), finished()], [true, undefined, 1]);
  assert.equal(tab.shows, "classic 617 at 3");
});

for (const leg of ["request", "reply"]) {
  test(`an erase whose ${leg} is lost still completes, and no game is sent again`, async () => {
    const tab = await finishDeals(3);
    const erased = tab.core.server.erase();
    const isLost = ({ request, reply }) =>
      request.method === "DELETE" && !reply === (leg === "request");
    await world.flow((flight) => isLost(flight) && "drop");
    await erased;
    const again = tab.reload();
    await world.pass(5000);
    assert.deepEqual([world.server.data.players.size, again.scene.game.playedAt], [0, 0]);
  });
}

test("with no server, nothing is erased", async () => {
  const tab = await world.play(617, "classic", 3);
  await Promise.all([assert.rejects(tab.core.server.erase()), world.flow(offline)]);
  const again = tab.reload();
  await world.flow();
  assert.equal(again.shows, "classic 617 at 3");
});

test("a first visit writes nothing to the server, and reloads to the same deal", async () => {
  const first = world.open();
  await world.pass(5000);
  const again = first.reload();
  await world.pass(5000);
  assert.equal(again.shows, first.shows);
  assert(world.sent.every(({ method }) => method === "GET"));
});

test("saves are batched, and closing the page sends the last even while one is pending", async () => {
  const tab = await world.play(12, "classic", 0);
  for (let step = 0; step < 100; step++) {
    tab.advance(1);
    await world.pass(500, (flight) => step > 93 && flight.reply && "hold");
  }
  tab.advance(1).close();
  await world.flow();
  assert.equal(serverStep("classic:12"), 101);
  assert(saves().length <= 22);
});

test("retries back off, and the warning clears when the server answers", async () => {
  const tab = await world.play(617, "classic", 1);
  await world.pass(3000);
  world.sent = [];
  tab.advance(1);
  await world.pass(120_000, offline);
  assert.deepEqual([saves().length, tab.core.sync.trouble()], [8, "device_only"]);
  await world.pass(40_000);
  assert.deepEqual([serverStep("classic:617"), tab.core.sync.trouble()], [2, null]);
});

test("a cookie that is silently dropped is noticed, and saving stops", async () => {
  world.cookiesBlocked = true;
  const tab = await finishDeals(3);
  assert.deepEqual([tab.core.sync.trouble(), world.server.data.players.size], ["no_cookies", 1]);
  assert.equal(tab.core.records.of("classic").headline.finished, 3);
});

test("with storage full, the game plays with a warning and resumes from the server", async () => {
  world.local = storage(0);
  const tab = await world.play(617, "classic", 7);
  await world.pass(3000, offline);
  assert.equal(tab.core.sync.trouble(), "unsaved");
  await world.pass(3000);
  const again = tab.reload();
  await world.flow();
  assert.equal(again.shows, "classic 617 at 7");
});

for (const [damage, change] of Object.entries({
  garbled: () => '{"check',
  nulled: () => "null",
  altered: (text) => text.replace(/\d+/g, "9"),
  "missing its timelines": (text, key) => (key.includes("timeline:") ? "?" : text),
})) {
  test(`the server's copy repairs a save that is ${damage}`, async () => {
    const tab = await world.play(617, "one-restart", 7);
    await world.pass(3000);
    tab.close();
    for (const [key, text] of Object.entries(world.local)) world.local[key] = change(text, key);
    const again = world.open();
    await world.flow();
    assert.equal(again.shows, "one-restart 617 at 7");
    again.do("begin", "undo");
    await world.pass(3000);
    assert.equal(serverStep("one-restart:617"), 6);
  });
}

for (const [version, step, spare] of [
  ["v1", 102, 266563437],
  ["v2", 103, 117722928],
  ["v3", 103, 153489971],
  ["v4", 103, 129143494],
]) {
  test(`a ${version} save opens intact with no server, and its unsent moves are then sent`, async () => {
    Object.assign(
      world.local,
      JSON.parse(readFileSync(`tests/released/${version}/browser-save.json`)),
    );
    const tab = world.open();
    await world.flow(offline);
    const { dealer, records, settings } = tab.core;
    // In the sample save, this game had ended but had not been sent.
    assert.equal(tab.shows, `one-restart 617 at ${step}`);
    assert.equal(settings.now().letter_keys, false);
    assert.deepEqual(
      ["classic", "one-restart"].map((rule) => records.of(rule).headline.best_sorted),
      [4, 51],
    );
    await dealer.chooseRule("classic");
    assert.equal(tab.shows, "classic 122874 at 6");
    await dealer.chooseRule("full-practice");
    assert.match(tab.shows, /^full-practice ACADAH\w+ at 5$/);
    assert.equal(tab.do("newDeal").shows, `full-practice ${spare} at 0`);
    assert.deepEqual(
      Object.keys(world.local).filter((key) => /^clock:[12]:/.test(key)),
      [],
    );
    await world.pass(5000);
    assert.deepEqual([serverStep("one-restart:617"), finished()], [step, 2]);
  });
}

test("a lost cookie loses none of the games that only the server has", async () => {
  await playedLongAgo(617, "classic");
  const tab = world.open();
  await world.flow();
  const { id } = world.player;
  world.cookie = null;
  tab.reload();
  await world.flow();
  assert.deepEqual([world.player.id, finished()], [id, 1]);
});

test("two storages under one cookie never wind a game back", async () => {
  await world.play(617, "classic", 10);
  await world.pass(3000);
  const other = Object.assign(world.another(), { cookie: world.cookie });
  const behind = await other.play(617, "classic", 0);
  world.open();
  await world.flow();
  [...world.tabs].at(-1).do("begin").advance(30);
  await world.pass(3000);
  behind.advance(1);
  await other.pass(3000);
  assert.deepEqual([behind.shows, serverStep("classic:617")], ["classic 617 at 40", 40]);
});

test("with local storage dropped, the rule in play and its layout come back", async () => {
  const tab = (await world.play(617)).do("carryOn");
  await world.flow();
  tab.advance(3);
  await world.pass(3000);
  world.evict();
  const again = world.open();
  await world.flow();
  assert.equal(again.shows, "one-restart 617 at 71");
});

for (const first of ["number", "cards"]) {
  test(`a deal's number and its cards open one game offline, with the ${first} used first`, async () => {
    const cards = timelines.get("617").cards.replaceAll(" ", "");
    world.server.timelines = new Map([
      ...timelines,
      [cards, { ...timelines.get("617"), deal: cards }],
    ]);
    const [one, other] = first === "number" ? ["617", cards] : [cards, "617"];
    const noLookups = (flight) => !flight.request.path.startsWith("/deals") && "drop";
    await world.play(one, "classic", 9, noLookups);
    const tab = await world.play(other, "classic", Infinity, noLookups);
    assert.deepEqual([tab.core.games.count(), tab.scene.game.moves], [1, 68]);
  });
}

test("a visit with the clock five years ahead does not affect the dates of later games", async () => {
  const fiveYears = 5 * 365 * 86_400_000;
  world.shiftClock(fiveYears);
  await world.play(12, "classic", 3);
  await world.pass(3000);
  world.shiftClock(-fiveYears);
  const tab = await world.play(617, "classic", 3);
  await world.pass(3000);
  assert(world.now - tab.scene.game.playedAt === 3000);
  const [earlier, later] = ["12", "617"].map(
    (deal) => world.serverGames.get(`classic:${deal}`).chosenAt,
  );
  assert(earlier < later && later <= world.server.now);
});

test("Retry-After is obeyed", async () => {
  const tab = await world.play(617, "classic", 1);
  await world.pass(3000);
  tab.advance(1);
  await world.pass(2600, hanging);
  const [save] = world.flights;
  world.remove(save);
  save.fail(429, { code: "rate_limited" }, 60_000);
  await world.pass(59_000);
  assert.equal(serverStep("classic:617"), 1);
  await world.pass(20_000);
  assert.equal(serverStep("classic:617"), 2);
});

test("a tab that slept through an erase sends nothing", async () => {
  const [asleep, awake] = [await world.play(617, "classic", 3), await world.play(12, "classic", 3)];
  await Promise.all([awake.core.server.erase(), world.flow()]);
  awake.reload();
  await world.flow();
  world.sent = [];
  asleep.advance(1).core.sync.wake();
  await world.flow();
  assert.deepEqual(world.sent, []);
});

test("a browser retains only its recent games once the server has the rest", async () => {
  const numbers = Array.from({ length: 700 }, (_, index) => `${1000 + index}`);
  const short = timelines.get("122874");
  world = new World(new Map(numbers.map((deal) => [deal, { ...short, deal, cards: `c${deal}` }])));
  const old = openStore(() => world.local, 2);
  for (const deal of numbers)
    old.write(`game:classic:${deal}`, ["shuffled", 8, true, 4, +deal, 1, false]);
  const tab = world.open();
  await world.pass(3000, only("/saves", "drop"));
  assert.equal(tab.core.games.count(), 700);
  await world.pass(9000);
  assert.deepEqual([finished(), tab.core.games.count()], [700, 301]);
});

/** Writes deal 617 to local storage in the old format 2. */
function saveAsVersion2(step, { counter = world.now, branch = 1, through = 5 } = {}) {
  const old = openStore(() => world.local, 2);
  old.write("game:classic:617", ["picked", step, false, null, counter, branch, false]);
  old.write("place:classic", { current: "classic:617" });
  old.write("settings", { values: { one_tap: false, theme: "dark" }, counter });
  old.write("receipt", { player: "p1", through });
}

for (const [line, branch, expectedStep] of [
  ["continues from the server's copy", 1, 30],
  ["was begun without the server's copy", 9, 40],
]) {
  test(`after the upgrade, an unsent game that ${line} is at ${expectedStep}`, async () => {
    await playedLongAgo(617, "classic", 40);
    saveAsVersion2(30, { branch });
    const tab = world.open();
    await world.pass(3000);
    assert.deepEqual(
      [tab.core.games.read("classic:617").step, serverStep("classic:617")],
      [expectedStep, expectedStep],
    );
  });
}

test("an upgrade that finds no room leaves the old save where it was", async () => {
  const full = storage(0);
  saveAsVersion2(30);
  world.local = Object.assign(full, world.local);
  const before = { ...full };
  const tab = world.open();
  await world.flow(only("/saves", "drop"));
  assert.deepEqual([tab.shows, { ...full }], ["classic 617 at 30", before]);
});

test("returning to a linked page shows the game played last, and offers the previous one", async () => {
  const phone = await world.play(617, "classic", 5);
  const tablet = await world.another().play(12, "one-restart", 0);
  await link(phone, tablet);
  tablet.core.dealer.open("122874", "classic");
  await tablet.world.flow();
  tablet.advance(3);
  await tablet.world.pass(3000);
  phone.core.follower.catchUp();
  await world.flow();
  assert.deepEqual([phone.shows, phone.scene.mode], ["classic 122874 at 3", "waiting"]);
  assert(phone.scene.offer);
});

test("a page that is being played is not taken over by a linked one's game", async () => {
  const phone = await world.play(617, "classic", 5);
  const tablet = await world.another().play(12, "classic", 1);
  await link(phone, tablet);
  phone.core.dealer.open("617", "classic");
  await world.flow();
  phone.do("begin", "advance");
  await world.pass(3000);
  tablet.core.dealer.open("122874", "classic");
  await tablet.world.pass(3000);
  phone.core.sync.refresh();
  await world.flow();
  assert.equal(phone.shows, "classic 617 at 6");
});

test("a slow answer from before the first write does not take the token away", async () => {
  const tab = world.open({ deal: "617", rule: "classic" });
  const [slow] = world.flights;
  world.deliver(slow);
  await world.pass(3100, (flight) => flight === slow && "hold");
  tab.do("begin").advance(1);
  await world.pass(3000, (flight) => flight === slow && "hold");
  await world.flow();
  assert.equal(tab.core.changes.receipt().token, world.cookie);
});

test("a move is sent though the count of changes is damaged", async () => {
  const tab = await world.play(617, "classic", 9);
  await world.pass(3000);
  world.local["clock:3:changes"] = "damaged";
  tab.advance(1);
  await world.pass(3000);
  assert.equal(serverStep("classic:617"), 10);
});

test("a server that has lost the player is sent the settings too", async () => {
  const tab = await world.play(617, "classic", 1);
  tab.core.settings.choose({ one_tap: true });
  await world.pass(3000);
  world.server.data.players.clear();
  tab.reload();
  await world.pass(3000);
  assert.equal(world.player.settings.one_tap, true);
});

test("a setting that is unsent is not undone by what the server last had", async () => {
  const tab = await world.play(617, "classic", 1);
  tab.core.settings.choose({ one_tap: true });
  await world.pass(3000);
  tab.core.settings.choose({ one_tap: false });
  tab.core.server.fetchPlayer();
  await world.pass(3000);
  assert.deepEqual(
    [tab.core.settings.now().one_tap, world.player.settings.one_tap],
    [false, false],
  );
});

test("a new token resets the receipt, and a late reply for the old token does not raise it", async () => {
  const other = world.another();
  await other.play(12, "classic", 50);
  await other.pass(3000);
  const tab = await world.play(617, "classic", 3);
  await world.pass(3000);
  tab.advance(1).core.sync.leave();
  const [slow] = world.flights;
  world.deliver(slow);
  world.server.data.browsers.delete(world.cookie);
  world.cookie = other.cookie;
  tab.core.server.fetchPlayer();
  await world.flow((flight) => flight === slow && "hold");
  world.deliver(slow);
  await world.flow();
  assert.deepEqual(tab.core.changes.receipt(), {
    player: other.player.id,
    token: other.cookie,
    through: 0,
  });
});

test("a restored backup is noticed when the unsent games need several batches", async () => {
  const tab = await world.play(617, "classic", 1);
  await world.pass(3000);
  const backup = structuredClone(world.server.data);
  await world.play(12, "classic", 5);
  await world.pass(3000);
  world.server.data = backup;
  const { games, changes, sync } = tab.core;
  for (let deal = 1000; deal < 1150; deal++)
    games.write({ ...tab.scene.game, deal: `${deal}`, change: changes.next() });
  sync.now();
  await world.flow();
  assert.equal(serverStep("classic:12"), 5);
});

test("an old save that is found again does not wind back what has been played since", async () => {
  const counter = world.now - 1000;
  await world.play(617, "classic", 9);
  saveAsVersion2(2, { counter });
  assert.equal(world.open().core.games.read("classic:617").step, 9);
});

test("a move made while a linked browser's deal is loading stops it replacing the game", async () => {
  const phone = await world.play(617, "classic", 5);
  const tablet = await world.another().play(617, "classic", 0);
  await link(phone, tablet);
  await tablet.world.play(12, "classic", 3);
  await tablet.world.pass(3000);
  phone.core.follower.catchUp();
  await world.flow(only("/deals", "hold"));
  phone.do("undo");
  await world.flow();
  assert.equal(phone.shows, "classic 617 at 4");
});

test("a restored backup does not put an older game on the table", async () => {
  await world.play(617, "classic", 7);
  await world.pass(3000);
  const backup = structuredClone(world.server.data);
  const tab = await world.play(12, "classic", 3);
  await world.pass(3000);
  world.server.data = backup;
  const again = tab.reload();
  await world.pass(3000);
  assert.equal(again.shows, "classic 12 at 3");
});

test("URL settings still apply after an upgrade", () => {
  saveAsVersion2(3);
  assert.equal(world.open({ urlSettings: { one_tap: true } }).core.settings.now().one_tap, true);
});
