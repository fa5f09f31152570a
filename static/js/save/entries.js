// The saved games. Play writes a game's entry and saving writes its receipt, so a reply that
// arrives in one tab can never overwrite a move made in another.

/** @import { Entry, Game, Origin, Receipt, Rule, ServerGame, Timeline } from "../types.js" */

import * as store from "./store.js";

// Besides the games that are on a table or not yet sent.
const RECENT_GAMES_KEPT = 12;

let lastStamp = 0;

/** @param {Timeline} timeline */
export const cardsOf = (timeline) => timeline.cards.replaceAll(" ", "");

/** @param {string} key */
const timelineName = (key) => `timeline:${key.split(":")[1]}`;

/** @type {(key: string) => Entry | null} */
export const entryOf = (key) => store.read(`entry:${key}`);

/** @type {(key: string) => Receipt | null} */
export const receiptOf = (key) => store.read(`receipt:${key}`);

/** @type {(key: string) => Timeline | null} */
export const timelineOf = (key) => store.read(timelineName(key));

/** @type {(rule: Rule) => { current?: string, previous?: string }} */
export const tableOf = (rule) => store.read(`table:${rule}`) ?? {};

/**
 * @param {string} [key]
 * @returns {Game | null}
 */
export function savedGame(key = "") {
  const entry = entryOf(key);
  const timeline = entry && timelineOf(key);
  return timeline && { entry, timeline };
}

/** Every entry, the least recently played first. */
export function allEntries() {
  return store
    .list("entry:")
    .flatMap((key) => entryOf(key) ?? [])
    .sort((a, b) => a.stamp - b.stamp);
}

/** @param {Entry} entry */
export const isUnsent = (entry) => entry.stamp > (receiptOf(entry.key)?.stamp ?? 0);

/** @param {Entry} entry */
export const isUntallied = (entry) => entry.ended && !receiptOf(entry.key)?.tallied;

/**
 * This browser's game for a deal and rule, or else one that has not been started.
 * @param {Timeline} timeline
 * @param {Rule} rule
 * @param {Origin} origin
 * @returns {Game}
 */
export function gameFor(timeline, rule, origin) {
  const key = `${rule}:${cardsOf(timeline)}`;
  const fresh = { key, rule, deal: timeline.deal, origin, step: 0, ended: false, stamp: 0 };
  return { entry: entryOf(key) ?? fresh, timeline };
}

/**
 * @param {string} key
 * @param {Timeline} timeline
 */
export const keepTimeline = (key, timeline) => store.write(timelineName(key), timeline);

/** @param {Game} game */
function keep({ entry, timeline }) {
  store.write(`entry:${entry.key}`, entry);
  if (!store.has(timelineName(entry.key))) keepTimeline(entry.key, timeline);
}

/**
 * Makes a game its rule's current one.
 * @param {Game} game
 * @param {string} [previous] The key of the game that it displaces, to offer back.
 */
export function putOnTable(game, previous) {
  keep(game);
  const { rule, key } = game.entry;
  const table = tableOf(rule);
  if (table.current === key && table.previous === previous) return;
  store.write(`table:${rule}`, { current: key, previous });
}

/**
 * Whether a rule has nothing on its table that the player chose or began.
 * @param {Rule} rule
 */
export function isTableFree(rule) {
  const entry = entryOf(tableOf(rule).current ?? "");
  return !entry || (entry.stamp === 0 && entry.origin === "shuffled");
}

/**
 * The game at another step, as a change that the server has yet to hear of.
 * @param {Game} game
 * @param {number} step
 * @returns {Game}
 */
export function movedTo({ entry, timeline }, step) {
  // Rising even if the device's clock is set back.
  const heard = receiptOf(entry.key)?.stamp ?? 0;
  lastStamp = Math.max(Date.now(), lastStamp + 1, entry.stamp + 1, heard + 1);
  const ended = entry.ended || step === timeline.endings[entry.rule].step;
  return { entry: { ...entry, step, ended, stamp: lastStamp }, timeline };
}

/**
 * @param {string} key
 * @param {ServerGame} game
 * @param {number} stamp
 * @param {boolean} [tallied]
 */
export function keepReceipt(key, game, stamp, tallied = receiptOf(key)?.tallied ?? false) {
  const { id, revision, position, result } = game;
  /** @type {Receipt} */
  const receipt = { id, revision, step: position.step, ended: result !== null, tallied, stamp };
  store.write(`receipt:${key}`, receipt);
  return receipt;
}

/** @param {string} key */
export function markTallied(key) {
  const receipt = receiptOf(key);
  if (receipt) store.write(`receipt:${key}`, { ...receipt, tallied: true });
}

/** @param {string} key */
export const dropReceipt = (key) => store.remove(`receipt:${key}`);

export const dropAllReceipts = () => store.list("receipt:").forEach(dropReceipt);

/**
 * Takes the server's step, unless this browser knows better.
 * @param {ServerGame} theirs
 * @param {Timeline} timeline
 * @returns {Game}
 */
export function adopt(theirs, timeline) {
  const ours = gameFor(timeline, theirs.rule, theirs.origin);
  const { key, ended, stamp } = ours.entry;
  const receipt = receiptOf(key);
  // The server has gone back, as after restoring a backup. Send it this browser's step again.
  if (receipt?.id === theirs.id && theirs.revision < receipt.revision) dropReceipt(key);
  if (isUnsent(ours.entry)) return ours;

  const entry = {
    ...ours.entry,
    deal: theirs.deal,
    origin: theirs.origin,
    step: theirs.position.step,
    ended: ended || theirs.result !== null,
    stamp: stamp || Math.max(1, Date.parse(theirs.played_at)),
  };
  keep({ entry, timeline });
  keepReceipt(key, theirs, entry.stamp, ended ? receipt?.tallied : entry.ended);
  return { entry, timeline };
}

/** Lets go of old games that the server has, and of whatever only they needed. */
export function tidy() {
  const needed = (/** @type {Entry} */ entry) =>
    isUnsent(entry) || isUntallied(entry) || Object.values(tableOf(entry.rule)).includes(entry.key);
  const kept = allEntries()
    .filter((entry, index, all) => index >= all.length - RECENT_GAMES_KEPT || needed(entry))
    .flatMap(({ key }) => [`entry:${key}`, `receipt:${key}`, timelineName(key)]);
  for (const kind of ["entry:", "receipt:", "timeline:"]) {
    for (const rest of store.list(kind)) if (!kept.includes(kind + rest)) store.remove(kind + rest);
  }
}
