/** @import { Settings as Chosen } from "../api" */
/** @import { Core } from "../game/core.js" */

import defaults from "../defaults.json" with { type: "json" };
import { signal } from "../platform/signal.js";

/**
 * @typedef {object} Saved
 * @property {Record<string, unknown>} values
 * @property {string[]} unsent The names of those that the server has yet to confirm.
 * @property {number} change
 *
 * @typedef {{ [Name in keyof Chosen]-?: NonNullable<Chosen[Name]> }} Values With the defaults.
 * @param {Core} core
 */
export function createSettings({ store, changes }) {
  const changed = signal();

  /** @returns {Saved} */
  const saved = () => store.read("settings") ?? { values: {}, unsent: [], change: 0 };

  /** @param {Saved} settings */
  function save(settings) {
    store.write("settings", settings);
    changed.emit();
  }

  return {
    changed,
    saved,
    /** @returns {Values} */
    now: () => /** @type {any} */ ({ ...defaults, ...saved().values }),

    /** @param {Chosen} choices */
    choose(choices) {
      const { values, unsent } = saved();
      save({
        values: { ...values, ...choices },
        unsent: [...new Set([...unsent, ...Object.keys(choices)])],
        change: changes.next(),
      });
    },

    /** Only what was chosen here is sent, lest it undo a choice made in a linked browser. */
    toSend() {
      const { values, unsent } = saved();
      return Object.fromEntries(unsent.map((name) => [name, values[name]]));
    },

    /** The server has lost some of what it was sent. */
    sendAllAgain() {
      const { values, change } = saved();
      save({ values, unsent: Object.keys(values), change });
    },

    /**
     * Takes the server's, except where it has yet to hear of a choice made here.
     * @param {Record<string, unknown>} theirs
     */
    adopt(theirs) {
      const { values, unsent, change } = saved();
      const wasSent = !changes.isUnsent({ change });
      const differs = (/** @type {string} */ name) =>
        name in theirs && theirs[name] !== values[name];
      const left = wasSent ? unsent.filter(differs) : unsent;
      const taken = Object.entries(theirs).filter(
        ([name, value]) => value !== null && !left.includes(name),
      );
      save({
        values: { ...values, ...Object.fromEntries(taken) },
        unsent: left,
        // The server took that save for a late one, so the choice goes again with a new number.
        change: wasSent && left.length ? changes.next() : change,
      });
    },
  };
}
