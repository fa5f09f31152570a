// Tests two devices that are linked to one player: which deal each shows, and whose settings win. A
// game is "offered" when a button would switch to it, but the page does not switch by itself.

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { POLL_MS } from "../../static/js/game/follower.js";
import { fetchTimelines } from "./support/real-server.js";
import { hanging, link, World } from "./support/world.js";

const SPARES = [101, 102, 103];
const timelines = await fetchTimelines([12, 617, 122874, 20261204, ...SPARES]);

let world;
beforeEach(() => (world = new World(timelines, SPARES)));

/** Returns two linked tabs that both show deal 617 at step 10, with nothing unsent. */
async function linkedPair() {
  const [phone, tablet] = [await world.play(617, "classic", 10), world.another().open()];
  await tablet.world.flow();
  await link(phone, tablet);
  return [phone, tablet];
}

/** Polls the server `polls` times, as main.js does while the page is visible. */
async function stayAwake(tab, polls) {
  for (let left = polls; left > 0; left--) {
    await tab.world.pass(POLL_MS);
    tab.core.follower.poll();
  }
  await tab.world.flow();
}

for (const shows of ["old", "new"]) {
  test(`a deal with no moves displaces nothing when the ${shows} device shows the code`, async () => {
    const [old, fresh] = [await world.play(617, "classic", 10), world.another().open()];
    await world.pass(3000);
    await fresh.world.flow();
    await fresh.do("begin").world.pass(3000);
    await (shows === "old" ? link(old, fresh) : link(fresh, old));
    assert.deepEqual([old.shows, fresh.shows], Array(2).fill("classic 617 at 10"));
  });
}

test("New deal on one device leaves the other's layout alone until a card is turned", async () => {
  const [phone, tablet] = await linkedPair();
  await phone.do("newDeal").world.pass(3000);
  await stayAwake(tablet, 3);
  assert.equal(tablet.shows, "classic 617 at 10");
  await phone.advance(1).world.pass(3000);
  await stayAwake(tablet, 1);
  assert.equal(tablet.shows, phone.shows);
});

test("a tablet that stays awake learns of the phone's play, with one request per poll", async () => {
  const [phone, tablet] = await linkedPair();
  await tablet.do("begin", "advance").world.pass(3000);
  await stayAwake(phone, 1);
  await phone.advance(9).world.pass(3000);
  tablet.world.sent = [];
  await stayAwake(tablet, 3);
  assert.equal(tablet.shows, "classic 617 at 20");
  assert.deepEqual(
    tablet.world.sent.map(({ path }) => path),
    Array(3).fill("/player"),
  );
});

test("after a press, the other's deal is only offered, however long the table is idle", async () => {
  const [phone, tablet] = await linkedPair();
  await tablet.do("begin", "advance").world.pass(3000);
  phone.ask("open", "12", "classic");
  await phone.world.flow();
  await phone.advance(3).world.pass(3000);
  await stayAwake(tablet, 30);
  assert.deepEqual([tablet.shows, tablet.notices], ["classic 617 at 11", ["played_elsewhere"]]);
  await tablet.do("bringBack").world.flow();
  assert.equal(tablet.shows, "classic 12 at 3");
  await tablet.do("bringBack").world.flow();
  assert.equal(tablet.shows, "classic 617 at 11");
});

test("a press while the other device's deal is loading turns it into an offer", async () => {
  const [phone, tablet] = await linkedPair();
  phone.ask("open", "12", "classic");
  await world.flow();
  await phone.advance(3).world.pass(3000);
  tablet.comeBack();
  await tablet.world.flow(({ request }) => request.path === "/deals/12" && "hold");
  tablet.press("Escape");
  await tablet.world.flow();
  assert.deepEqual([tablet.shows, tablet.notices], ["classic 617 at 10", ["played_elsewhere"]]);
});

for (const [how, revisit] of Object.entries({
  "returned to": (tab) => tab.comeBack() && tab,
  reloaded: (tab) => tab.reload(),
})) {
  test(`a page that only offered the other's deal switches to it once it is ${how}`, async () => {
    const [phone, tablet] = await linkedPair();
    await tablet.do("begin", "advance").world.pass(3000);
    await phone.do("newDeal").world.flow();
    await phone.advance(3).world.pass(3000);
    await stayAwake(tablet, 1);
    const again = revisit(tablet);
    await again.world.pass(3000);
    assert.equal(again.shows, phone.shows);
  });
}

