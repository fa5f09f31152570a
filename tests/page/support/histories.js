// Generates and checks random histories. A history is a sequence of events (see `EVENTS`) on two
// devices with two tabs each, with an unreliable network and wrong clocks. After the last event the
// network "heals": every request is delivered, and the checks confirm that no move was lost and
// that linked devices agree.

import assert from "node:assert/strict";
import fc from "fast-check";
import { POLL_MS } from "../../../static/js/game/follower.js";
import { checkGoingBack, currentGame, dealsOnly, watchTable } from "./table-rules.js";
import { hanging, link, World } from "./world.js";

// Few deals, so that histories keep coming back to the same games.
export const DEALS = ["122874", "617", "8"];
const RULES = ["classic", "one-restart"];
const MOVES = ["reveal", "place", "restart", "undo", "put_back"];
const YEAR = 365 * 86_400_000;

const isAtLeast = (copy, other) =>
  copy.moves > other.moves || (copy.moves === other.moves && copy.step >= other.step);
const describeCopy = ({ step, moves }) => `step ${step} after ${moves} moves`;

/** A device, and what its player has seen on it. */
class Device {
  tabs = [];
  /** By game key: the latest copy that this device has shown, and the latest that it has played. */
  seen = new Map();
  played = new Map();
  /** Games that were last put on the table without being played, so the server was not informed. */
  lookedAt = new Set();
  oneTap = undefined;

  constructor(world, history) {
    Object.assign(this, { world, history });
  }

  open(index, address, session) {
    this.tabs[index]?.close();
    const tab = this.world.open(address, session);
    this.tabs[index] = tab;
    const { store, server, session: game } = tab.core;
    server.erased.on(() => this.forget());
    const checkTable = watchTable(tab, address);
    game.shown.on((scene) => {
      try {
        checkTable(scene);
        // A tab that slept through an erase reloads as soon as it is looked at.
        if (!store.isErased()) this.watch(scene, tab.lastCommand);
      } catch (error) {
        this.history.fault ??= error;
      }
    });
    return tab;
  }

  watch({ game, cause, reason, mode, over }, command) {
    const key = this.world.server.keyOf(game.rule, game.deal);
    const before = this.seen.get(key) ?? { step: 0, moves: 0 };
    const copy = { step: game.step, moves: game.moves, ended: over || Boolean(before.ended) };
    assert(
      isAtLeast(copy, before),
      `${key} went back from ${describeCopy(before)} to ${describeCopy(copy)}`,
    );
    if (MOVES.includes(cause)) assert(copy.moves > before.moves, `A move in ${key} did not count`);
    if (cause === "lay" && mode === "playing" && command === "carryOn")
      assert(copy.moves - before.moves !== 1 || copy.step >= before.step, `${key} is wound back`);
    this.seen.set(key, copy);
    const isPlayed =
      MOVES.includes(cause) || (mode === "playing" && ["deal", "lay"].includes(cause));
    if (isPlayed) this.lookedAt.delete(key);
    else if (reason === "choice" || reason === "follow") this.lookedAt.add(key);
    const isOnlyBroughtBack = reason === "back" && copy.moves === before.moves;
    if (!isPlayed || isOnlyBroughtBack) return;
    this.played.set(key, copy);
    this.history.made.add(`${key} at ${game.step}`);
    if (over) this.history.made.add(`${key} ended`);
  }

  /**
   * Drops the expectations for this device after it has lost its storage and any unsent changes.
   */
  forget() {
    this.seen.clear();
    this.played.clear();
    this.oneTap = undefined;
  }

  /** Returns a tab if it can take input. A closed or erased tab is reopened for later events. */
  ready(index) {
    const tab = this.tabs[index];
    if (!this.world.tabs.has(tab) || tab.core.store.isErased()) return void this.open(index);
    return tab.scene && !tab.core.dealer.isAwaiting() ? tab : undefined;
  }

  flight(index) {
    return this.world.flights[index % this.world.flights.length];
  }

  /**
   * Whether an erase is waiting for the server's confirmation. Histories skip evictions and backups
   * meanwhile, because either could undo the erase and no design could prevent that.
   */
  get isErasing() {
    return "clock:3:erasing" in this.world.local;
  }

  /**
   * Opens a new tab on a good network. It does so twice, because the first may discover an erase.
   */
  async visit() {
    for (const _ of [1, 2]) {
      await this.world.pass(40_000);
      for (const tab of this.world.tabs) tab.close();
      this.open(0);
    }
    await this.world.pass(40_000);
    return this.tabs[0];
  }

  /** Checks that the game on the table is not behind the server's copy. */
  checkTable() {
    const { game } = this.tabs[0].scene;
    const key = this.world.server.keyOf(game.rule, game.deal);
    assert(isAtLeast(game, this.world.serverGames.get(key) ?? game), `${key} is stale`);
  }

