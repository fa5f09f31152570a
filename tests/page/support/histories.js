// Random histories of two tabs on a bad network, and what must be true once it has healed.

import assert from "node:assert/strict";
import fc from "fast-check";
import { hanging, World } from "./world.js";

// Few deals, so that histories keep coming back to the same games.
export const DEALS = ["122874", "617", "8"];
const RULES = ["classic", "one-restart"];
const MOVES = ["reveal", "place", "restart", "undo", "put_back", "deal"];

const keyOf = ({ rule, deal }) => `${rule}:${deal}`;

/**
 * What the player would say of each game, from the screen alone:
 * - `left`, the step that they left it at;
 * - `rivals`, steps at which only the server had it when the browser forgot it;
 * - `floor`, the one of those that must stand, until the player has been as far again.
 */
class Expectations {
  games = new Map();
  mustHaveEnded = new Set();
  mayHaveEnded = new Set();
  mustBeKept = new Set();
  lastChosen = null;
  sound = undefined;

  of(key) {
    if (!this.games.has(key)) this.games.set(key, { rivals: new Set() });
    return this.games.get(key);
  }

  saw(scene, isChoice, isBringingBack) {
    const { game, cause, mode, over } = scene;
    const [key, expected] = [keyOf(game), this.of(keyOf(game))];
    const isMove = MOVES.includes(cause) || (cause === "lay" && mode === "playing");
    if (isMove || (isChoice && cause === "lay")) this.lastChosen = key;
    if (!isMove) {
      const possible = [expected.left ?? 0, ...expected.rivals];
      assert(possible.includes(game.step), `${key} shows ${game.step}, not ${possible}`);
      if (game.step === expected.floor) [expected.left, expected.floor] = [game.step, undefined];
      return;
    }
    if (cause === "lay" && !isBringingBack)
      assert(game.step >= (expected.left ?? 0), `${key} is wound back`);
    expected.left = game.step;
    if (game.step >= expected.floor) expected.floor = undefined;
    this.mustBeKept.add(key);
    if (over) for (const set of [this.mustHaveEnded, this.mayHaveEnded]) set.add(key);
  }

  /** Only what the server has is left. */
  browserForgot(kept) {
    for (const expected of this.games.values()) {
      expected.rivals.add(expected.left ?? 0);
      expected.left = expected.floor = undefined;
    }
    for (const [key, { step }] of kept) {
      this.of(key).floor = step;
      this.of(key).rivals.add(step);
    }
    this.mustBeKept = new Set(kept.keys());
    this.mustHaveEnded = new Set([...kept.keys()].filter((key) => kept.get(key).ended));
    this.lastChosen = this.sound = undefined;
  }

  /** Only what has been played in this browser is sure to be left. */
  serverForgot(backup = new Map()) {
    for (const [key, expected] of this.games) {
      expected.floor = undefined;
      if (!expected.rivals.size) continue;
      if (backup.has(key)) expected.rivals.add(backup.get(key).step);
      this.mustHaveEnded.delete(key);
      if (expected.left === undefined) this.mustBeKept.delete(key);
    }
  }

  check(kept) {
    for (const key of this.mustBeKept) assert(kept.has(key), `${key} is lost`);
    for (const key of this.mustHaveEnded) assert(kept.get(key).ended, `${key}'s ending is lost`);
    for (const [key, { step, ended }] of kept) {
      const { left, rivals, floor } = this.of(key);
      const possible = floor === undefined ? [left, ...rivals] : [floor];
      assert(possible.includes(step), `${key} is at ${step}, not ${possible}`);
      assert(!ended || this.mayHaveEnded.has(key), `${key} never ended`);
    }
  }
}

class History {
  expected = new Expectations();
  tabs = [];

  constructor(timelines) {
    this.world = new World(timelines, DEALS);
  }

