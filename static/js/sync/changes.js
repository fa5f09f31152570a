// Tracks which of this browser's changes the server has not received. Each change to a game or a
// setting gets the next number from a counter. The "receipt" holds the number up to which the
// server has confirmed every change, so anything with a higher number is unsent.

/**
 * @typedef {object} Receipt
 * @property {string | null} player The player's id on the server, or null before the first save.
 * @property {string | null} token A copy of the secret in the cookie. It is kept in both places, so
 *   that either can restore the other.
 * @property {number} through The server has received every change up to and including this number.
 */

// Saves use `keepalive` to outlive the page, and browsers allow 64 kB of such requests at a time.
// This limit leaves room for two saves.
const GAMES_PER_SAVE = 100;

/** @param {Needs<"store">} parts */
export function createChanges({ store }) {
  /** @returns {Receipt} */
  const receipt = () => store.read("receipt") ?? { player: null, token: null, through: 0 };

  /**
   * Raises the counter to at least this number, so that every later change gets a higher one.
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
     * Whether the server has yet to confirm the last change to something.
     * @param {{ change: number }} changed A game, or the saved settings.
     */
    isUnsent: ({ change }) => change > receipt().through,
  };
}

/**
 * Splits the unsent games into batches that are small enough to send, oldest change first. There is
 * always at least one batch, which may be empty, so that settings can be sent alone. Each game gets
 * an `age`, the milliseconds since it was played, so that the server can date it by its own clock.
 * @param {Game[]} games
 * @param {number} through The number of the last change that the server has confirmed.
 * @param {number} now The current time, in milliseconds since the epoch.
 */
export function batchesOf(games, through, now) {
  const newestFirst = games.filter(({ change }) => change > through);
  newestFirst.sort((a, b) => b.change - a.change);
  let age = -1;
  const unsent = newestFirst.map((game) => {
    // An earlier change must get a greater age, even if the device's clock was changed in between.
    age = Math.max(age + 1, now - game.playedAt);
    return { ...game, age };
  });
  unsent.reverse();
  const count = Math.max(1, Math.ceil(unsent.length / GAMES_PER_SAVE));
  return Array.from({ length: count }, (_, index) =>
    unsent.slice(index * GAMES_PER_SAVE, (index + 1) * GAMES_PER_SAVE),
  );
}
