// One short line for every game that this browser has played.

/** @import { Progress, Rule } from "../api" */
/** @import { Clock } from "../platform/clock.js" */
/** @import { Store } from "../platform/store.js" */

/** @typedef {Progress & { rule: Rule, deal: string }} Game Its counter is 0 until it is begun. */

/** A deal's number, or its cards with nothing between them. */
export const nameOf = (/** @type {number | string} */ deal) => `${deal}`.replaceAll(" ", "");

export const keyOf = (/** @type {{ rule: Rule, deal: string }} */ { rule, deal }) =>
  `${rule}:${deal}`;

/**
 * @typedef {ReturnType<typeof createGames>} Games
 * @param {{ store: Store, clock: Clock }} parts
 */
export function createGames({ store, clock }) {
  /** @param {number} counter */
  function note(counter) {
    store.write("counter", Math.max(counter, store.read("counter")));
    return store.read("counter") ?? counter;
  }

  /** @returns {Game | null} */
  function read(key = "") {
    const line = store.read(`game:${key}`);
    if (!line) return null;
    const [rule, deal] = /** @type {[Rule, string]} */ (key.split(":"));
    const [origin, step, ended, sorted, counter, branch, comes_out] = line;
    return { rule, deal, origin, step, ended, sorted, counter, branch, comes_out };
  }

  return {
    read,
    /** Every later stamp will be above this counter. */
    note,
    all: () => store.list("game:").flatMap((key) => read(key) ?? []),

    /** A counter above every other, even if the device's clock is set back. */
    stamp: (above = 0) => note(Math.max(clock.now(), above + 1, store.read("counter") + 1)),

    /** @param {Game} game */
    write(game) {
      const { origin, step, ended, sorted, counter, branch, comes_out } = game;
      note(counter);
      store.write(`game:${keyOf(game)}`, [origin, step, ended, sorted, counter, branch, comes_out]);
    },

    /** @param {Game} game */
    forget: (game) => store.remove(`game:${keyOf(game)}`),
  };
}