  open(index, link, session) {
    this.tabs[index]?.close();
    const tab = this.world.open(link, session);
    this.tabs[index] = tab;
    // A link that cannot be opened leaves the table as it was, and so is no choice.
    let chosenBefore;
    tab.core.session.news.on((name) => {
      if (name === "needs_server" && link && tab.scene) this.expected.lastChosen = chosenBefore;
    });
    tab.core.dealer.settled.on(() => {
      link = undefined;
    });
    tab.core.session.shown.on((scene) => {
      chosenBefore = this.expected.lastChosen;
      // A tab that slept through an erase reloads as soon as it is looked at.
      if (tab.core.store.isErased()) return;
      try {
        this.expected.saw(
          scene,
          link && keyOf(link) === keyOf(scene.game),
          tab.lastCommand === "bringBack",
        );
      } catch (error) {
        this.fault ??= error;
      }
    });
    return tab;
  }

  /** The tab, if it is ready for its player. */
  ready(index) {
    const tab = this.tabs[index];
    if (!this.world.tabs.has(tab) || tab.core.store.isErased()) return void this.open(index);
    return tab.scene && !tab.core.dealer.isAwaiting() ? tab : undefined;
  }

  /** Nothing can keep an erase whose only note is lost, or whose player a backup brings back. */
  get isErasing() {
    return "clock:2:erasing" in this.world.local;
  }

  flight(index) {
    return this.world.flights[index % this.world.flights.length];
  }

  /** A restart of the browser or the server outlasts every reply. */
  cutOffReplies() {
    for (const flight of this.world.flights.filter(({ reply }) => reply)) this.world.drop(flight);
  }

  async heal() {
    const { world } = this;
    await world.pass(60_000);
    for (const tab of world.tabs) tab.close();
    await world.flow();
    const tab = this.open(0);
    await world.pass(60_000);
    if (this.fault) throw this.fault;

    const { lastChosen, sound, games } = this.expected;
    this.expected.check(world.kept);
    if (lastChosen && games.get(lastChosen).left !== undefined) {
      assert.equal(keyOf(tab.scene.game), lastChosen, "The last game is not the one offered");
    }
    if (sound !== undefined)
      assert.equal(
        world.server.players.get(world.cookie).settings.sound,
        sound,
        "A setting is lost",
      );
    assert.equal(tab.core.rounds.trouble(), null);
    for (const game of tab.core.games.all().filter(({ counter }) => counter)) {
      assert.equal(world.kept.get(keyOf(game))?.step, game.step, `${keyOf(game)} differs`);
    }
    for (const rule of RULES) {
      const ended = [...world.kept.values()].filter((game) => game.rule === rule && game.ended);
      assert.equal(tab.core.records.of(rule).headline.finished, ended.length);
    }
  }
}

const tab = fc.nat(1);
const which = fc.nat(5);
const link = fc.record({ deal: fc.constantFrom(...DEALS), rule: fc.constantFrom(...RULES) });
const command = fc.constantFrom(
  "undo",
  "undo",
  "replay",
  "newDeal",
  "carryOn",
  "carryOn",
  "bringBack",
);

