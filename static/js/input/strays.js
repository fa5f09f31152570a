// Presses that the player did not mean, told by the press before.

/**
 * @typedef {object} Press
 * @property {import("../view/geometry.js").Point} at
 * @property {number} down When it began, in milliseconds.
 * @property {number} up
 * @property {boolean} byTouch
 * @property {"move" | "result" | "other"} kind A move is on the table or a large button.
 * @property {string} [pile]
 * @property {number | string} [slot] Its control's width: one that takes another's exact place
 *   keeps its rhythm.
 */

const BOUNCE_MS = 110;
const DOUBLE_MS = 300;
const DOUBLE_PX = 12;
// A run lasts while each press comes about as soon as the last did.
const RUN = { shortest: 600, longest: 1100, slack: 1.5 };
// A mouse that has gone further than this has been aimed.
const AIMED_PX = 40;

/** @type {(a: Press, b: Press) => number} */
const apart = (a, b) => Math.hypot(a.at.x - b.at.x, a.at.y - b.at.y);

export function createStrays() {
  /** @type {Press[]} The last two, the later first. */
  let recent = [];

  /** @param {Press} press */
  function isInRun(press) {
    const [last, before] = recent;
    const pace =
      before?.kind === "move" && last.down - before.down < 2 * RUN.longest
        ? last.down - before.down
        : 0;
    const patience = Math.min(Math.max(RUN.slack * pace, RUN.shortest), RUN.longest);
    const isAimed = !press.byTouch && recent.every((other) => apart(press, other) > AIMED_PX);
    return last.kind === "move" && press.down - last.up < patience && !isAimed;
  }

  return {
    /**
     * Whether a press is a finger's bounce, the rest of a run of moves that has reached the
     * result, or the second half of a double click on what the first half uncovered.
     * @param {Press} press
     */
    isStray(press) {
      const [last] = recent;
      if (!last) return false;
      const gap = press.down - last.up;
      if (press.kind === "result" && isInRun(press)) return true;
      if (last.kind === "move")
        return press.byTouch && Boolean(press.pile) && press.pile === last.pile && gap < BOUNCE_MS;
      return gap < DOUBLE_MS && apart(press, last) < DOUBLE_PX && press.slot !== last.slot;
    },

    /** @type {(press: Press, stray: boolean) => void} */
    note(press, stray) {
      if (!stray) recent = [press, ...recent.slice(0, 1)];
      // The run goes on for as long as the presses do. A double click has only one second half.
      else if (press.kind === "result" && recent[0].kind === "move")
        recent = [{ ...press, kind: "move" }, recent[0]];
      else if (recent[0].kind !== "move") recent = [];
    },
  };
}
