// Stores the player's settings, and tracks which choices the server has not yet confirmed. Each
// choice gets a change number (see changes.js). A setting in the page's URL, such as `voice=1`,
// overrides the player's choice, but is never saved. Settings are declared in
// app/player_settings.py,
// from which `make build` generates settings.json. For each setting, the last choice to reach the
// server wins.

import { signal } from "../platform/signal.js";
import declared from "../settings.json" with { type: "json" };

/**
 * @typedef {object} Saved
 * @property {Record<string, unknown>} values The settings that the player has chosen, by name.
 * @property {string[]} unsent The names of the settings that the server has not confirmed.
 * @property {number} change The change number of the latest choice.
 * @property {Record<string, number>} [numbers] The change number of each unsent setting. Saves from
 *   earlier releases do not have this field.
 */

/**
 * Every setting, with its default where there is no choice.
 * @typedef {{ [Name in keyof Api.Settings]-?: NonNullable<Api.Settings[Name]> }} Values
 */

/** @param {Needs<"store" | "changes" | "urlSettings">} parts */
export function createSettings({ store, changes, urlSettings }) {
  const changed = signal();
  /** The settings in the page's URL, which override the player's own. */
  const fromUrl = new Map(Object.entries(urlSettings));

  /** @returns {Saved} */
  const saved = () => store.read("settings") ?? { values: {}, unsent: [], change: 0 };

  /** Returns the settings in effect. The URL overrides saved choices, which override defaults. */
  function now() {
    const values = { ...declared.defaults, ...saved().values, ...Object.fromEntries(fromUrl) };
    return /** @type {Values} */ (/** @type {unknown} */ (values));
  }

  /** @param {Saved} settings */
  function save(settings) {
    store.write("settings", settings);
    changed.emit();
  }

  /** @param {string} name */
  const numberOf = (name) => saved().numbers?.[name] ?? saved().change;

  const unsentNumbers = () =>
    Object.fromEntries(saved().unsent.map((name) => [name, numberOf(name)]));

  /** @param {string[]} names */
  const valuesOf = (names) => Object.fromEntries(names.map((name) => [name, saved().values[name]]));

  /**
   * Saves choices with a new change number, so that the next sync sends them.
   * @param {object} choices The new values, by setting name.
   */
  function record(choices) {
    const values = { ...saved().values, ...choices };
    const numbers = unsentNumbers();
    const change = changes.next();
    for (const name of Object.keys(choices)) numbers[name] = change;
    save({ values, unsent: Object.keys(numbers), change, numbers });
  }

  return {
    changed,
    saved,
    now,
    record,
    fromUrl: () => Object.fromEntries(fromUrl),

    /**
     * Saves the player's choices. The URL no longer overrides a setting that the player has
     * changed.
     * @param {Api.Settings} choices
     */
    choose(choices) {
      for (const name of Object.keys(choices)) fromUrl.delete(name);
      record(choices);
    },

    /** Returns the unsent choices, and the change numbers that let the server ignore a repeat. */
    toSend: () => ({ settings: valuesOf(saved().unsent), numbers: unsentNumbers() }),

    /**
     * Marks settings as unsent, with a new change number. This is needed when the server has lost
     * them, or when a new token has made their change numbers invalid.
     * @param {string[]} names
     */
    sendAgain(names) {
      if (names.length) record(valuesOf(names));
    },

    /**
     * Copies the server's settings into this browser, except those with an unsent choice here.
     * @param {object} theirs The server's settings, with null where the player has made no choice.
     */
    adopt(theirs) {
      const { values, unsent, ...rest } = saved();
      const stillUnsent = unsent.filter((name) => changes.isUnsent({ change: numberOf(name) }));
      const taken = Object.entries(theirs).filter(
        ([name, value]) => value !== null && !stillUnsent.includes(name),
      );
      save({ ...rest, values: { ...values, ...Object.fromEntries(taken) }, unsent: stillUnsent });
    },
  };
}
