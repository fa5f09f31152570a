// Bringing the server's copy of one game to this browser's step.

/** @import { Entry, Receipt, ServerGame } from "../types.js" */

import { actionsBetween } from "../play/cursor.js";
import { asFailure, Failure, request, timelineFor } from "./api.js";
import { dropReceipt, entryOf, isUnsent, keepReceipt, receiptOf, timelineOf } from "./entries.js";
import { ask, player } from "./player.js";

const TRIES = 4;

/**
 * What each save that is under way will make of its game.
 * @type {Map<string, Receipt>}
 */
const underWay = new Map();

/** @param {string} key */
export async function send(key) {
  for (let tries = 0; tries < TRIES; tries++) {
    const entry = entryOf(key);
    if (!entry || !isUnsent(entry) || player.cookiesBlocked) return;
    const receipt = receiptOf(key);
    try {
      if (receipt) return await sendActions(entry, receipt);
      await introduce(entry);
    } catch (error) {
      const { status } = asFailure(error);
      if (!receipt || (status !== 404 && status !== 409)) throw error;
      // The server is not where the receipt says.
      if (status === 404) dropReceipt(key);
      else await catchUp(key, receipt);
    }
  }
  throw new Failure(409);
}

/** @param {Entry} entry */
async function introduce({ key, rule, deal, origin, step, ended, stamp }) {
  /** @type {ServerGame} */
  const game = await ask("POST", "/games", { rule, deal, origin });
  const wasEnded = game.result !== null;
  const inStep = game.position.step === step && (wasEnded || !ended);
  keepReceipt(key, game, inStep ? stamp : 0, wasEnded);
}

/**
 * @param {string} key
 * @param {Receipt} receipt
 */
async function catchUp(key, receipt) {
  keepReceipt(key, await ask("GET", `/games/${receipt.id}`), receipt.stamp);
}

/**
 * Sends even an empty list: it raises the revision, which shuts out any late request.
 * @param {Entry} entry
 * @param {Receipt} receipt
 */
async function sendActions(entry, receipt) {
  const { key, step, ended, stamp } = entry;
  const { id, revision } = receipt;
  const actions = actionsBetween(await timelineFor(entry), receipt, entry);
  underWay.set(key, { ...receipt, revision: revision + 1, step, ended, stamp });
  try {
    keepReceipt(key, await ask("POST", `/games/${id}/actions`, { actions, revision }), stamp);
  } finally {
    underWay.delete(key);
  }
}

/**
 * For a page that is going away and cannot wait its turn. Takes it that the save under way will
 * succeed; if it does not, the server refuses this one and the next visit puts it right.
 * @param {Entry} entry
 */
export function sendWithoutWaiting(entry) {
  const receipt = underWay.get(entry.key) ?? receiptOf(entry.key);
  const timeline = timelineOf(entry.key);
  if (!receipt || !timeline || entry.stamp <= receipt.stamp) return;
  const body = { actions: actionsBetween(timeline, receipt, entry), revision: receipt.revision };
  request("POST", `/games/${receipt.id}/actions`, { body }).catch(asFailure);
}
