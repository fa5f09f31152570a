// The player's settings, and which of their choices the server has yet to hear of.

import { signal } from "../platform/signal.js";
import declared from "../settings.json" with { type: "json" };

/**
 * @typedef {object} Saved
 * @property {Record<string, unknown>} values
 * @property {string[]} unsent The names of those that the server has yet to confirm.
 * @property {number} change The number of the last choice.
 * @property {Record<string, number>} [numbers] That of each unsent one. An older save lacks these.
 */

/**
 * Every setting, with its default where there is no choice.
 * @typedef {{ [Name in keyof Api.Settings]-?: NonNullable<Api.Settings[Name]> }} Values
 */

/** @param {Needs<"store" | "changes" | "urlSettings">} parts */
export function createSettings({ store, changes, urlSettings }) {
  const changed = signal();
  /** What the page's address has set, over the player's own. */
  const fromLink = new Map(Object.entries(urlSettings));

  /** @returns {Saved} */
  const saved = () => store.read("settings") ?? { values: {}, unsent: [], change: 0 };

  function now() {
    const values = { ...declared.defaults, ...saved().values, ...Object.fromEntries(fromLink) };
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
   * Saves choices under a new change's number, to be sent.
   * @param {object} choices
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
    fromLink: () => Object.fromEntries(fromLink),

    /**
     * A choice outranks the address, and takes that setting out of it.
     * @param {Api.Settings} choices
     */
    choose(choices) {
      for (const name of Object.keys(choices)) fromLink.delete(name);
      record(choices);
    },

    /** The unsent choices, and their numbers, by which the server ignores a repeated save. */
    toSend: () => ({ settings: valuesOf(saved().unsent), numbers: unsentNumbers() }),

    /**
     * For a server that has lost these settings, or that counts this browser's changes anew.
     * @param {string[]} names
     */
    sendAgain(names) {
      if (names.length) record(valuesOf(names));
    },

    /**
     * Takes the server's settings, except where it has yet to hear of a choice here.
     * @param {object} theirs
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
