/** @import { Settings as Chosen } from "../api" */
/** @import { Store } from "../platform/store.js" */
/** @import { Games } from "./games.js" */

import { signal } from "../platform/signal.js";

/** @type {{ [Name in keyof Required<Chosen>]: Exclude<Chosen[Name], null | undefined> | (Name extends "language" ? null : never) }} */
export const DEFAULTS = {
  rule: "classic",
  language: null,
  theme: "device",
  sound: false,
  letter_keys: true,
  one_tap: false,
  find_hour: false,
};

/**
 * @typedef {ReturnType<typeof createSettings>} Settings
 * @param {{ store: Store, games: Games }} parts
 */
export function createSettings({ store, games }) {
  const changed = signal();

  /** @returns {{ values: Partial<typeof DEFAULTS>, counter: number }} */
  const saved = () => store.read("settings") ?? { values: {}, counter: 0 };

  /** @type {(values: object, counter: number) => void} */
  function keep(values, counter) {
    store.write("settings", { values, counter });
    changed.emit();
  }

  return {
    changed,
    saved,
    now: () => ({ ...DEFAULTS, ...saved().values }),

    /** @param {Chosen} changes */
    choose: (changes) => keep({ ...saved().values, ...changes }, games.stamp()),

    /**
     * Takes the server's, unless it has yet to hear of a choice made here.
     * @param {Chosen} theirs
     * @param {number} through
     */
    adopt(theirs, through) {
      const { values, counter } = saved();
      const set = Object.entries(theirs).filter(([, value]) => value !== null);
      const chosen = Object.fromEntries(set);
      // With a counter, they are sent on to a server that loses them.
      if (set.length) keep(counter > through ? { ...chosen, ...values } : chosen, counter || 1);
    },
  };
}