  /** Checks that this device and the server agree on each rule's current game. */
  checkCurrentGames() {
    const { server, player } = this.world;
    if (!player || this.history.hasInterference) return;
    for (const theirs of server.currentOf(player)) {
      const ours = currentGame(this.tabs[0], theirs.rule);
      const key = ours?.playedAt && server.keyOf(ours.rule, ours.deal);
      if (!key || this.lookedAt.has(key)) continue;
      assert.equal(server.keyOf(theirs.rule, `${theirs.deal}`), key, "The current games differ");
    }
  }

  check() {
    this.checkCurrentGames();
    const { serverGames, player, server } = this.world;
    const { games, records, sync } = this.tabs[0].core;
    for (const [key, copy] of this.played) {
      assert(serverGames.has(key), `${key} is lost`);
      assert(
        isAtLeast(serverGames.get(key), copy),
        `${key} is at ${describeCopy(serverGames.get(key))}, not ${describeCopy(copy)}`,
      );
      assert(serverGames.get(key).ended || !copy.ended, `${key}'s ending is lost`);
    }
    for (const [key, { step, ended }] of serverGames) {
      const { made } = this.history;
      assert(step === 0 || made.has(`${key} at ${step}`), `Nobody left ${key} at ${step}`);
      assert(!ended || made.has(`${key} ended`), `${key} never ended`);
    }
    const held = games.all().map(({ rule, deal }) => server.keyOf(rule, deal));
    assert.equal(new Set(held).size, held.length, "One deal is two games");
    if (this.oneTap !== undefined)
      assert.equal(player.settings.one_tap, this.oneTap, "A setting is lost");
    assert.equal(sync.trouble(), null);
    for (const rule of RULES) {
      const ended = [...serverGames.values()].filter((game) => game.rule === rule && game.ended);
      assert.equal(records.of(rule).headline?.finished ?? 0, ended.length, "The records differ");
    }
  }
}

class History {
  /** Every step and every ending that any device or import has really reached. */
  made = new Set();
  /** Whether something other than a device's own saves may have changed its current games. */
  hasInterference = false;

  constructor(timelines) {
    const world = new World(timelines, DEALS);
    this.server = world.server;
    this.devices = [world, world.another()].map((each) => new Device(each, this));
  }

  get isErasing() {
    return this.devices.some((device) => device.isErasing);
  }

  /** Stops checking the setting, because this test does not predict which device's choice wins. */
  expectNoSetting() {
    for (const device of this.devices) device.oneTap = undefined;
  }

  async heal() {
    const [first, second] = this.devices;
    for (const device of [first, second, first]) await device.visit();
    if (this.fault) throw this.fault;
    for (const device of this.devices) device.check();
    if (!first.world.player || first.world.player !== second.world.player) return;
    for (const device of this.devices) device.checkTable();
    await this.alternateDevices();
    await this.finishAndMoveOn();
  }

  /** One device finishes the shared deal and starts another. The other must catch up by polling. */
  async finishAndMoveOn() {
    const [player, other] = this.devices.map(({ tabs }) => tabs[0]);
    player.advance();
    await player.world.pass(3000);
    player.do("newDeal");
    await player.world.pass(3000);
    await other.world.pass(POLL_MS);
    other.core.follower.poll();
    await other.world.flow();
    for (const device of this.devices) device.checkTable();
  }

  /** Checks that each linked device, when the player returns to it, shows what the other played. */
  async alternateDevices() {
    const [first, second] = this.devices.map(({ tabs }) => tabs[0]);
    for (const [player, other] of [
      [first, second],
      [second, first],
    ]) {
      player.do("newDeal");
      // So few deals are shuffled that the other may have taken this one further.
      await player.world.pass(3000);
      player.do(player.scene.over ? "undo" : "advance");
      await player.world.pass(3000);
      other.comeBack();
      await other.world.flow();
      const [here, there] = [player, other].map(({ scene: { game } }) => {
        return `${this.server.keyOf(game.rule, game.deal)} at ${game.step}`;
      });
      assert.equal(there, here, `${there} is offered, not ${here}`);
    }
  }
}

const tab = fc.nat(1);
const flight = fc.nat(5);
const game = fc.record({ deal: fc.constantFrom(...DEALS), rule: fc.constantFrom(...RULES) });
const command = fc.constantFrom("undo", "undo", "replay", "newDeal", "carryOn", "bringBack");

