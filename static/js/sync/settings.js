/** @import { Player, Settings as Chosen } from "../api" */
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
  bare_clock: false,
  voice: false,
  large_print: false,
  look: "green",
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
     * @param {Pick<Player, "settings" | "saved_through">} theirs
     * @param {number} through The receipt's.
     */
    adopt({ settings, saved_through }, through) {
      const { values, counter } = saved();
      const set = Object.entries(settings).filter(([, value]) => value !== null);
      if (counter > through) {
        // Made by a clock that is behind the server's counter, it would be taken for a late save.
        keep(
          { ...Object.fromEntries(set), ...values },
          counter > saved_through ? counter : games.stamp(),
        );
      } else if (set.length) {
        // With a counter, they are sent on to a server that loses them.
        keep(Object.fromEntries(set), counter || 1);
      }
    },
  };
}
