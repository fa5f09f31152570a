// When to talk to the server. A round sends what is unsent, then fetches what is stale.

import { asFailure, failure } from "../platform/api.js";
import { signal } from "../platform/signal.js";

const SAVE_EVERY_MS = 2500;
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 30_000;
// A save may leave the receipt where it was, as after a restored backup. More would be a loop.
const MAX_SAVES_WITHOUT_PROGRESS = 4;

/** @param {Needs<"store" | "time" | "changes" | "server" | "cookiesEnabled">} parts */
export function createSync({ store, time, changes, server, cookiesEnabled }) {
  /**
   * A round has ended. Listeners are told whether it reached the server.
   * @type {ReturnType<typeof signal<boolean>>}
   */
  const ended = signal();
  const recovered = signal();
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();
  /** @type {Promise<boolean> | null} */
  let nextSync = null;
  /** @type {(() => void) | null} */
  let cancelTimer = null;
  let failures = 0;
  /** Whether the player and the records need fetching again. */
  let stale = true;
  let cookiesKept = cookiesEnabled;

  const { hasUnsent } = server;

  /**
   * Requests take turns, since two first writes at once would make two players.
   * @type {<T>(work: () => Promise<T>) => Promise<T>}
   */
  const enqueue = (work) => {
    const done = queue.then(work);
    queue = done.catch(() => {});
    return done;
  };

  /**
   * Sends what is unsent. Moves made meanwhile wait for the next round, or a fast player would
   * never stop sending.
   */
  async function send() {
    const target = server.lastChange();
    let savesWithoutProgress = 0;
    while (cookiesKept && changes.receipt().through < target) {
      const before = changes.receipt();
      await (before.player ? server.save() : server.becomePlayer());
      const { player, through } = changes.receipt();
      cookiesKept = Boolean(before.player ?? player);
      if (through > before.through) continue;
      stale = true;
      if (++savesWithoutProgress > MAX_SAVES_WITHOUT_PROGRESS) throw failure(0);
    }
  }

  async function syncOnce() {
    nextSync = null;
    cancelTimer?.();
    cancelTimer = null;
    const wasFailing = failures > 0;
    try {
      await send();
      if (stale) {
        stale = false;
        await server.fetchPlayer();
        await send();
        if (!(await server.fetchRecords())) stale = true;
      }
      failures = 0;
      if (cookiesKept && hasUnsent()) soon();
    } catch (error) {
      const backOff = Math.min(FIRST_RETRY_MS * 2 ** failures++, LONGEST_RETRY_MS);
      stale = true;
      // The jitter keeps a classroom from coming back all at once.
      retryIn(Math.max(backOff, asFailure(error).retryAfterMs) * (1 + time.random() / 4));
    }
    ended.emit(failures === 0);
    if (wasFailing && failures === 0) recovered.emit();
    return failures === 0;
  }

  /** @param {number} ms */
  function retryIn(ms) {
    cancelTimer?.();
    cancelTimer = time.after(ms, now);
  }

  /** After a change. While the server is failing, the back-off stands instead. */
  function soon() {
    if (!cancelTimer) retryIn(SAVE_EVERY_MS);
  }

  /**
   * Whether the server was reached.
   * @returns {Promise<boolean>}
   */
  function now() {
    nextSync ??= enqueue(syncOnce);
    return nextSync;
  }

  /** A round that also fetches the player and the records again. */
  function refresh() {
    stale = true;
    return now();
  }

  return {
    ended,
    recovered,
    enqueue,
    soon,
    now,
    refresh,

    /** The player is back, and may have changed anything meanwhile. */
    wake() {
      cookiesKept = cookiesEnabled;
      return refresh();
    },

    /** The page is going, and cannot wait its turn. */
    leave() {
      if (!hasUnsent()) return;
      if (changes.receipt().player) server.save().catch(asFailure);
      else now();
    },

    /** What the player should know about the save, if anything. */
    trouble() {
      if (!cookiesKept) return "no_cookies";
      if (failures === 0 || !hasUnsent()) return null;
      return store.isDurable() ? "device_only" : "unsaved";
    },
  };
}
