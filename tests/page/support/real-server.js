// Runs the real `clock-patience` server on a loopback port, with a temporary database, for tests
// that need its replies or the engine's timelines.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export async function withRealServer(work) {
  const folder = mkdtempSync(join(tmpdir(), "clock-"));
  const env = {
    ...process.env,
    CLOCK_DATA_DIR: folder,
    CLOCK_DATABASE_URL: "",
    CLOCK_RATE_LIMIT: "off",
  };
  const server = spawn(".venv/bin/clock-patience", ["--port", "0"], {
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  try {
    const [line] = await once(server.stdout, "data");
    return await work(`${`${line}`.match(/http:\S+/)[0]}api/v1`);
  } finally {
    server.kill();
    await once(server, "exit");
    rmSync(folder, { recursive: true });
  }
}

export const fetchTimelines = (deals) =>
  withRealServer(async (api) => {
    const timelines = new Map();
    for (const deal of deals)
      timelines.set(`${deal}`, await (await fetch(`${api}/deals/${deal}`)).json());
    return timelines;
  });
