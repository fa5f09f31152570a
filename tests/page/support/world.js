// A simulated browser for testing the game's core in Node.js. A `World` is one device, with its own
// storage, tabs, clock and network, connected to an in-memory server. No timer fires and no
// request is delivered until a test calls `flow` or `pass`.
//
// A "flight" is a request in progress. A "fate" is a function that is given a flight and returns
// "drop" to lose it, "hold" to delay it, or anything else to deliver it.

import { setImmediate as settle } from "node:timers/promises";
import { createCore } from "../../../static/js/game/core.js";
import { failure } from "../../../static/js/platform/api.js";
import { ModelServer } from "./model-server.js";

const TIMEOUT_MS = 8000;

const used = (all) => Object.keys(all).reduce((sum, key) => sum + key.length + all[key].length, 0);

/** Creates a fake web storage that can hold `room` characters. */
export function storage(room = Infinity) {
  const methods = {
    getItem(key) {
      return this[key] ?? null;
    },
    setItem(key, text) {
      if (room < Infinity && used(this) - (this[key]?.length ?? 0) + text.length > room) {
        throw new Error("QuotaExceededError");
      }
      this[key] = text;
    },
    removeItem(key) {
      delete this[key];
    },
  };
  return Object.create(methods);
}

export class World {
  local = storage();
  cookie = null;
  cookiesBlocked = false;
  now = new Date(2026, 11, 25, 12).getTime();
  timers = new Set();
  /** Requests on their way to the server, and those with a `reply` on their way back. */
  flights = [];
  sent = [];
  tabs = new Set();

  constructor(timelines, spares) {
    this.server = new ModelServer(timelines, spares);
  }

  /** Creates another device that uses the same server. */
  another() {
    return Object.assign(new World(new Map()), { server: this.server });
  }

  /** The server's player for this browser's cookie. */
  get player() {
    return this.server.playerOf(this.cookie);
  }

  /** The server's copies of that player's games, keyed by "RULE:DEAL". */
  get serverGames() {
    return this.player?.games ?? new Map();
  }

  /** Sends a request from a tab, as a dialog does, and runs the network until it is quiet. */
  async ask(tab, method, path, body) {
    const { sync, server } = tab.core;
    const answer = sync.now().then(() => server.ask(method, path, body));
    await this.flow();
    return answer;
  }

  open(link, session = storage()) {
    return new Tab(this, link, session);
  }

  after(ms, work, tab) {
    const timer = { at: this.now + ms, work, tab };
    this.timers.add(timer);
    return () => this.timers.delete(timer);
  }

  send(tab, method, path, body, { token } = {}) {
    return new Promise((resolve, reject) => {
      if (!this.tabs.has(tab)) return;
      const request = {
        method,
        path,
        body: body && JSON.parse(JSON.stringify(body)),
        cookie: this.cookie,
        token,
      };
      const fail = (...why) => this.tabs.has(tab) && reject(failure(...why));
      const flight = { request, tab, resolve, fail, waiting: true };
      flight.stopWaiting = this.after(
        TIMEOUT_MS,
        () => {
          flight.waiting = false;
          fail(0);
        },
        tab,
      );
      this.sent.push(request);
      this.flights.push(flight);
    });
  }

  /** Delivers a request to the server or, if it already has a reply, delivers that to its tab. */
  deliver(flight) {
    if (!flight.reply) {
      flight.reply = this.server.handle(flight.request);
      return;
    }
    this.remove(flight);
    const { status, content, cookie } = flight.reply;
    // A browser ignores the reply to a request that timed out or whose tab has closed. Saves use
    // `keepalive`, so their replies can still set the cookie after the tab has closed.
    const isOpen = this.tabs.has(flight.tab);
    if (!flight.waiting || !(isOpen || flight.request.path === "/saves")) return;
    if (cookie !== undefined && !this.cookiesBlocked) this.cookie = cookie;
    if (status >= 400) flight.fail(status, content);
    else if (isOpen) flight.resolve(content);
  }

  drop(flight) {
    this.remove(flight);
    flight.fail(0);
  }

