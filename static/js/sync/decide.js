// What to send and what to adopt. docs/architecture.md, "Saving", has the reasoning.

/** @import { Progress, Saves } from "../api" */
/** @import { Game } from "./games.js" */

/** @typedef {{ player: string | null, through: number }} Receipt The server lacks nothing up to `through`. */

// Two saves in flight must fit the 64 kB that may outlive a page.
const GAMES_A_SAVE = 100;

/**
 * The oldest of what the server lacks.
 * @param {Receipt} receipt
 * @param {Game[]} games
 * @param {{ values: object, counter: number }} settings
 * @returns {Required<Saves>}
 */
export function nextSave({ player, through: after }, games, settings) {
  const counters = [...games, settings]
    .map(({ counter }) => counter)
    .filter((each) => each > after);
  const through = Math.max(after, ...counters.sort((a, b) => a - b).slice(0, GAMES_A_SAVE));
  const isDue = (/** @type {{ counter: number }} */ { counter }) =>
    after < counter && counter <= through;
  return {
    player,
    after,
    through,
    games: games.filter(isDue).map(({ sorted, ...facts }) => facts),
    settings: isDue(settings) ? { ...settings.values } : {},
  };
}

/**
 * What a game is, now that the server has said where it has it.
 * @param {Game} ours
 * @param {Progress} theirs
 * @param {Receipt} receipt
 * @param {() => number} stamp
 * @returns {Game}
 */
export function meet(ours, theirs, { through }, stamp) {
  const later = ours.counter - theirs.counter;
  // Each side has moved without knowing of the other, so the further one stands.
  const forked = ours.counter > through && (ours.branch !== theirs.branch || later < 0);
  const oursStands = ((forked && ours.step - theirs.step) || later) > 0;
  const { step, branch } = oursStands ? ours : theirs;
  return {
    ...ours,
    step,
    branch,
    counter: oursStands && later <= 0 ? stamp() : Math.max(ours.counter, theirs.counter),
    origin: ours.origin === "daily" ? "daily" : theirs.origin,
    comes_out: theirs.comes_out,
    ended: ours.ended || theirs.ended,
    sorted: ours.sorted ?? theirs.sorted,
  };
}