/** The actions by which a player replaces the game on the table. */
const REPLACEMENTS = {
  newDeal: (it, at) => it.tabs[at].do("newDeal"),
  replay: (it, at) => it.tabs[at].do("replay"),
  carryOn: (it, at) => it.tabs[at].do("carryOn"),
  link: (it, at, named) => it.open(at, named, it.tabs[at].sessionStorage),
  replayAnother: (it, at, { deal, rule }) => void it.tabs[at].ask("open", deal, rule, "replay"),
  twoInARow: async (it, at, { deal, rule }) => {
    it.tabs[at].ask("open", deal, rule, "replay");
    await it.world.flow(dealsOnly);
    it.tabs[at].ask("open", DEALS[0], "classic", "replay");
  },
};

/**
 * Each kind of event, as [relative frequency, generators of its arguments, function]. The function
 * receives the device (`it`) and then those arguments.
 */
const EVENTS = {
  play: [8, [tab, fc.constantFrom(2, 3, 5, 200)], (it, at, steps) => it.ready(at)?.advance(steps)],
  command: [6, [tab, command], (it, at, name) => it.ready(at)?.do(name)],
  followLink: [3, [tab, game], (it, at, named) => it.open(at, named)],
  typeDeck: [
    2,
    [tab, game],
    (it, at, { deal, rule }) => {
      const { cards } = it.world.server.timelines.get(deal);
      it.ready(at)?.ask("open", cards.replaceAll(" ", ""), rule);
    },
  ],
  openUnanswered: [
    2,
    [tab, game],
    async (it, at, named) => {
      it.open(at, named);
      await it.world.flow(({ request }) => !request.path.startsWith("/deals") && "drop");
      it.ready(at)?.advance(2);
    },
  ],
  reload: [2, [tab], (it, at) => it.open(at, undefined, it.tabs[at]?.sessionStorage)],
  close: [1, [tab], (it, at) => it.tabs[at]?.close()],
  hide: [2, [tab], (it, at) => it.ready(at)?.core.sync.leave()],
  comeBack: [2, [tab], (it, at) => void it.ready(at)?.comeBack()],
  chooseRule: [2, [tab, game], (it, at, { rule }) => void it.ready(at)?.ask("chooseRule", rule)],
  idle: [
    4,
    [fc.constantFrom(1, 2)],
    async ({ history }, polls) => {
      for (let left = polls; left > 0; left--) {
        for (const { world } of history.devices) {
          await world.pass(POLL_MS);
          for (const each of world.tabs) each.core.follower.poll();
          await world.flow();
        }
      }
    },
  ],
  replaceAndGoBack: [
    5,
    [tab, fc.constantFrom(...Object.keys(REPLACEMENTS)), game],
    (it, at, action, named) => {
      const take = () => REPLACEMENTS[action](it, at, named);
      return checkGoingBack(it.world, () => it.ready(at), take);
    },
  ],
  choose: [
    2,
    [tab, fc.boolean()],
    (it, at, one_tap) => {
      if (!it.ready(at)) return;
      it.tabs[at].core.settings.choose({ one_tap });
      const isOnlyChooser = (it.history.chooser ?? it) === it;
      it.history.chooser = isOnlyChooser ? it : "both";
      if (isOnlyChooser) it.oneTap = one_tap;
      else it.history.expectNoSetting();
    },
  ],
  shiftClock: [1, [fc.constantFrom(5 * YEAR, -YEAR, -60_000)], (it, ms) => it.world.shiftClock(ms)],
  deliver: [6, [flight], (it, n) => it.flight(n) && it.world.deliver(it.flight(n))],
  drop: [2, [flight], (it, n) => it.flight(n) && it.world.drop(it.flight(n))],
  repeat: [2, [flight], (it, n) => it.flight(n) && it.world.flights.push(copyOf(it.flight(n)))],
  stall: [3, [fc.constantFrom(2600, 3100, 9000)], (it, ms) => it.world.pass(ms, hanging)],
  overtake: [
    6,
    [fc.nat(2), fc.constantFrom(0, 3000)],
    (it, count, ms) => {
      const late = it.world.flights.slice(0, count);
      return it.world.pass(ms, (each) => late.includes(each) && "hold");
    },
  ],
  link: [
    2,
    [],
    async (it) => {
      const other = it.history.devices.find((device) => device !== it);
      const tabs = [await other.visit(), await it.visit()];
      await link(...tabs);
      it.history.expectNoSetting();
    },
  ],
  unlink: [
    1,
    [fc.constantFrom("this", "others")],
    async (it, which) => it.world.ask(await it.visit(), "DELETE", `/links?which=${which}`),
  ],
  importFile: [
    1,
    [game, fc.nat(7), fc.nat(12)],
    async (it, named, step, moves) => {
      it.history.made.add(`${named.rule}:${named.deal} at ${step}`);
      const games = [{ ...named, origin: "picked", step, moves, ended: false }];
      await it.world.ask(await it.visit(), "POST", "/import", { games });
    },
  ],
  showCode: [
    1,
    [],
    async (it) => {
      const other = it.history.devices.find((device) => device !== it);
      const [host, guest] = [await it.visit(), await other.visit()];
      const making = host.core.server.makeCode("en");
      await it.world.flow();
      const { code } = await making;
      await other.world.ask(guest, "POST", "/links", { code });
      it.history.expectNoSetting();
      // The player never returns to the first device, so it must discover the link by polling.
      await it.world.pass(POLL_MS);
      host.core.follower.poll();
      await it.world.flow();
      if (it.world.player === other.world.player) {
        assert(host.core.server.browsers() > 1, "The code's device never learnt of the link");
      }
    },
  ],
  backUp: [
    1,
    [],
    ({ history }) => {
      if (!history.isErasing) history.backup = structuredClone(history.server.data);
    },
  ],
  restore: [
    1,
    [],
    ({ history }) => {
      if (!history.backup) return;
      for (const { world } of history.devices)
        for (const each of world.flights.filter(({ reply }) => reply)) world.drop(each);
      history.server.data = structuredClone(history.backup);
      history.expectNoSetting();
    },
  ],
  loseCookie: [
    1,
    [],
    (it) => {
      it.world.cookie = null;
    },
  ],
  evict: [
    1,
    [],
    async (it) => {
      if (it.isErasing) return;
      it.world.evict();
      await it.world.flow();
      it.tabs = [];
      it.forget();
    },
  ],
  erase: [
    1,
    [fc.constantFrom("request", "reply", "nothing")],
    async (it, lost) => {
      const { history, world } = it;
      const erasing = (await it.visit()).core.server.erase();
      const { player } = world;
      await world.flow(({ request, reply }) => {
        return request.method === "DELETE" && lost === (reply ? "reply" : "request") && "drop";
      });
      await erasing;
      history.backup = null;
      it.forget();
      await it.visit();
      assert.equal(world.serverGames.size, 0, "An erase did not stand");
      for (const other of history.devices) {
        if (!player || other === it || other.world.player) continue;
        // The other device has no player: either it was linked and so erased, or it never saved.
        const token = other.tabs.find(Boolean)?.core.changes.receipt().token;
        const wasLinked = history.server.data.browsers.get(token)?.player === null;
        const tab = await other.visit();
        if (wasLinked)
          assert(!tab.core.games.all().some(({ step }) => step), "An erase stayed away");
        if (history.server.data.browsers.get(other.world.cookie)?.player === null) other.forget();
      }
    },
  ],
};

