// Keeps the lesson's URL and progress in the tab's history entry, which survives a reload and works
// where storage is blocked.

// WebKit refuses a page's hundredth change to its history in half a minute. So after a burst,
// changes are spaced out, and only the latest of those waiting is made.
const SPACING_MS = 500;
const BURST = 30;

let nextAllowedAt = -Infinity;
let timer = 0;

/** @param {() => void} change */
function throttle(change) {
  clearTimeout(timer);
  const now = performance.now();
  if (nextAllowedAt > now) {
    timer = setTimeout(throttle, nextAllowedAt - now, change);
    return;
  }
  nextAllowedAt = Math.max(nextAllowedAt, now - BURST * SPACING_MS) + SPACING_MS;
  change();
}

// A history entry can outlast the release that wrote it. Rename this key whenever the stored data
// changes shape, so that a tab with old data starts again.
const KEY = "lesson-2";

/** @returns {any} */
export const keptInTab = () => history.state?.[KEY];

/** @param {object} kept */
export const keepInTab = (kept) => throttle(() => history.replaceState({ [KEY]: kept }, ""));

/** @param {string} address */
export const changeAddress = (address) => throttle(() => history.replaceState(null, "", address));

/**
 * Changes the URL to another lesson's, with no stored progress.
 * @param {string} address
 * @param {"pushState" | "replaceState"} how
 */
export function goTo(address, how) {
  clearTimeout(timer);
  history[how](null, "", address);
}

/**
 * Discards the progress when the page is opened by a link or a typed URL. Browsers keep the history
 * entry if the URL is the same, but the visitor is probably the next pupil.
 */
export function forgetUnlessReloaded() {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  if (arrival?.type === "navigate") history.replaceState(null, "");
  addEventListener("popstate", () => clearTimeout(timer));
}
