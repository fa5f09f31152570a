/** @import { Settings as Chosen } from "../api" */
/** @import { Core } from "../game/core.js" */

import { signal } from "../platform/signal.js";
import declared from "../settings.json" with { type: "json" };

/** The settings that a link can carry. */
export const WAYS = /** @type {(keyof Chosen)[]} */ (declared.ways);

/**
 * Find the hour and Read the clock are alternatives, and the bare clock needs one of them.
 * @type {(choices: Chosen, now: Chosen) => Chosen}
 */
function withConsequences(choices, now) {
  if (choices.read_clock) return { ...choices, find_hour: false };
  if (choices.find_hour) return { ...choices, read_clock: false };
  const { find_hour, read_clock, bare_clock } = { ...now, ...choices };
  if (!bare_clock || find_hour || read_clock) return choices;
  return choices.bare_clock ? { ...choices, find_hour: true } : { ...choices, bare_clock: false };
}

/**
 * @typedef {object} Saved
 * @property {Record<string, unknown>} values
 * @property {string[]} unsent The names of those that the server has yet to confirm.
 * @property {number} change
 *
 * @typedef {{ [Name in keyof Chosen]-?: NonNullable<Chosen[Name]> }} Values With the defaults.
 * @param {Core} core
 */
export function createSettings({ store, tabStore, changes }) {
  const changed = signal();

  /** @returns {Saved} */
  const saved = () => store.read("settings") ?? { values: {}, unsent: [], change: 0 };

  /** @returns {Chosen} What a link has set for this tab, over the player's own. */
  const fromLink = () => tabStore.read("ways") ?? {};
  /** @returns {Values} */
  const now = () => /** @type {any} */ ({ ...declared.defaults, ...saved().values, ...fromLink() });

  /** @param {Saved} settings */
  function save(settings) {
    store.write("settings", settings);
    changed.emit();
  }

  return {
    changed,
    saved,
    fromLink,
    hasWays: () => Object.keys(fromLink()).length > 0,
    now,

    /** @param {Chosen} ways With none, the player's own settings are back. */
    useInThisTab(ways) {
      tabStore.remove("ways");
      if (Object.keys(ways).length) tabStore.write("ways", withConsequences(ways, now()));
      changed.emit();
    },

    /** @param {Chosen} asked */
    choose(asked) {
      const choices = withConsequences(asked, now());
      const stillLinked = Object.entries(fromLink()).filter(([name]) => !(name in choices));
      tabStore.write("ways", Object.fromEntries(stillLinked));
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
