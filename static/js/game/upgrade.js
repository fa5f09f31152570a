// Moves a version 1 save into this one. An old tab may write more of it, so each load looks.

/** @import { Store } from "../platform/store.js" */
/** @import { Games } from "../sync/games.js" */
/** @import { Records } from "../sync/records.js" */
/** @import { Settings } from "../sync/settings.js" */

import { keyOf, nameOf } from "../sync/games.js";

/**
 * @param {Store} old
 * @param {{ store: Store, games: Games, settings: Settings, records: Records }} parts
 */
export function upgrade(old, { store, games, settings, records }) {
  const was = Object.fromEntries(old.list("").map((name) => [name, old.read(name)]));
  const every = (/** @type {string} */ kind) =>
    Object.keys(was).flatMap((name) => (name.startsWith(kind) && was[name]) || []);
  const timelineOf = (key = "") => was[`timeline:${key.split(":")[1]}`];
  // First, because it may have filled the storage.
  Object.keys(was).forEach(old.remove);

  if (was.settings) settings.choose(was.settings);
  for (const spare of every("spare:")) store.write(`spare:${spare.deal}`, spare);
  if (was.records) {
    const withHeadline = Object.entries(was.records).map(([rule, record]) => [
      rule,
      { ...record, headline: { ...record, comparison: undefined } },
    ]);
    records.replace(Object.fromEntries(withHeadline));
  }

  for (const entry of every("entry:").sort((a, b) => a.stamp - b.stamp)) {
    const { key, rule, origin, step, ended, stamp } = entry;
    const deal = nameOf(entry.deal);
    if (stamp < (games.read(keyOf({ rule, deal }))?.counter ?? 0)) continue;
    const receipt = was[`receipt:${key}`];
    const ending = ended ? timelineOf(key)?.endings[rule] : null;
    const counter = stamp > (receipt?.stamp ?? 0) ? games.stamp(stamp) : stamp;
    // The server's branch for such a game is its revision.
    const branch = receipt?.revision ?? counter;
    const sorted = ending?.sorted ?? null;
    const game = { rule, deal, origin, step, ended, sorted, counter, branch, comes_out: false };
    games.write(game);
    if (ending && !receipt?.tallied) records.add(game, ending);
  }

  for (const { current, previous } of every("table:")) {
    const [key, offered] = [current, previous].map((each) => {
      const entry = was[`entry:${each}`];
      if (!entry) return undefined;
      const deal = nameOf(entry.deal);
      if (timelineOf(each)) store.write(`timeline:${deal}`, timelineOf(each));
      return keyOf({ rule: entry.rule, deal });
    });
    const rule = current?.split(":")[0];
    const offer = offered && { key: offered, chosen: rule, at: 0 };
    if (key) store.write(`place:${rule}`, { current: key, offer });
  }
}
