// The API client.

import { time } from "./time.js";

const TIMEOUT_MS = 8000;

/**
 * A request that was refused, or that got no answer (status 0).
 * @typedef {object} Failure
 * @property {number} status
 * @property {Partial<Api.ProblemDocument>} problem
 * @property {number} retryAfterMs
 */

/** @type {(status: number, problem?: Failure["problem"], retryAfterMs?: number) => Failure} */
export const failure = (status, problem = {}, retryAfterMs = 0) =>
  Object.assign(new Error(problem.detail ?? "No answer"), { status, problem, retryAfterMs });

/**
 * For a `catch`: anything but a failed request is a bug, and must not be hidden.
 * @param {any} error
 * @returns {Failure}
 */
export function asFailure(error) {
  if (error?.problem) return error;
  throw error;
}

/**
 * With no answer from the game's server, the request may have worked.
 * @param {Failure} failed
 */
export const isInDoubt = ({ problem }) => !problem.code;

/**
 * For a `catch` that can do without the reply.
 * @param {unknown} error
 */
export const ignoreFailure = (error) => void asFailure(error);

/**
 * @typedef {typeof request} Request
 * @param {string} method
 * @param {string} path
 * @param {object} [body] A file, or a value to send as JSON.
 * @param {{ timeoutMs?: number, token?: string | null }} [options]
 * @returns {Promise<any>}
 */
export async function request(method, path, body, { timeoutMs = TIMEOUT_MS, token } = {}) {
  const deadline = performance.now() + timeoutMs;
  for (let tries = 1; ; tries++) {
    try {
      return await send(method, path, body, { timeoutMs, token });
    } catch (error) {
      // The server takes expensive requests one at a time. The jitter spreads a classroom out.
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
      // The server knows its own page by this, even behind a proxy that hides the address.
      ...(method !== "GET" && { "Clock-Page": "1" }),
      ...(token && { "Clock-Token": token }),
    },
    body: body instanceof Blob ? body : JSON.stringify(body),
    // A save must outlive the page.
    keepalive: path === "/saves",
    signal: timeout.signal,
  }).catch(() => null);
  const content = response?.status === 204 ? {} : await response?.json().catch(() => null);
  cancelTimer();
  if (response?.ok && content) return content;
  const retryAfterMs = 1000 * Number(response?.headers.get("Retry-After")) || 0;
  throw failure(response?.ok === false ? response.status : 0, content ?? {}, retryAfterMs);
}
