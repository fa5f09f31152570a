// Loads the scripts that the first move does not need.

let failures = 0;

/**
 * A browser never asks twice for a module that has failed, so each new try has its own address.
 * @param {string} name The name of a file in static/dist.
 */
export async function importBundle(name) {
  const address = new URL(failures ? `${name}?again=${failures}` : name, import.meta.url);
  try {
    return await import(address.href);
  } catch (error) {
    failures++;
    throw error;
  }
}
