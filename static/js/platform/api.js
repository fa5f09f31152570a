// The client for the server's JSON API, with timeouts and one error type for every failed request.

import { time } from "./time.js";

const TIMEOUT_MS = 8000;

/**
 * The error for a request that was refused or got no reply.
 * @typedef {object} Failure
 * @property {number} status The HTTP status, or 0 if there was no usable reply.
 * @property {Partial<Api.ProblemDocument>} problem The API's error document, or an empty object.
 * @property {number} retryAfterMs The Retry-After header in milliseconds, or 0 if there was none.
 */

/** @type {(status: number, problem?: Failure["problem"], retryAfterMs?: number) => Failure} */
export const failure = (status, problem = {}, retryAfterMs = 0) =>
  Object.assign(new Error(problem.detail ?? "No answer"), { status, problem, retryAfterMs });

/**
 * Returns a caught error if it is a failed request. Any other error is a bug, and is thrown again
 * so that a `catch` does not hide it.
 * @param {any} error
 * @returns {Failure}
 */
export function asFailure(error) {
  if (error?.problem) return error;
  throw error;
}

/**
 * Whether a failed request may have taken effect anyway. Only an error code from the game's own
 * server proves that it was refused; a timeout or a proxy's error page does not.
 * @param {Failure} failed
 */
export const isInDoubt = ({ problem }) => !problem.code;

/**
 * A `catch` handler that ignores a failed request, but throws any other error again.
 * @param {unknown} error
 */
export const ignoreFailure = (error) => void asFailure(error);

/**
 * Makes an API request, and resolves to the parsed reply or rejects with a `Failure`. If the server
 * says that it is busy, retries until the timeout.
 * @typedef {typeof request} Request
 * @param {string} method
 * @param {string} path The path after /api/v1.
 * @param {object} [body] A file, or a value to send as JSON.
 * @param {{ timeoutMs?: number, token?: string | null }} [options] `token` is the browser's secret,
 *   which identifies the player even if the cookie has been lost.
 * @returns {Promise<any>}
 */
export async function request(method, path, body, { timeoutMs = TIMEOUT_MS, token } = {}) {
  const deadline = performance.now() + timeoutMs;
  for (let tries = 1; ; tries++) {
    try {
      return await send(method, path, body, { timeoutMs, token });
    } catch (error) {
      // The server handles expensive requests one at a time. The random wait keeps a classroom of
      // browsers from retrying together.
      const { problem, retryAfterMs } = asFailure(error);
      const waitMs = retryAfterMs * (1 + tries * Math.random());
      if (!problem.code?.endsWith("_busy") || performance.now() + waitMs > deadline) throw error;
      await time.sleep(waitMs);
    }
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object | undefined} body
 * @param {{ timeoutMs: number, token?: string | null }} options
 * @returns {Promise<any>}
 */
async function send(method, path, body, { timeoutMs, token }) {
  const timeout = new AbortController();
  const cancelTimer = time.after(timeoutMs, () => timeout.abort());
  const response = await fetch(`/api/v1${path}`, {
    method,
    headers: {
      ...(body && { "Content-Type": "application/json" }),
      // This header tells the server that a write comes from its own page, even behind a proxy that
      // hides the site's address.
      ...(method !== "GET" && { "Clock-Page": "1" }),
      ...(token && { "Clock-Token": token }),
    },
    body: body instanceof Blob ? body : JSON.stringify(body),
    // A save must be delivered even if the page closes.
    keepalive: path === "/saves",
    signal: timeout.signal,
  }).catch(() => null);
  const content = response?.status === 204 ? {} : await response?.json().catch(() => null);
  cancelTimer();
  if (response?.ok && content) return content;
  const retryAfterMs = 1000 * Number(response?.headers.get("Retry-After")) || 0;
  throw failure(response?.ok === false ? response.status : 0, content ?? {}, retryAfterMs);
}