test("a rule that is chosen just after the other has moved stays on the table", async () => {
  const [phone, tablet] = await linkedPair();
  await phone.advance(1).world.pass(2000);
  tablet.ask("chooseRule", "full-practice");
  await tablet.world.flow();
  await world.pass(3000);
  await stayAwake(tablet, 3);
  assert.match(tablet.shows, /^full-practice/);
});

test("the other device's deal is never offered in place of the previous deal", async () => {
  const [phone, tablet] = await linkedPair();
  await tablet.do("newDeal").world.pass(3000);
  phone.ask("open", "12", "classic");
  await world.flow();
  await phone.advance(3).world.pass(3000);
  await stayAwake(tablet, 1);
  await tablet.do("bringBack").world.flow();
  assert.equal(tablet.shows, "classic 617 at 10");
});

for (const [others, isBest] of [
  [12, false],
  [122874, true],
]) {
  test(`after the other device's deal ${others}, 34 sorted is ${isBest ? "a" : "no"} best`, async () => {
    await world.play(122874);
    const [phone, tablet] = await linkedPair();
    await world.play(others);
    await world.pass(3000);
    await tablet.advance().world.pass(3000);
    assert.deepEqual([tablet.scene.newBest, phone.scene.game.deal], [isBest, "617"]);
  });
}

test("a browser that is not linked does not poll", async () => {
  const tab = await world.play(617, "classic", 10);
  await world.pass(3000);
  world.sent = [];
  await stayAwake(tab, 3);
  assert.deepEqual(world.sent, []);
});

test("a move on a stale table is overruled with a notice, and can be restored", async () => {
  const [phone, tablet] = await linkedPair();
  await phone.advance(10).world.pass(3000);
  await tablet.do("undo").world.pass(3000);
  assert.deepEqual([tablet.shows, tablet.notices], ["classic 617 at 20", ["overruled"]]);
  await tablet.do("bringBack").world.pass(3000);
  await stayAwake(phone, 3);
  assert.deepEqual([tablet.shows, phone.shows], Array(2).fill("classic 617 at 9"));
  assert.deepEqual(phone.notices, []);
});

test("a rule that is chosen on one device is the rule of New deal on the other", async () => {
  const [phone, tablet] = await linkedPair();
  phone.core.dealer.chooseRule("full-practice");
  await world.pass(3000);
  await stayAwake(tablet, 1);
  await tablet.do("newDeal").world.pass(3000);
  assert.equal(tablet.scene.game.rule, "full-practice");
});

test("Carry on does not change the other device's chosen rule", async () => {
  const [phone, tablet] = await linkedPair();
  await phone.advance().do("carryOn").world.pass(3000);
  await stayAwake(tablet, 1);
  assert.equal(tablet.shows, "one-restart 617 at 68");
  await tablet.do("newDeal").world.pass(3000);
  assert.equal(tablet.scene.game.rule, "classic");
});

const REVISITS = {
  "left in view": async (tab) => (await stayAwake(tab, 1)) ?? tab,
  reloaded: async (tab) => {
    const again = tab.reload();
    await again.world.pass(3000);
    return again;
  },
};

for (const [how, revisit] of Object.entries(REVISITS)) {
  test(`a table that is ${how} follows a device that has finished and taken a new deal`, async () => {
    const [phone, tablet] = await linkedPair();
    await phone.advance().do("newDeal").world.pass(3000);
    assert.equal((await revisit(tablet)).shows, phone.shows);
    await stayAwake(phone, 2);
    assert.match(phone.shows, /classic 10\d at 0/);
  });

  test(`a table that is ${how} catches up with a deal that the other has left part-played`, async () => {
    const [phone, tablet] = await linkedPair();
    await phone.advance(9).do("newDeal").world.pass(3000);
    assert.equal((await revisit(tablet)).shows, "classic 617 at 19");
  });
}

test("a press on a stale table does not pull the other device back to an old result", async () => {
  const [phone, tablet] = await linkedPair();
  await phone.advance().do("newDeal").world.pass(3000);
  await tablet.do("begin", "advance").world.pass(3000);
  await stayAwake(phone, 2);
  assert.match(phone.shows, /classic 10\d at 0/);
});

test("going back to the previous deal includes the other device's progress in it", async () => {
  const [phone, tablet] = await linkedPair();
  await tablet.do("newDeal").world.pass(3000);
  await phone.advance(6).world.pass(3000);
  await tablet.do("bringBack").world.flow();
  assert.deepEqual([tablet.shows, tablet.notices], ["classic 617 at 16", []]);
});