  remove(flight) {
    this.flights.splice(this.flights.indexOf(flight), 1);
    flight.stopWaiting();
  }

  /** Delivers or drops flights, as `fate` decides, until only held ones remain. */
  async flow(fate = () => {}) {
    for (await settle(); ; await settle()) {
      const flight = this.flights.find((each) => fate(each) !== "hold");
      if (!flight) return;
      if (fate(flight) === "drop") this.drop(flight);
      else this.deliver(flight);
    }
  }

  /** Advances the clock by `ms`, firing timers and running the network under `fate`. */
  async pass(ms, fate) {
    const end = this.now + ms;
    for (await this.flow(fate); ; await this.flow(fate)) {
      const [timer] = [...this.timers].filter(({ at }) => at <= end).sort((a, b) => a.at - b.at);
      const then = Math.max(timer?.at ?? end, this.now);
      this.server.now += then - this.now;
      this.now = then;
      if (!timer) return;
      this.timers.delete(timer);
      timer.work();
    }
  }

  /** Opens a deal's link in a new tab and plays `steps` steps, by default to the end. */
  async play(deal, rule = "classic", steps = Infinity, fate = undefined) {
    const tab = this.open({ deal: `${deal}`, rule });
    await this.flow(fate);
    return tab.do("begin").advance(steps);
  }

  /** Changes the device's clock by `ms`, without changing how soon its timers fire. */
  shiftClock(ms) {
    this.now += ms;
    for (const timer of this.timers) timer.at += ms;
  }

  /** Closes all tabs and clears local storage, as Safari does after a week without a visit. */
  evict() {
    for (const tab of this.tabs) tab.close();
    this.local = storage();
  }
}

/** Links two devices: `guest` enters a code that `host` shows, and both tabs then catch up. */
export async function link(host, guest) {
  const { code } = await host.world.ask(host, "POST", "/link-codes");
  await guest.world.ask(guest, "POST", "/links", { code });
  for (const tab of [guest, host]) {
    tab.comeBack();
    await tab.world.flow();
  }
}

export const offline = () => "drop";
export const hanging = () => "hold";

/** One tab: the game's core, set up as in main.js but with no view. */
class Tab {
  notices = [];

  constructor(world, link, session) {
    Object.assign(this, { world, sessionStorage: session });
    world.tabs.add(this);
    const { local } = world;
    this.core = createCore({
      local: () => local,
      tab: () => session,
      request: (...what) => world.send(this, ...what),
      time: {
        now: () => world.now,
        random: () => 0.5,
        after: (ms, work) => world.after(ms, work, this),
        sleep: (ms) => new Promise((wake) => world.after(ms, wake, this)),
      },
      cookiesEnabled: true,
      urlSettings: link?.urlSettings ?? {},
    });
    this.core.session.notices.on((name) => this.notices.push(name));
    this.core.dealer.openPage(link).then(this.core.sync.now);
  }

  get scene() {
    return this.core.session.scene();
  }

  /** What is on the screen, such as "classic 617 at 5". */
  get shows() {
    const { rule, deal, step } = this.scene.game;
    return `${rule} ${deal} at ${step}`;
  }

  do(...commands) {
    for (const name of commands) {
      this.lastCommand = name;
      this.press(name);
      this.core.command(name);
    }
    return this;
  }

  /** Calls one of the dealer's methods directly, as a dialog does. */
  ask(request, ...given) {
    this.press(request);
    return this.core.dealer[request](...given);
  }

  press(name) {
    this.core.follower.notePress();
    this.onPress?.(name);
  }

  comeBack() {
    this.onComingBack?.();
    return this.core.follower.catchUp();
  }

  advance(steps = Infinity) {
    for (let taken = 0; taken < steps && !this.scene.over; taken++) this.do("advance");
    return this;
  }

  close() {
    if (this.world.tabs.has(this)) this.core.sync.leave();
    this.world.tabs.delete(this);
    for (const timer of this.world.timers) if (timer.tab === this) this.world.timers.delete(timer);
  }

  reload() {
    this.close();
    return this.world.open(undefined, this.sessionStorage);
  }
}
