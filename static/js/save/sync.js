// When to talk to the server. A round sends what is unsent, then hears what is new.

/** @import { Entry, ServerGame } from "../types.js" */

import { asFailure, fetchTimeline } from "./api.js";
import * as entries from "./entries.js";
import { ask, player } from "./player.js";
import { send, sendWithoutWaiting } from "./send.js";
import { hearSettings, unsentSettings } from "./settings.js";
import { topUpSpares } from "./spares.js";
import * as store from "./store.js";

const SAVE_EVERY_MS = 2500;
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 30_000;

/** "status" after each round, and "adopted" when games may have come from the server. */
export const events = new EventTarget();

/** @type {Promise<boolean> | null} */
let running = null;
/** @type {Promise<boolean> | null} */
let waiting = null;
let timer = 0;
let failures = 0;
let greeted = false;
let recordsStale = true;

const unsent = () => entries.allEntries().filter(entries.isUnsent);

/** What the player should know about the save, if anything. */
export function trouble() {
  if (player.cookiesBlocked) return "no_cookies";
  if (failures === 0 || unsent().length === 0) return null;
  return store.isDurable() ? "device_only" : "unsaved";
}

export function start() {
  addEventListener("online", syncNow);
  addEventListener("pagehide", leave);
  document.addEventListener("visibilitychange", () => (document.hidden ? leave() : refresh()));
  syncNow();
}

function leave() {
  if (running) unsent().forEach(sendWithoutWaiting);
  else if (unsent().length > 0) syncNow();
}

/** After a change. While the server is failing, the back-off's timer stands instead. */
export function syncSoon() {
  timer ||= setTimeout(syncNow, SAVE_EVERY_MS);
  if (failures > 0) events.dispatchEvent(new Event("status"));
}

/** A round that also fetches the current games and the records again. */
export function refresh() {
  greeted = false;
  recordsStale = true;
  return syncNow();
}

/**
 * Runs a round as soon as none is running.
 * @returns {Promise<boolean>} Whether it succeeded.
 */
export function syncNow() {
  if (running) {
    waiting ??= running.then(() => {
      waiting = null;
      return syncNow();
    });
    return waiting;
  }
  clearTimeout(timer);
  timer = 0;
  running = round()
    .then(succeeded, failed)
    .finally(() => {
      running = null;
      events.dispatchEvent(new Event("status"));
    });
  return running;
}

function succeeded() {
  failures = 0;
  topUpSpares();
  // A change of player during the round has made everything unsent again.
  if (!player.cookiesBlocked && (unsent().length > 0 || unsentSettings())) syncSoon();
  return true;
}

/** @param {unknown} error */
function failed(error) {
  const { retryAfterMs } = asFailure(error);
  const backOff = Math.min(FIRST_RETRY_MS * 2 ** failures++, LONGEST_RETRY_MS);
  clearTimeout(timer);
  // The jitter keeps a classroom from coming back all at once.
  timer = setTimeout(syncNow, Math.max(backOff, retryAfterMs) * (1 + Math.random() / 4));
  return false;
}

async function round() {
  const refusal = await sendUnsent();
  const choices = player.cookiesBlocked ? null : unsentSettings();
  if (choices) hearSettings(await ask("PATCH", "/player/settings", choices));
  if (!greeted || player.unconfirmed) await greet();
  const arrived = entries.allEntries().filter(isCountedButUntallied);
  if (recordsStale || arrived.length > 0) await fetchRecords(arrived);
  if (refusal) throw refusal;
}

/** A game that the server will not take holds up no other. Returns the refusal, if there is one. */
async function sendUnsent() {
  let refusal = null;
  // In the order played, so that the last becomes the server's current game.
  for (const { key } of unsent()) {
    try {
      await send(key);
    } catch (error) {
      if (![400, 409].includes(asFailure(error).status)) throw error;
      refusal = error;
    }
  }
  return refusal;
}

/** @param {Entry} entry */
function isCountedButUntallied(entry) {
  return entries.isUntallied(entry) && entries.receiptOf(entry.key)?.ended;
}

/** Takes from the server the settings and current games that this browser lacks. */
export async function greet() {
  /** @type {{ settings: Record<string, unknown>, current_games: ServerGame[] }} */
  const theirs = await ask("GET", "/player");
  hearSettings(theirs.settings);
  for (const game of theirs.current_games) {
    const ours = entries.entryOf(entries.tableOf(game.rule).current ?? "");
    const kept = ours?.deal === game.deal && entries.timelineOf(ours.key);
    const adopted = entries.adopt(game, kept || (await fetchTimeline(game.deal)));
    if (entries.isTableFree(game.rule)) entries.putOnTable(adopted);
  }
  greeted = true;
  events.dispatchEvent(new Event("adopted"));
}

/** @param {Entry[]} arrived The games that these records will be the first to include. */
async function fetchRecords(arrived) {
  store.write("records", await ask("GET", "/records"));
  recordsStale = false;
  for (const { key } of arrived) entries.markTallied(key);
  entries.tidy();
}
