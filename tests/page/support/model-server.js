// An in-memory model of the server's API for saving and linking, fast enough for thousands of
// random histories. contract.test.js checks that it replies as the real server does.

const RULES = ["classic", "one-restart", "full-practice"];

const originOrder = ({ origin, comes_out }) =>
  2 * ["picked", "shuffled", "daily"].indexOf(origin) + Number(comes_out);

const latestFirst = (games) =>
  [...games].sort((a, b) => b.chosenAt - a.chosenAt || b.playedAt - a.playedAt);

const ok = (content, status = 200) => ({ status, content });

export class ModelServer {
  /** The database, which tests copy to simulate a backup. An erased browser has a null player. */
  data = { players: new Map(), browsers: new Map(), codes: new Map() };
  now = Date.UTC(2026, 11, 25);
  made = 0;
  shuffles = 0;

  constructor(timelines, spares = [...timelines.keys()]) {
    this.timelines = timelines;
    this.spares = spares;
  }

  playerOf(token) {
    return this.data.players.get(this.data.browsers.get(token)?.player);
  }

  currentOf({ games }) {
    const latest = latestFirst(games.values());
    return RULES.flatMap((rule) => latest.find((game) => game.rule === rule) ?? []);
  }

  browsersOf(player) {
    return [...this.data.browsers.keys()].filter((each) => this.playerOf(each) === player);
  }

  /** Handles a request. The reply's `cookie` is a value to set, null to clear, or undefined. */
  handle({ method, path, body, cookie, token: stored }) {
    this.now++;
    const { pathname, searchParams: query } = new URL(path, "http://model");
    const [, resource, name] = pathname.split("/");
    if (resource === "deals") {
      const timeline = this.timelines.get(name);
      return timeline ? ok(timeline) : ok({ code: "deal_out_of_range" }, 400);
    }
    if (resource === "spare-deals") {
      const next = () => this.timelines.get(`${this.spares[this.shuffles++ % this.spares.length]}`);
      return ok({ deals: Array.from({ length: query.get("count") }, next) });
    }
    const caller = { stored, token: [stored, cookie].find((each) => this.playerOf(each)) };
    const reply = this[`${method} /${resource}`](caller, body, query);
    return { cookie: caller.token, ...structuredClone(reply) };
  }

  "GET /player"({ token, stored }) {
    const erased = this.data.browsers.get(stored)?.player === null;
    if (erased || !token)
      return ok({
        id: null,
        token: null,
        erased,
        browsers: 0,
        received: 0,
        settings: {},
        current_games: [],
      });
    const current = this.currentOf(this.playerOf(token));
    const last_played = latestFirst(current)[0]?.rule ?? null;
    const browsers = this.browsersOf(this.playerOf(token)).length;
    const current_games = current.map(listed);
    return ok({ ...this.describe(token), token, browsers, current_games, last_played });
  }

  "GET /games"({ token }, _body, query) {
    const game = this.playerOf(token)?.games.get(this.keyOf(query.get("rule"), query.get("deal")));
    return ok({ games: game ? [listed(game)] : [] });
  }

  "GET /records"({ token }) {
    const figures = (games) => ({
      finished: games.length,
      best_sorted: Math.max(0, ...games.map(({ sorted }) => sorted)),
    });
    const all = [...(this.playerOf(token)?.games.values() ?? [])];
    const record = (rule) => {
      const ended = all.filter((game) => game.rule === rule && game.ended);
      return { ...figures(ended), headline: figures(ended.filter((game) => !game.comes_out)) };
    };
    return ok(Object.fromEntries(RULES.map((rule) => [rule, record(rule)])));
  }

  "POST /saves"(caller, { player: expectedPlayer, changes, games, settings }) {
    if (expectedPlayer && expectedPlayer !== this.playerOf(caller.token)?.id)
      return ok({ code: "other_player" }, 409);
    const player = this.writerOf(caller);
    const browser = this.data.browsers.get(caller.token);
    const isLate = (changes?.through ?? 0) <= browser.received;
    const merged = games.map(({ age = 0, ...save }) =>
      this.mergeGame(player, { ...save, chosenAt: this.now - age }, { isLate }),
    );
    if (!changes) Object.assign(player.settings, settings);
    if (!isLate) {
      for (const [name, value] of Object.entries(settings ?? {}))
        if (!(changes.settings?.[name] <= browser.received)) player.settings[name] = value;
      if (changes.after <= browser.received) browser.received = changes.through;
    }
    return ok({
      ...this.describe(caller.token),
      games: merged.map((game) => game && progress(game)),
    });
  }

  "POST /import"(caller, { games }) {
    const player = this.writerOf(caller);
    for (const game of games) this.mergeGame(player, { comes_out: false, ...game, chosenAt: 0 });
    return ok({});
  }

