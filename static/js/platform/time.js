// Time and chance, which a test replaces.

export const time = {
  now: () => Date.now(),
  random: () => Math.random(),
  /**
   * @param {number} ms
   * @param {(value?: undefined) => unknown} work
   * @returns {() => void} Calls it off.
   */
  after(ms, work) {
    const timer = setTimeout(work, ms);
    return () => clearTimeout(timer);
  },
  /** @type {(ms: number) => Promise<undefined>} */
  sleep: (ms) => new Promise((wake) => setTimeout(wake, ms)),
};
