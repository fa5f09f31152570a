// Migrates what earlier releases left in local storage (formats 1 and 2) to the current format.

/** @import { Store } from "../platform/store.js" */

import { checksumOf, keyOf, NOT_BEGUN, nameOf } from "../sync/games.js";
import { merge } from "../sync/merge.js";

// When two copies of a game are merged, the one with more moves wins. The old formats did not count
// moves, so the server's copy of an old game has about as many moves as its step. A game with
// unsent changes gets this many extra, so that it wins even if those changes were Undos.
const UNSENT_MOVES = 500;

/**
 * @typedef {object} OldGame
 * @property {string} name The game's storage key in the old format.
 * @property {Omit<Game, "moves" | "restarts" | "change" | "cardsCheck" | "full_piles">} facts The
 *   fields that the old format stored.
 * @property {boolean} continues Whether it has unsent moves that continue from the server's copy.
 * @property {Api.Ending} [uncounted] Its ending, if the cached records do not include it yet.
 *
 * @typedef {object} OldSave
 * @property {OldGame[]} games
 * @property {object} [settings]
 * @property {Record<string, unknown>} entries Other values, by their key in the current format.
 *   Each is copied unless that key already has a value.
 */

/** @type {(old: Store) => OldSave} */
function readVersion2(old) {
  const through = old.read("receipt")?.through ?? 0;
  const games = old.list("game:").flatMap((key) => {
    const line = old.read(`game:${key}`);
    if (!line) return [];
    const [rule, deal] = /** @type {[Rule, string]} */ (key.split(":"));
    // Version 2 numbered its saves. `counter` is the number of the game's last save, and stands in
    // for `playedAt`. `branch` is the number at which this copy's unbroken line of play began.
    const [origin, step, ended, sorted, counter, branch, comes_out] = line;
    const facts = { rule, deal, origin, step, ended, sorted, comes_out, playedAt: counter };
    return { name: `game:${key}`, facts, continues: branch <= through && through < counter };
  });
  const names = old
    .list("")
    .filter((name) => /^(place:|timeline:|spare:|in-play|records)/.test(name));
  const entries = Object.fromEntries(names.map((name) => [name, old.read(name)]));
  if (old.read("erasing")) entries.erasing = {};
  return { games, entries, settings: old.read("settings")?.values };
}

/**
 * Reads format 1, which keyed each game and timeline by its cards instead of its deal number.
 * @param {Store} old
 * @returns {OldSave}
 */
function readVersion1(old) {
  /** @param {string} kind */
  const every = (kind) => old.list(kind).flatMap((name) => old.read(kind + name) ?? []);
  const timelineOf = (key = "") => old.read(`timeline:${key.split(":")[1]}`);
  /** @type {Record<string, unknown>} */
  const entries = {};

  const games = every("entry:").map(({ key, rule, deal, origin, step, ended, stamp }) => {
    const receipt = old.read(`receipt:${key}`);
    const ending = ended ? timelineOf(key)?.endings[rule] : undefined;
    const sorted = ending?.sorted ?? null;
    const facts = { rule, deal: nameOf(deal), origin, step, ended, sorted, comes_out: false };
    return {
      name: `entry:${key}`,
      facts: { ...facts, playedAt: stamp },
      continues: Boolean(receipt) && stamp > receipt.stamp,
      uncounted: receipt?.tallied ? undefined : ending,
    };
  });
  for (const { current, previous } of every("table:")) {
    const [key, offered] = [current, previous].map((each) => {
      const game = games.find(({ name }) => name === `entry:${each}`)?.facts;
      if (game) entries[`timeline:${game.deal}`] = timelineOf(each);
      return game && keyOf(game);
    });
    const rule = current?.split(":")[0];
    const offer = offered && { key: offered, at: 0 };
    if (key) entries[`place:${rule}`] = { current: key, offer };
  }
  for (const spare of every("spare:")) entries[`spare:${spare.deal}`] = spare;
  const records = Object.entries(old.read("records") ?? {}).map(([rule, record]) => {
    return [rule, { ...record, headline: { ...record, comparison: undefined } }];
  });
  if (records.length) entries.records = Object.fromEntries(records);
  return { games, entries, settings: old.read("settings") };
}

/**
 * Migrates any old saves, and removes them once their new copies are stored.
 * @param {(version: number) => Store} openOld Opens the store of an earlier format.
 * @param {Needs<"store" | "changes" | "games" | "settings" | "records">} parts
 */
export function upgrade(openOld, { store, changes, games, settings, records }) {
  /** @param {OldGame} old */
  function migrateGame({ facts, continues, uncounted }) {
    const cards = store.read(`timeline:${facts.deal}`)?.cards;
    const game = {
      ...NOT_BEGUN,
      ...facts,
      moves: facts.step + (continues ? UNSENT_MOVES : 0),
      cardsCheck: cards ? checksumOf(cards) : null,
    };
    const here = games.read(keyOf(game));
    // An earlier upgrade may have run out of storage and left the old copy behind. Do not let it
    // overwrite a copy that is at least as recent.
    if (here && here.playedAt >= game.playedAt) return;
    games.write({
      ...(here ? merge(here, game) : game),
      change: game.playedAt ? changes.next() : 0,
    });
    if (uncounted && !here?.ended) records.add(game, uncounted);
  }

  /** @type {(old: Store, read: (old: Store) => OldSave) => void} */
  function migrate(old, read) {
    if (old.list("").length === 0) return;
    const was = read(old);
    // Remove the old timelines first to make room. They are large, and can be fetched again.
    for (const name of old.list("")) if (/^(timeline|spare):/.test(name)) old.remove(name);

    const { values } = settings.saved();
    const missing = Object.entries(was.settings ?? {}).filter(([name]) => !(name in values));
    if (missing.length) settings.record(Object.fromEntries(missing));
    for (const [name, value] of Object.entries(was.entries))
      if (value && !store.read(name)) store.write(name, value);

    // Nothing that a player made is removed until its new copy is safely stored.
    for (const game of was.games.sort((a, b) => a.facts.playedAt - b.facts.playedAt)) {
      migrateGame(game);
      if (store.isDurable(`game:${keyOf(game.facts)}`)) old.remove(game.name);
    }
    if (store.isDurable()) old.list("").forEach(old.remove);
  }

  migrate(openOld(2), readVersion2);
  migrate(openOld(1), readVersion1);
}