for (const shows of ["playing", "finished"]) {
  test(`a result that was left is not shown again when the ${shows} device shows the code`, async () => {
    const playing = await world.play(12, "classic", 5);
    await world.pass(3000);
    const finished = await world.another().play(617);
    await finished.world.pass(3000);
    await finished.do("newDeal").world.pass(3000);
    await (shows === "playing" ? link(playing, finished) : link(finished, playing));
    assert.deepEqual([playing.shows, finished.shows], Array(2).fill("classic 12 at 5"));
  });
}

test("a device that shows a code polls until the code expires, and detects its use", async () => {
  const phone = await world.play(617, "classic", 10);
  await world.pass(3000);
  const makeCode = async () =>
    (await Promise.all([phone.core.server.makeCode("en"), world.flow()]))[0];
  await makeCode();
  await stayAwake(phone, 70);
  world.sent = [];
  await stayAwake(phone, 2);
  assert.deepEqual(world.sent, []);

  const { code } = await makeCode();
  const tablet = await world.another().play(12, "classic", 3);
  await tablet.world.ask(tablet, "POST", "/links", { code });
  await stayAwake(phone, 1);
  assert.deepEqual([phone.scene.offer.key, phone.core.server.browsers()], ["classic:12", 2]);
});

for (const moves of [0, 2]) {
  test(`a setting whose reply was lost does not undo a newer one, ${moves} moves later`, async () => {
    const [phone, tablet] = await linkedPair();
    phone.core.settings.choose({ theme: "dark" });
    await world.pass(2600, ({ reply }) => reply && "drop");
    tablet.core.settings.choose({ theme: "light" });
    await tablet.world.pass(3000);
    await phone.advance(moves).world.pass(9000);
    const themes = [world.player.settings, phone.core.settings.now()].map(({ theme }) => theme);
    assert.deepEqual(themes, ["light", "light"]);
  });
}

for (const moves of [0, 3]) {
  test(`a saved deal that arrives after Start and ${moves} moves is offered`, async () => {
    await world.play(617, "classic", 30);
    await world.pass(3000);
    world.evict();
    const tab = world.open();
    await world.pass(3100, ({ request }) => request.path === "/player" && "hold");
    tab.do("begin").advance(moves);
    await world.pass(1900, hanging);
    await world.flow();
    assert.match(tab.shows, new RegExp(`10\\d at ${moves}`));
    await tab.advance(2).do("bringBack").world.flow();
    assert.equal(tab.shows, "classic 617 at 30");
  });
}

test("a daily deal that is carried on counts as picked under the next rule", async () => {
  const tab = (await world.play(20261204)).do("carryOn");
  await world.pass(3000);
  tab.core.dealer.open("20261204", "one-restart", "replay");
  await world.pass(3000);
  const origins = [...world.serverGames.values()].map(({ origin }) => origin);
  assert.deepEqual(origins, ["daily", "picked"]);
});

test("after going back, a browser that loses its storage opens the game that it went back to", async () => {
  const tab = await world.play(12, "classic", 21);
  await tab.do("newDeal").world.pass(3000);
  await tab.do("bringBack").world.pass(3000);
  world.evict();
  const reopened = world.open();
  await world.pass(3000);
  assert.equal(reopened.shows, "classic 12 at 21");
  assert.equal(world.serverGames.get("classic:12").moves, 21);
});

for (const earlier of [null, "one-restart 12 at 7"]) {
  test(`an undone Carry on does not affect a linked device, with ${earlier} before it`, async () => {
    if (earlier) await world.play(12, "one-restart", 7);
    const [phone, tablet] = await linkedPair();
    await phone.advance().do("carryOn").world.pass(3000);
    await phone.do("bringBack").world.pass(3000);
    await stayAwake(tablet, 1);
    assert.equal(tablet.shows, "classic 617 at 68");
    tablet.ask("chooseRule", "one-restart");
    await tablet.world.flow();
    assert.equal(tablet.shows, earlier ?? "one-restart 617 at 0");
  });
}

test("the offer of another device's deal does not stay to appear on the result", async () => {
  const [phone, tablet] = await linkedPair();
  await tablet.do("begin").advance(54).world.pass(3000);
  phone.ask("open", "12", "classic");
  await world.flow();
  await phone.advance(3).world.pass(3000);
  await stayAwake(tablet, 1);
  assert.equal(tablet.advance(3).scene.offer?.key, "classic:12");
  assert.deepEqual([tablet.advance().scene.over, tablet.scene.offer], [true, undefined]);
});
