// Decides when to sync with the server, and retries after a failure. A sync sends this browser's
// unsent changes, and then fetches the player and their records if those may be out of date.
// server.js makes the requests. The "receipt" says which changes the server has (see changes.js).

import { asFailure, failure } from "../platform/api.js";
import { signal } from "../platform/signal.js";

const SAVE_EVERY_MS = 2500;
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 30_000;
// A save can succeed without advancing the receipt, for example after the server was restored from
// a backup. After more than this many such saves the sync fails, so that it cannot loop forever.
const MAX_SAVES_WITHOUT_PROGRESS = 4;

/** @param {Needs<"store" | "time" | "changes" | "server" | "cookiesEnabled">} parts */
export function createSync({ store, time, changes, server, cookiesEnabled }) {
  /**
   * Emitted after each sync, with whether it succeeded.
   * @type {ReturnType<typeof signal<boolean>>}
   */
  const ended = signal();
  /** Emitted when a sync succeeds after one that failed. */
  const recovered = signal();
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();
  /**
   * The sync that is queued but has not started. Callers of `now` share it.
   * @type {Promise<boolean> | null}
   */
  let nextSync = null;
  /** @type {(() => void) | null} */
  let cancelTimer = null;
  let failures = 0;
  /** Whether the player and the records need fetching again. */
  let stale = true;
  /**
   * False if the browser blocks or drops cookies. Sending then stops, because every save would
   * create another player.
   */
  let cookiesWork = cookiesEnabled;

  const { hasUnsent } = server;

  /**
   * Runs `work` after everything that was queued before it. Queued requests go one at a time,
   * because two simultaneous first writes would create two players. Some reads, and `leave`, skip
   * the queue.
   * @type {<T>(work: () => Promise<T>) => Promise<T>}
   */
  const enqueue = (work) => {
    const done = queue.then(work);
    queue = done.catch(() => {});
    return done;
  };

  /**
   * Sends the changes that are unsent when it is called. Moves made meanwhile wait for the next
   * sync, or else a fast player would keep this loop running.
   */
  async function send() {
    const target = server.lastChange();
    let savesWithoutProgress = 0;
    while (cookiesWork && changes.receipt().through < target) {
      const before = changes.receipt();
      await (before.player ? server.save() : server.becomePlayer());
      const { player, through } = changes.receipt();
      cookiesWork = Boolean(before.player ?? player);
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
      if (cookiesWork && hasUnsent()) soon();
    } catch (error) {
      const backOff = Math.min(FIRST_RETRY_MS * 2 ** failures++, LONGEST_RETRY_MS);
      stale = true;
      // The jitter keeps a classroom from coming back all at once.
      syncIn(Math.max(backOff, asFailure(error).retryAfterMs) * (1 + time.random() / 4));
    }
    ended.emit(failures === 0);
    if (wasFailing && failures === 0) recovered.emit();
    return failures === 0;
  }

  /** @param {number} ms */
  function syncIn(ms) {
    cancelTimer?.();
    cancelTimer = time.after(ms, now);
  }

  /**
   * Schedules a sync after a change. A timer that is already set, such as a retry's, is left alone.
   */
  function soon() {
    if (!cancelTimer) syncIn(SAVE_EVERY_MS);
  }

  /**
   * Syncs as soon as the requests already in the queue have finished.
   * @returns {Promise<boolean>} Whether the sync succeeded.
   */
  function now() {
    nextSync ??= enqueue(syncOnce);
    return nextSync;
  }

  /** Syncs now, and fetches the player and the records again. */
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

    /**
     * Syncs when the player returns to the page or the network comes back. It tries cookies again,
     * because the player may have allowed them meanwhile.
     */
    wake() {
      cookiesWork = cookiesEnabled;
      return refresh();
    },

    /**
     * Sends unsent changes when the page is hidden or closed. The save skips the queue, because the
     * page may be gone before the queue empties.
     */
    leave() {
      if (!hasUnsent()) return;
      if (changes.receipt().player) server.save().catch(asFailure);
      else now();
    },

    /**
     * Returns the name of the warning to show about saving, or null if there is none. "device_only"
     * means that changes are stored only in this browser, and "unsaved" that local storage has
     * failed too.
     */
    trouble() {
      if (!cookiesWork) return "no_cookies";
      if (failures === 0 || !hasUnsent()) return null;
      return store.isDurable() ? "device_only" : "unsaved";
    },
  };
}
