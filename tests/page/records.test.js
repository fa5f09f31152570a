import assert from "node:assert/strict";
import { test } from "node:test";
import { openStore } from "../../static/js/platform/store.js";
import { createRecords } from "../../static/js/sync/records.js";
import { withRealServer } from "./support/real-server.js";
import { storage } from "./support/world.js";

const rounded = (record) =>
  JSON.parse(JSON.stringify(record, (_, value) => (value?.toFixed ? value.toFixed(9) : value)));

test("adding a deal to the cached records gives the same figures as the server", () =>
  withRealServer(async (api) => {
    const headers = { "Content-Type": "application/json" };
    const get = async (path) => (await fetch(api + path, { headers })).json();
    const local = storage();
    const records = createRecords({ store: openStore(() => local) });
    records.replace(await get("/records"));

    for (const rule of ["classic", "one-restart", "full-practice"]) {
      for (const [deal, origin, comes_out] of [
        [617, "shuffled", false],
        [12, "picked", true],
        [8, "daily", false],
        [89353, "picked", false],
      ]) {
        const game = { rule, deal, origin, comes_out, step: 0, ended: true, moves: 0 };
        const body = JSON.stringify({ games: [game] });
        const saved = await fetch(`${api}/saves`, { method: "POST", headers, body });
        headers.Cookie = saved.headers.get("Set-Cookie").split(";")[0];
        records.add(game, (await get(`/deals/${deal}`)).endings[rule]);
        assert.deepEqual(rounded(records.of(rule)), rounded((await get("/records"))[rule]));
      }
    }
  }));
