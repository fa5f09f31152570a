// Web storage that cannot fail: what is damaged reads as absent, and what cannot be written is
// kept in memory. docs/architecture.md lists the keys.

// A new format takes a new version, and game/upgrade.js moves the old one into it.
const VERSION = 3;
// Written only by an erase, so that a tab which slept through it can tell.
const GENERATION = "clock:generation";

/** @param {string} text */
export function checksum(text) {
  let sum = 0;
  for (let at = 0; at < text.length; at++) sum = (sum * 31 + text.charCodeAt(at)) | 0;
  return sum;
}

/** @param {string | null} text */
function decode(text) {
  try {
    const { check, data } = JSON.parse(text ?? "");
    return check === checksum(JSON.stringify(data)) ? data : null;
  } catch {
    return null;
  }
}

/** @param {unknown} value */
function encode(value) {
  const data = JSON.stringify(value);
  return `{"check":${checksum(data)},"data":${data}}`;
}

/** @param {number | "lesson"} version */
const prefixOf = (version) => `clock:${version}:`;

/**
 * Reads one value. It spares the script in each page's head the weight of a whole store.
 * @param {() => Storage} storage
 * @param {string} name
 */
export function peek(storage, name, version = VERSION) {
  try {
    return decode(storage().getItem(prefixOf(version) + name));
  } catch {
    return null;
  }
}

/**
 * @typedef {ReturnType<typeof openStore>} Store
 * @param {() => Storage} storage Even reaching it may throw.
 * @param {number | "lesson"} version Of the game's save. The lesson keeps its own keys apart.
 */
export function openStore(storage, version = VERSION) {
  const prefix = prefixOf(version);
  /** @type {Map<string, string>} */
  const unwritten = new Map();
  /** @type {Map<string, { text: string | null, value: any }>} */
  const decoded = new Map();

  /** @type {<T>(work: (storage: Storage) => T) => T | null} */
  const attempt = (work) => {
    try {
      return work(storage());
    } catch {
      return null;
    }
  };
  const generation = () => attempt((all) => all.getItem(GENERATION));
  const keys = () => attempt(Object.keys) ?? [];
  const openedIn = generation();
  let erasedHere = false;

  /** @param {string} name */
  const textOf = (name) => unwritten.get(name) ?? attempt((all) => all.getItem(prefix + name));

  /** Whether the player has been erased since this page opened. If so, it may keep nothing. */
  function isErased() {
    if (erasedHere) return true;
    const current = generation();
    return current !== null && current !== openedIn;
  }

  /** @param {string} name */
  function remove(name) {
    if (isErased()) return;
    unwritten.delete(name);
    decoded.delete(name);
    attempt((all) => all.removeItem(prefix + name));
  }

  return {
    isErased,
    remove,
    /** Whether a name, or else everything, will outlast the page. */
    isDurable: (name = "") => (name ? !unwritten.has(name) : unwritten.size === 0),

    /**
     * @param {string} name
     * @returns {any} Null if it is absent or damaged. Others share it, so leave it unchanged.
     */
    read(name) {
      const text = textOf(name);
      if (decoded.get(name)?.text !== text)
        decoded.set(name, { text, value: text && decode(text) });
      return decoded.get(name)?.value || null;
    },

    /**
     * An unchanged value is not written, in case another tab is writing a newer one.
     * @param {string} name
     * @param {unknown} value
     */
    write(name, value) {
      const text = encode(value);
      if (isErased() || text === textOf(name)) return;
      if (attempt((all) => all.setItem(prefix + name, text)) === null) {
        // An older value left behind would outrank the server's copy after a reload.
        remove(name);
        unwritten.set(name, text);
      } else unwritten.delete(name);
      decoded.set(name, { text, value });
    },

    /**
     * The rest of each name that begins with `kind`.
     * @param {string} kind
     */
    list(kind) {
      const start = prefix + kind;
      const inMemory = [...unwritten.keys()].map((name) => prefix + name);
      const found = [...keys(), ...inMemory].filter((key) => key.startsWith(start));
      return [...new Set(found)].map((key) => key.slice(start.length));
    },

    /**
     * Removes every version's save.
     * @param {object} [unconfirmed] Left as "erasing", for the next page to see the erase through.
     */
    erase(unconfirmed) {
      const clear = () => {
        for (const key of keys()) {
          if (key.startsWith("clock:") && key !== GENERATION) storage().removeItem(key);
        }
      };
      // Once to make room, and again for what another tab wrote before it saw the new generation.
      clear();
      attempt((all) => all.setItem(GENERATION, `${Date.now()}-${Math.random()}`));
      clear();
      if (unconfirmed) attempt((all) => all.setItem(`${prefix}erasing`, encode(unconfirmed)));
      erasedHere = true;
    },
  };
}
