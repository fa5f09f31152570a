// Checks that the in-memory server used by the other tests (support/model-server.js) gives the same
// replies as the real server, for random sequences of requests.

import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { ModelServer } from "./support/model-server.js";
import { withRealServer } from "./support/real-server.js";

const deal = fc.constantFrom("122874", "617");
const rule = fc.constantFrom("classic", "one-restart");
const game = {
  rule,
  deal,
  origin: fc.constantFrom("shuffled", "daily", "picked"),
  comes_out: fc.boolean(),
  step: fc.constantFrom(0, 3, 8, 68, 69),
  moves: fc.constantFrom(0, 9, 70),
  ended: fc.boolean(),
};
const saves = fc.record({
  player: fc.constantFrom(null, null, null, "another"),
  changes: fc.record({
    after: fc.nat(5),
    through: fc.nat(9),
    settings: fc.record({ rule: fc.nat(9) }),
  }),
  // At most one game per save, because games that arrive together have no defined order.
  games: fc.array(fc.record(game), { maxLength: 1 }),
  settings: fc.record({ one_tap: fc.boolean(), rule }, { requiredKeys: [] }),
});
const request = fc.oneof(
  { weight: 8, arbitrary: saves.map((body) => ["POST", "/saves", body]) },
  { weight: 3, arbitrary: fc.constant(["GET", "/player"]) },
  { weight: 2, arbitrary: fc.constant(["link"]) },
  fc.tuple(rule, deal).map(([rule, deal]) => ["GET", `/games?rule=${rule}&deal=${deal}`]),
  fc.constantFrom(["GET", "/records"], ["GET", "/deals/0"]),
  fc.constantFrom(["DELETE", "/links?which=this"], ["DELETE", "/links?which=others"]),
  fc.constantFrom(["DELETE", "/player"], ["lose the cookie"]),
);

// Fields whose values each server generates for itself, so they cannot be compared.
const GENERATED_FIELDS = ["id", "token", "played_at"];

/** The real reply, cut down to the fields that the model has. */
function like(model, real) {
  if (Array.isArray(model)) return real.map((each, index) => like(model[index], each));
  if (!model || typeof model !== "object") return real;
  const field = (name) =>
    GENERATED_FIELDS.includes(name) && real[name] ? model[name] : like(model[name], real?.[name]);
  return Object.fromEntries(Object.keys(model).map((name) => [name, field(name)]));
}

/** Wraps `send` to act like a browser, which remembers its cookie and its token. */
function browserOf(send) {
  const held = {};
  return async (method, path, body) => {
    if (method === "lose the cookie") return void delete held.cookie;
    const reply = await send({ method, path, body, ...held });
    if (reply.cookie !== undefined) held.cookie = reply.cookie;
    if (`${method} ${path}` === "GET /player") held.token = reply.content.token;
    return reply;
  };
}

async function sendToRealServer(api, { method, path, body, cookie, token }) {
  const headers = {
    "Content-Type": "application/json",
    Cookie: `clock_player=${cookie ?? ""}`,
    "Clock-Token": token ?? "",
  };
  const reply = await fetch(api + path, { method, headers, body: JSON.stringify(body) });
  const set = reply.headers.get("Set-Cookie")?.match(/=([^;]*)/)[1];
  return { status: reply.status, content: JSON.parse((await reply.text()) || "{}"), cookie: set };
}

test("the model server gives the same replies as the real server", () =>
  withRealServer(async (api) => {
    const timelines = new Map();
    for (const name of ["122874", "617"])
      timelines.set(name, await (await fetch(`${api}/deals/${name}`)).json());

    const agree = async (requests) => {
      const server = new ModelServer(timelines);
      const sides = [(sent) => server.handle(sent), (sent) => sendToRealServer(api, sent)].map(
        (send) => [0, 1].map(() => browserOf(send)),
      );
      for (const [who, [method, path, body]] of requests) {
        const replies = [];
        for (const browsers of sides) {
          if (method === "link") {
            const { code } = (await browsers[1 - who]("POST", "/link-codes")).content;
            replies.push(await browsers[who]("POST", "/links", { code }));
          } else replies.push(await browsers[who](method, path, body));
        }
        const [model, real] = replies;
        assert.equal(real?.status, model?.status);
        assert.deepEqual(like(model?.content, real?.content), model?.content);
      }
    };
    const histories = fc.array(fc.tuple(fc.nat(1), request), { minLength: 8, maxLength: 25 });
    const numRuns = process.env.SWEEP ? 60 : 12;
    await fc.assert(fc.asyncProperty(histories, agree), { seed: 617, numRuns });
  }));