  "POST /link-codes"(caller) {
    const code = `code${++this.made}`;
    this.data.codes.set(code, this.writerOf(caller).id);
    return ok({ code, expires_in: 600 }, 201);
  }

  "POST /links"(caller, { code }) {
    const host = this.data.players.get(this.data.codes.get(code));
    if (!host) return { ...ok({ code: "bad_code" }, 400), cookie: undefined };
    const guest = this.writerOf(caller);
    if (guest === host) return ok({});
    this.data.codes.delete(code);
    host.settings = { ...guest.settings, ...host.settings };
    const onTables = structuredClone(
      latestFirst([...this.currentOf(host), ...this.currentOf(guest)]),
    );
    for (const game of guest.games.values()) this.mergeGame(host, game);
    const partPlayed = onTables
      .map(({ rule, deal }) => host.games.get(this.keyOf(rule, `${deal}`)))
      .find(
        ({ rule, deal, step }) =>
          step > 0 && step < this.timelines.get(`${deal}`).endings[rule].step,
      );
    if (partPlayed && onTables[0].moves === 0) partPlayed.chosenAt = this.now;
    this.removePlayer(guest, host.id);
    return ok({});
  }

  "DELETE /links"({ token }, _body, query) {
    const player = this.playerOf(token);
    const others = this.browsersOf(player).filter((each) => each !== token);
    if (!player || !others.length) return ok({}, 204);
    for (const leaving of query.get("which") === "others" ? others : [token])
      this.data.browsers.get(leaving).player = this.addPlayer(structuredClone(player)).id;
    return ok({}, 204);
  }

  "DELETE /player"({ token }) {
    if (token) this.removePlayer(this.playerOf(token), null);
    return { ...ok({}, 204), cookie: null };
  }

  /** Deletes a player, and moves their browsers to the player with id `to` (null for an erase). */
  removePlayer(player, to) {
    for (const browser of this.data.browsers.values())
      if (browser.player === player.id) browser.player = to;
    this.data.players.delete(player.id);
  }

  addPlayer(copy) {
    const player = { settings: {}, games: new Map(), ...copy, id: `p${++this.made}` };
    this.data.players.set(player.id, player);
    return player;
  }

  /** Returns the caller's player, creating one if this is the caller's first write. */
  writerOf(caller) {
    if (caller.token) return this.playerOf(caller.token);
    const player = this.addPlayer();
    caller.token = `t${player.id}`;
    this.data.browsers.set(caller.token, { player: player.id, received: 0 });
    return player;
  }

  describe(token) {
    const { id, settings } = this.playerOf(token);
    // The real server names every setting, with null for no choice.
    const unchosen = { rule: null, theme: null, letter_keys: null, one_tap: null };
    const { received } = this.data.browsers.get(token);
    return { id, received, settings: { ...unchosen, ...settings } };
  }

  /** Returns a game's key. A typed deck gets the key of the numbered deal with the same cards. */
  keyOf(rule, deal) {
    const twin = [...this.timelines].find(([, { cards }]) => cards.replaceAll(" ", "") === deal);
    return `${rule}:${twin?.[0] ?? deal}`;
  }

  /** Merges a copy into the player's game. Returns null if its deal or step is invalid. */
  mergeGame(player, copy, save = undefined) {
    const timeline = this.timelines.get(`${copy.deal}`);
    const ending = timeline?.endings[copy.rule];
    if (!ending || copy.step > ending.step) return null;
    const key = this.keyOf(copy.rule, `${copy.deal}`);
    const moves = Math.max(copy.moves, copy.step);
    const game = player.games.get(key) ?? { playedAt: copy.chosenAt, ...copy, moves };
    player.games.set(key, game);
    const isAhead = moves > game.moves || (moves === game.moves && copy.step > game.step);
    const isLevel = moves === game.moves && copy.step === game.step;
    if (isAhead) Object.assign(game, { moves, step: copy.step });
    if (!save || isAhead || (isLevel && !save.isLate)) {
      game.chosenAt = Math.max(game.chosenAt, copy.chosenAt);
      game.playedAt = Math.max(game.playedAt ?? 0, copy.playedAt ?? copy.chosenAt);
    }
    if (originOrder(copy) > originOrder(game))
      Object.assign(game, { origin: copy.origin, comes_out: copy.comes_out });
    if (!Number(game.deal)) game.deal = copy.deal;
    game.ended ||= copy.ended || copy.step === ending.step;
    game.sorted = game.ended ? ending.sorted : null;
    game.cards = timeline.cards.replaceAll(" ", "");
    return game;
  }
}

function progress({ origin, comes_out, cards, step, moves, ended, sorted }) {
  return { origin, comes_out, cards, step, moves, ended, sorted };
}

function listed(game) {
  const { rule, deal, playedAt } = game;
  const played_at = new Date(playedAt).toISOString();
  return { rule, deal: Number(deal) || deal, played_at, progress: progress(game) };
}
