// The current time, timers and random numbers, in one object so that tests can replace them.

export const time = {
  now: () => Date.now(),
  random: () => Math.random(),
  /**
   * @param {number} ms
   * @param {(value?: undefined) => unknown} work
   * @returns {() => void} A function that cancels the timer.
   */
  after(ms, work) {
    const timer = setTimeout(work, ms);
    return () => clearTimeout(timer);
  },
  /** @type {(ms: number) => Promise<undefined>} */
  sleep: (ms) => new Promise((wake) => setTimeout(wake, ms)),
};
