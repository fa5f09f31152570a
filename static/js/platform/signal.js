/**
 * Creates a minimal event emitter for one kind of event: `on` adds listeners, and `emit` calls
 * them.
 * @template [T=void]
 */
export function signal() {
  /** @type {((value: T) => unknown)[]} */
  const listeners = [];
  return {
    /** @param {typeof listeners} more */
    on: (...more) => void listeners.push(...more),
    /** @param {T} value */
    emit(value) {
      for (const listener of listeners) listener(value);
    },
  };
}
