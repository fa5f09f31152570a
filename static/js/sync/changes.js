// What the server lacks. Each change in this browser takes the next number, and the receipt says up
// to which number they have all arrived.

/**
 * @typedef {object} Receipt
 * @property {string | null} player
 * @property {string | null} token The cookie's, kept here too so that either restores the other.
 * @property {number} through
 */

// Two saves in flight must fit the 64 kB that may outlive a page.
const GAMES_PER_SAVE = 100;

/** @param {Needs<"store">} parts */
export function createChanges({ store }) {
  /** @returns {Receipt} */
  const receipt = () => store.read("receipt") ?? { player: null, token: null, through: 0 };

  /**
   * Every later change will have a higher one.
   * @param {number} number
   */
  function raiseTo(number) {
    const highest = Math.max(number, store.read("changes"));
    store.write("changes", highest);
    return highest;
  }

  return {
    receipt,
    raiseTo,
    next: () => raiseTo(Math.max(store.read("changes"), receipt().through) + 1),
    /**
     * A game, or the settings.
     * @param {{ change: number }} changed
     */
    isUnsent: ({ change }) => change > receipt().through,
  };
}

/**
 * The unsent games, oldest first, in batches that are small enough to send.
 * @param {Game[]} games
 * @param {number} through The receipt's.
 * @param {number} now
 */
export function batchesOf(games, through, now) {
  const newestFirst = games.filter(({ change }) => change > through);
  newestFirst.sort((a, b) => b.change - a.change);
  let age = -1;
  const unsent = newestFirst.map((game) => {
    // Whatever the clock has done meanwhile, an earlier change is older.
    age = Math.max(age + 1, now - game.playedAt);
    return { ...game, age };
  });
  unsent.reverse();
  const count = Math.max(1, Math.ceil(unsent.length / GAMES_PER_SAVE));
  return Array.from({ length: count }, (_, index) =>
    unsent.slice(index * GAMES_PER_SAVE, (index + 1) * GAMES_PER_SAVE),
  );
}
