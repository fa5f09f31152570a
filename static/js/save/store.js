// Local storage that cannot fail: what is damaged reads as absent, and what cannot be written
// is kept in memory. Every tab shares it.

// The save's version. A new format takes a new prefix and copies from this one.
const PREFIX = "clock:1:";
// Written only by an erase, so that a tab which slept through it can tell.
const GENERATION = "clock:generation";

/** @type {Map<string, string>} */
const unwritten = new Map();
const generation = attempt(() => localStorage.getItem(GENERATION));
let erasedHere = false;

/**
 * @template T
 * @param {() => T} work
 */
function attempt(work) {
  try {
    return work();
  } catch {
    return null;
  }
}

/** @param {string} text */
function checksum(text) {
  let sum = 0;
  for (let at = 0; at < text.length; at++) sum = (sum * 31 + text.charCodeAt(at)) | 0;
  return sum;
}

/** Whether the player has been erased since this page opened. If so, it may keep nothing. */
export function erased() {
  const now = attempt(() => localStorage.getItem(GENERATION));
  return erasedHere || (now !== null && now !== generation);
}

/** @param {string} name */
function textOf(name) {
  return unwritten.get(name) ?? attempt(() => localStorage.getItem(PREFIX + name));
}

/** @param {string} name */
export const has = (name) => textOf(name) !== null;

export const isDurable = () => unwritten.size === 0;

/**
 * @param {string} name
 * @returns {any} Null if it is absent or damaged.
 */
export function read(name) {
  return attempt(() => {
    const { check, data } = JSON.parse(textOf(name) ?? "");
    return check === checksum(JSON.stringify(data)) ? data : null;
  });
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function write(name, value) {
  if (erased()) return;
  const data = JSON.stringify(value);
  const text = `{"check":${checksum(data)},"data":${data}}`;
  try {
    localStorage.setItem(PREFIX + name, text);
    unwritten.delete(name);
  } catch {
    // An older value left behind would outrank the server's copy after a reload.
    remove(name);
    unwritten.set(name, text);
  }
}

/** @param {string} name */
export function remove(name) {
  unwritten.delete(name);
  attempt(() => localStorage.removeItem(PREFIX + name));
}

/**
 * The rest of each name that begins with `kind`.
 * @param {string} kind
 */
export function list(kind) {
  const stored = (attempt(() => Object.keys(localStorage)) ?? [])
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length));
  return [...new Set([...stored, ...unwritten.keys()])]
    .filter((name) => name.startsWith(kind))
    .map((name) => name.slice(kind.length));
}

/** The key of this tab's own game: with two tabs on two deals, each reloads to its own. */
export const tabsGame = () => attempt(() => sessionStorage.getItem(`${PREFIX}tab`)) ?? undefined;

/** @param {string} key */
export const keepTabsGame = (key) => attempt(() => sessionStorage.setItem(`${PREFIX}tab`, key));

export function erase() {
  const clear = () => list("").forEach(remove);
  // Once to make room for the mark, and again for what another tab wrote before it saw the mark.
  clear();
  attempt(() => localStorage.setItem(GENERATION, `${Date.now()}-${Math.random()}`));
  clear();
  attempt(() => sessionStorage.clear());
  erasedHere = true;
}

/**
 * Calls back when another tab may have written, or starts afresh if it erased.
 * @param {() => void} listener
 */
export function onChangeElsewhere(listener) {
  const check = () => (erased() ? location.reload() : listener());
  addEventListener("storage", check);
  addEventListener("pageshow", check);
  document.addEventListener("visibilitychange", () => document.hidden || check());
}
