// The server's part in saving, in memory. contract.test.js holds it to the real one.

const RULES = ["classic", "one-restart", "full-practice"];

export class ModelServer {
  players = new Map();
  made = 0;
  shuffles = 0;

  constructor(timelines, spares = [...timelines.keys()]) {
    this.timelines = timelines;
    this.spares = spares;
  }

  /** The reply's `cookie` is the one to set, null to clear it, or undefined to leave it. */
  handle({ method, path, body, cookie }) {
    const { pathname, searchParams: query } = new URL(path, "http://model");
    const player = this.players.get(cookie);
    const games = [...(player?.games.values() ?? [])].sort((a, b) => b.counter - a.counter);
    const personal = (content) => ({ status: 200, content, cookie: player?.id });
    const listed = ({ rule, deal, ...progress }) => ({
      rule,
      deal: Number(deal) || deal,
      progress,
    });
    const under = (rule) => games.filter((game) => game.rule === rule);

    switch (`${method} /${pathname.split("/")[1]}`) {
      case "POST /saves":
        return this.save(player, body);
      case "GET /player":
        return personal({
          ...this.describe(player),
          current_games: RULES.flatMap((rule) => under(rule).slice(0, 1).map(listed)),
        });
      case "GET /games": {
        const found = under(query.get("rule")).filter(({ deal }) => deal === query.get("deal"));
        return personal({ games: found.map(listed) });
      }
      case "GET /records": {
        const record = (rule) => {
          const ended = under(rule).filter((game) => game.ended);
          const figures = (all) => ({
            finished: all.length,
            best_sorted: Math.max(0, ...all.map(({ sorted }) => sorted)),
          });
          return [
            rule,
            { ...figures(ended), headline: figures(ended.filter((game) => !game.comes_out)) },
          ];
        };
        return personal(Object.fromEntries(RULES.map(record)));
      }
      case "DELETE /player":
        this.players.delete(cookie);
        return { status: 204, content: {}, cookie: null };
      case "GET /spare-deals": {
        const next = () =>
          this.timelines.get(`${this.spares[this.shuffles++ % this.spares.length]}`);
        return {
          status: 200,
          content: { deals: Array.from({ length: query.get("count") }, next) },
        };
      }
      default: {
        const content = this.timelines.get(pathname.split("/")[2]);
        return { status: content ? 200 : 400, content: content ?? { code: "deal_out_of_range" } };
      }
    }
  }

  describe(player) {
    const { id = null, saved_through = 0, settings = {} } = player ?? {};
    return { id, saved_through, settings: { ...settings } };
  }

  save(known, { player: meant, after = 0, through = 0, games, settings }) {
    if (meant && meant !== known?.id) {
      return { status: 409, content: { code: "other_player" }, cookie: known?.id };
    }
    const player = known ?? {
      id: `p${++this.made}`,
      saved_through: 0,
      settings: {},
      games: new Map(),
    };
    this.players.set(player.id, player);
    const kept = games.map((save) => this.keep(player, save));
    if (through > player.saved_through) {
      if (after <= player.saved_through) player.saved_through = through;
      Object.assign(player.settings, settings);
    }
    return { status: 200, content: { ...this.describe(player), games: kept }, cookie: player.id };
  }

  keep(player, save) {
    const ending = this.timelines.get(save.deal)?.endings[save.rule];
    if (!ending || save.step > ending.step) return null;
    const key = `${save.rule}:${save.deal}`;
    const game = player.games.get(key) ?? { ...save };
    player.games.set(key, game);
    game.ended ||= save.ended || save.step === ending.step;
    game.sorted = game.ended ? ending.sorted : null;
    if (game.origin === "picked" && save.origin === "daily") game.origin = "daily";
    if (save.counter > game.counter) {
      game.counter = save.counter;
      if (save.branch === game.branch || save.step >= game.step) {
        Object.assign(game, { step: save.step, branch: save.branch });
      }
    }
    const { rule, deal, ...progress } = game;
    return progress;
  }
}
