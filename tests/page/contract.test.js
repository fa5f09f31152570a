// The same requests to the model's server and to the real one get the same replies.

import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { ModelServer } from "./support/model-server.js";
import { withRealServer } from "./support/real-server.js";

const deal = fc.constantFrom("122874", "617");
const rule = fc.constantFrom("classic", "one-restart");
const save = fc.record({
  rule,
  deal,
  origin: fc.constantFrom("shuffled", "daily", "picked"),
  comes_out: fc.boolean(),
  step: fc.constantFrom(0, 3, 8, 68, 69),
  ended: fc.boolean(),
  counter: fc.integer({ min: 1, max: 9 }),
  branch: fc.nat(1),
});
const saves = fc.record({
  player: fc.constantFrom(null, "own", "own", "own", "another"),
  after: fc.nat(5),
  through: fc.nat(9),
  games: fc.array(save, { maxLength: 3 }),
  settings: fc.record({ sound: fc.boolean(), rule }, { requiredKeys: [] }),
});
const request = fc.oneof(
  { weight: 8, arbitrary: saves.map((body) => ["POST", "/saves", body]) },
  fc.tuple(rule, deal).map(([rule, deal]) => ["GET", `/games?rule=${rule}&deal=${deal}`]),
  fc.constantFrom(["GET", "/player"], ["GET", "/records"], ["GET", "/deals/0"]),
  fc.constantFrom(["GET", "/player"], ["DELETE", "/player"]),
);

/** The real reply, cut down to the fields that the model has. */
function like(model, real) {
  if (Array.isArray(model)) return real.map((each, index) => like(model[index], each));
  if (!model || typeof model !== "object") return real;
  return Object.fromEntries(
    Object.keys(model).map((name) => [name, like(model[name], real?.[name])]),
  );
}

// No two games share a counter in a browser, so neither do they here.
const distinct = (game) => ({ ...game, counter: 2 * game.counter + Number(game.deal === "617") });

test("the model's server answers as the real one does", () =>
  withRealServer(async (api) => {
    const timelines = new Map();
    for (const name of ["122874", "617"]) {
      timelines.set(name, await (await fetch(`${api}/deals/${name}`)).json());
    }
    const agree = async (requests) => {
      const server = new ModelServer(timelines);
      let [modelCookie, realCookie, realId] = [null, "", null];
      for (const [method, path, asked] of requests) {
        const bodyFor = (own) =>
          asked && {
            ...asked,
            games: asked.games.map(distinct),
            player: asked.player === "own" ? own : asked.player,
          };
        const model = server.handle({
          method,
          path,
          body: bodyFor(modelCookie),
          cookie: modelCookie,
        });
        const real = await fetch(api + path, {
          method,
          headers: { "Content-Type": "application/json", Cookie: realCookie },
          body: JSON.stringify(bodyFor(realId)),
        });
        const set = real.headers.get("Set-Cookie")?.split(";")[0];
        assert.equal(real.status, model.status);
        assert.equal(
          set && !set.endsWith("="),
          model.cookie === undefined ? undefined : Boolean(model.cookie),
        );
        if (set)
          [modelCookie, realCookie, realId] = [
            model.cookie,
            set,
            model.cookie && real.headers.get("Clock-Player"),
          ];
        const content = JSON.parse(
          (await real.text()).replaceAll(`"${realId}"`, `"${modelCookie}"`) || "{}",
        );
        assert.deepEqual(like(model.content, content), model.content);
      }
    };
    const histories = fc.array(request, { minLength: 5, maxLength: 20 });
    await fc.assert(fc.asyncProperty(histories, agree), { seed: 617, numRuns: 80 });
  }));
