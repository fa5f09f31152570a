// The tab's history entry, which holds the address and how far the lesson has got. That outlasts a
// reload, and works where storage is blocked.

// WebKit refuses a page's hundredth change to its history in half a minute. So after a burst they
// are spaced out, and only the latest is made.
const SPACING_MS = 500;
const BURST = 30;

let nextTurn = -Infinity;
let timer = 0;

/** @param {() => void} change */
function inItsTurn(change) {
  clearTimeout(timer);
  const now = performance.now();
  if (nextTurn > now) {
    timer = setTimeout(inItsTurn, nextTurn - now, change);
    return;
  }
  nextTurn = Math.max(nextTurn, now - BURST * SPACING_MS) + SPACING_MS;
  change();
}

// An entry can outlast the release that wrote it. Rename this key whenever what is kept changes its
// shape, so that such a tab starts again.
const KEY = "lesson-2";

/** @returns {any} */
export const keptInTab = () => history.state?.[KEY];

/** @param {object} kept */
export const keepInTab = (kept) => inItsTurn(() => history.replaceState({ [KEY]: kept }, ""));

/** @param {string} address */
export const changeAddress = (address) => inItsTurn(() => history.replaceState(null, "", address));

/**
 * To another lesson, which starts afresh.
 * @param {string} address
 * @param {"pushState" | "replaceState"} how
 */
export function goTo(address, how) {
  clearTimeout(timer);
  history[how](null, "", address);
}

/** A browser keeps the entry when its address is opened again, but that is the next pupil. */
export function forgetUnlessReloaded() {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  if (arrival?.type === "navigate") history.replaceState(null, "");
  addEventListener("popstate", () => clearTimeout(timer));
}