// These events can change which game the server considers current. A linked browser or an imported
// file brings games of its own, and a clock change gives unsent saves the wrong dates.
const INTERFERING_EVENTS = ["link", "showCode", "importFile", "shiftClock"];

const copyOf = ({ request }) => ({ request, waiting: false, fail() {}, stopWaiting() {} });

const event = fc.oneof(
  ...Object.entries(EVENTS).map(([name, [weight, takes]]) => ({
    weight,
    arbitrary: fc.tuple(fc.constantFrom(0, 0, 1), fc.constant(name), ...takes),
  })),
);

/** Runs random histories, and resolves to fast-check's report. */
export function checkHistories(timelines, options) {
  const losesNothing = async (events) => {
    const history = new History(timelines);
    for (const device of history.devices) {
      device.open(0);
      device.open(1);
      await device.world.flow();
    }
    for (const [index, name, ...given] of events) {
      const device = history.devices[index];
      history.hasInterference ||= INTERFERING_EVENTS.includes(name);
      await EVENTS[name][2](device, ...given);
      await device.world.pass(7, hanging);
    }
    await history.heal();
  };
  const events = fc.array(event, { maxLength: 60, size: "max" });
  return fc.check(fc.asyncProperty(events, losesNothing), options);
}

/**
 * Indexes timelines by both deal number and cards, and strips the piles from their steps. Saving
 * hardly uses the piles, and histories run several times faster without them.
 */
export function forHistories(timelines) {
  const bare = ({ phase, step, held, source, destination }) => {
    return { phase, step, held, source, destination };
  };
  const entries = [...timelines].flatMap(([name, { deal, cards, start, steps, endings }]) => {
    const changes = steps.map(({ action, changes }) => ({ action, changes: bare(changes) }));
    const timeline = JSON.parse(
      JSON.stringify({
        cards,
        start: { ...bare(start), piles: start.piles },
        steps: changes,
        endings,
      }),
    );
    return [
      [name, { ...timeline, deal }],
      [cards.replaceAll(" ", ""), { ...timeline, deal: cards }],
    ];
  });
  return new Map(entries);
}
