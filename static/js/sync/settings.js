import { signal } from "../platform/signal.js";
import declared from "../settings.json" with { type: "json" };

/** The settings that a link can carry. */
export const WAYS = /** @type {(keyof Api.Settings)[]} */ (declared.ways);

/**
 * Find the hour and Read the clock are alternatives, and the bare clock needs one of them.
 * @type {(choices: Api.Settings, now: Api.Settings) => Api.Settings}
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
 * @property {number} change The number of the last choice.
 * @property {Record<string, number>} [numbers] That of each unsent one. Earlier releases lack these.
 *
 * @typedef {{ [Name in keyof Api.Settings]-?: NonNullable<Api.Settings[Name]> }} Values With the defaults.
 * @param {Core} core
 */
export function createSettings({ store, tabStore, changes }) {
  const changed = signal();

  /** @returns {Saved} */
  const saved = () => store.read("settings") ?? { values: {}, unsent: [], change: 0 };

  /** @returns {Api.Settings} What a link has set for this tab, over the player's own. */
  const fromLink = () => tabStore.read("ways") ?? {};
  /** @returns {Values} */
  const now = () => /** @type {any} */ ({ ...declared.defaults, ...saved().values, ...fromLink() });

  /** @param {Saved} settings */
  function save(settings) {
    store.write("settings", settings);
    changed.emit();
  }

  const numberOf = (/** @type {string} */ name) => saved().numbers?.[name] ?? saved().change;
  const unsentNumbers = () => Object.fromEntries(saved().unsent.map((it) => [it, numberOf(it)]));
  /** @param {string[]} names */
  const valuesOf = (names) => Object.fromEntries(names.map((name) => [name, saved().values[name]]));

  /** @param {object} choices */
  function record(choices) {
    const [{ values }, numbers] = [saved(), unsentNumbers()];
    const change = changes.next();
    for (const name of Object.keys(choices)) numbers[name] = change;
    save({ values: { ...values, ...choices }, unsent: Object.keys(numbers), change, numbers });
  }

  return {
    changed,
    saved,
    fromLink,
    hasWays: () => Object.keys(fromLink()).length > 0,
    now,

    /** @param {Api.Settings} ways With none, the player's own settings are back. */
    useInThisTab(ways) {
      tabStore.remove("ways");
      if (Object.keys(ways).length) tabStore.write("ways", withConsequences(ways, now()));
      changed.emit();
    },

    /** @param {Api.Settings} asked */
    choose(asked) {
      const choices = withConsequences(asked, now());
      const stillLinked = Object.entries(fromLink()).filter(([name]) => !(name in choices));
      tabStore.write("ways", Object.fromEntries(stillLinked));
      record(choices);
    },

    /** Only what was chosen here is sent, and by its number, so that a repeat chooses nothing. */
    toSend: () => ({ settings: valuesOf(saved().unsent), numbers: unsentNumbers() }),

    /** @param {string[]} names They go to a server that has lost them, or counts differently. */
    sendAgain: (names) => names.length && record(valuesOf(names)),

    /** @param {object} theirs Taken, except where the server has yet to hear of a choice here. */
    adopt(theirs) {
      const { values, unsent, ...rest } = saved();
      const left = unsent.filter((name) => changes.isUnsent({ change: numberOf(name) }));
      const taken = Object.entries(theirs).filter(
        ([name, value]) => value !== null && !left.includes(name),
      );
      save({ ...rest, values: { ...values, ...Object.fromEntries(taken) }, unsent: left });
    },
  };
}
