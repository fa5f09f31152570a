/** @import { Entry, Timeline } from "../types.js" */

import { keepTimeline, timelineOf } from "./entries.js";
import { erased } from "./store.js";

const PATIENCE_MS = 8000;

/** A request that was refused, or that got no answer (status 0). */
export class Failure extends Error {
  /**
   * @param {number} status
   * @param {Record<string, any>} problem
   * @param {number} retryAfterMs
   */
  constructor(status, problem = {}, retryAfterMs = 0) {
    super(problem.detail ?? "The server did not answer.");
    this.status = status;
    this.problem = problem;
    this.retryAfterMs = retryAfterMs;
  }
}

/**
 * For a `catch`: anything but a failed request is a bug, and must not be hidden.
 * @param {unknown} error
 */
export function asFailure(error) {
  if (error instanceof Failure) return error;
  throw error;
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} options
 * @param {object} [options.body] A file, or a value to send as JSON.
 * @param {number} [options.patienceMs]
 * @param {(player: string | null) => void} [options.onPlayer] Told whose reply it is.
 * @returns {Promise<any>}
 */
export async function request(method, path, { body, patienceMs = PATIENCE_MS, onPlayer } = {}) {
  if (erased()) throw new Failure(0);
  const isFile = body instanceof Blob;
  let response;
  let content;
  try {
    response = await fetch(`/api/v1${path}`, {
      method,
      headers: body && { "Content-Type": "application/json" },
      body: isFile ? body : JSON.stringify(body),
      // A save must outlive the page.
      keepalive: method !== "GET" && !isFile,
      signal: AbortSignal.timeout(patienceMs),
    });
    content = response.status === 204 ? {} : await response.json().catch(() => null);
  } catch {
    throw new Failure(0);
  }
  const player = response.headers.get("Clock-Player");
  if (player) onPlayer?.(player === "none" ? null : player);
  if (response.ok && content) return content;
  const retryAfterMs = 1000 * Number(response.headers.get("Retry-After")) || 0;
  throw new Failure(response.ok ? 0 : response.status, content ?? {}, retryAfterMs);
}

/**
 * @param {number | string} deal
 * @returns {Promise<Timeline>}
 */
export const fetchTimeline = (deal) => request("GET", `/deals/${encodeURIComponent(deal)}`);

/**
 * An entry's timeline, fetched again if the saved one has been lost.
 * @param {Entry} entry
 */
export async function timelineFor(entry) {
  let timeline = timelineOf(entry.key);
  if (!timeline) {
    timeline = await fetchTimeline(entry.deal);
    keepTimeline(entry.key, timeline);
  }
  return timeline;
}
