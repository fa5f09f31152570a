// A wrapper for local or session storage that never throws. Values are stored as JSON with a
// checksum, and a damaged one reads as absent. A value that cannot be written stays in memory until
// the page closes. docs/architecture.md lists the keys.

// The version of the storage format. If you raise it, add a migration to game/upgrade.js.
const VERSION = 3;
// This key gets a new value whenever the player erases their data, so that other tabs can detect
// the erase even if they were suspended at the time.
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
 * Reads one value without opening a store, which keeps the inline script (head.js) small.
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
 * @param {() => Storage} storage Returns the storage. It is a function because access can throw.
 * @param {number | "lesson"} version The format version of the game's keys, or "lesson" for the
 *   lesson's separate keys.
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

  /** Whether the player's data was erased after this page opened. If so, writes are ignored. */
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
    /**
     * Whether a value was really stored, not just held in memory. With no name, checks them all.
     */
    isDurable: (name = "") => (name ? !unwritten.has(name) : unwritten.size === 0),

    /**
     * @param {string} name
     * @returns {any} The value, or null if it is absent, damaged or falsy. It is cached and shared
     *   between callers, so do not modify it.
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
        // The write failed. Remove the old value, or after a reload it would be used instead of the
        // server's newer copy.
        remove(name);
        unwritten.set(name, text);
      } else unwritten.delete(name);
      decoded.set(name, { text, value });
    },

    /**
     * Lists the names that begin with a prefix, with that prefix removed.
     * @param {string} kind The prefix, such as "game:".
     */
    list(kind) {
      const start = prefix + kind;
      const inMemory = [...unwritten.keys()].map((name) => prefix + name);
      const found = [...keys(), ...inMemory].filter((key) => key.startsWith(start));
      return [...new Set(found)].map((key) => key.slice(start.length));
    },

    /**
     * Removes all of the game's and the lesson's keys, in every format version.
     * @param {object} [unconfirmed] Details of an erase that the server has not confirmed. They are
     *   stored under "erasing", so that the next page load can repeat the request.
     */
    erase(unconfirmed) {
      const clear = () => {
        for (const key of keys()) {
          if (key.startsWith("clock:") && key !== GENERATION) storage().removeItem(key);
        }
      };
      // Clear once to make room for the new generation, and again to remove anything that another
      // tab wrote before it saw that value.
      clear();
      attempt((all) => all.setItem(GENERATION, `${Date.now()}-${Math.random()}`));
      clear();
      if (unconfirmed) attempt((all) => all.setItem(`${prefix}erasing`, encode(unconfirmed)));
      erasedHere = true;
    },
  };
}