/** Each kind of event: how often it comes, what it takes, and what it does. */
const EVENTS = {
  play: [8, [tab, fc.constantFrom(2, 3, 5, 200)], (it, at, steps) => it.ready(at)?.advance(steps)],
  command: [6, [tab, command], (it, at, name) => it.ready(at)?.do(name)],
  link: [3, [tab, link], (it, at, named) => it.open(at, named)],
  blindLink: [
    2,
    [tab, link],
    async (it, at, named) => {
      it.open(at, named);
      await it.world.flow(({ request }) =>
        request.path.startsWith("/deals") ? undefined : "drop",
      );
      it.ready(at)?.advance(2);
    },
  ],
  reload: [2, [tab], (it, at) => it.open(at, undefined, it.tabs[at]?.sessionStorage)],
  close: [1, [tab], (it, at) => it.tabs[at]?.close()],
  hide: [2, [tab], (it, at) => it.ready(at)?.core.rounds.leave()],
  wake: [1, [tab], (it, at) => void it.ready(at)?.core.rounds.wake()],
  choose: [
    1,
    [tab, fc.boolean()],
    (it, at, sound) => {
      if (!it.ready(at)) return;
      it.tabs[at].core.settings.choose({ sound });
      it.expected.sound = sound;
    },
  ],
  deliver: [6, [which], (it, n) => it.flight(n) && it.world.deliver(it.flight(n))],
  drop: [2, [which], (it, n) => it.flight(n) && it.world.drop(it.flight(n))],
  repeat: [2, [which], (it, n) => it.flight(n) && it.world.flights.push(copyOf(it.flight(n)))],
  stall: [3, [fc.constantFrom(2600, 3100, 9000)], (it, ms) => it.world.pass(ms, hanging)],
  overtake: [
    6,
    [fc.nat(2), fc.constantFrom(0, 3000)],
    (it, count, ms) => {
      const late = it.world.flights.slice(0, count);
      return it.world.pass(ms, (flight) => late.includes(flight) && "hold");
    },
  ],
  backUp: [
    1,
    [],
    (it) => it.isErasing || Object.assign(it, { backup: structuredClone(it.world.server.players) }),
  ],
  restore: [
    1,
    [],
    (it) => {
      if (!it.backup) return;
      it.cutOffReplies();
      it.world.server.players = structuredClone(it.backup);
      for (const { games } of [{}, ...it.backup.values()]) it.expected.serverForgot(games);
    },
  ],
  loseCookie: [
    1,
    [],
    async (it) => {
      if (it.isErasing) return;
      for (const flight of it.world.flights) flight.waiting = false;
      it.world.cookie = null;
      it.expected.serverForgot();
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
      it.expected.browserForgot(it.world.kept);
    },
  ],
  erase: [
    1,
    [tab, fc.constantFrom("request", "reply", "nothing")],
    async (it, at, lost) => {
      const erasing = !it.isErasing && it.ready(at)?.core.server.erase();
      if (!erasing) return;
      const late = it.world.flights.slice(0, -1);
      await it.world.flow((flight) => {
        if (flight.tab !== it.tabs[at] || late.includes(flight)) return "hold";
        const leg = flight.reply ? "reply" : "request";
        return flight.request.method === "DELETE" && leg === lost && "drop";
      });
      await erasing;
      Object.assign(it, { expected: new Expectations(), backup: null });
      // Every tab hears of it, and starts afresh.
      for (const index of [0, 1]) if (it.world.tabs.has(it.tabs[index])) it.open(index);
    },
  ],
};

const copyOf = ({ request }) => ({ request, waiting: false, fail() {}, stopWaiting() {} });

const event = fc.oneof(
  ...Object.entries(EVENTS).map(([name, [weight, takes]]) => ({
    weight,
    arbitrary: fc.tuple(fc.constant(name), ...takes),
  })),
);

/** Resolves to fast-check's report. */
export function checkHistories(timelines, options) {
  const healsWhole = async (events) => {
    const history = new History(timelines);
    history.open(0);
    history.open(1);
    await history.world.flow();
    for (const [name, ...given] of events) {
      await EVENTS[name][2](history, ...given);
      await history.world.pass(7, hanging);
    }
    await history.heal();
  };
  const events = fc.array(event, { maxLength: 70, size: "max" });
  return fc.check(fc.asyncProperty(events, healsWhole), { seed: 617, ...options });
}

/** Saving never looks at the piles, and without them a history runs several times as fast. */
export const withoutPiles = (timelines) =>
  new Map(
    [...timelines].map(([name, { deal, start, steps, endings }]) => {
      const bare = ({ phase, step, held, source, destination }) => ({
        phase,
        step,
        held,
        source,
        destination,
      });
      const changes = steps.map(({ action, changes }) => ({ action, changes: bare(changes) }));
      return [
        name,
        JSON.parse(JSON.stringify({ deal, start: bare(start), steps: changes, endings })),
      ];
    }),
  );
