// Loads the scripts that the first move does not need.

let failures = 0;

/**
 * Imports a bundle. Browsers remember a failed import and never retry that URL, so each attempt
 * after a failure adds a different query string.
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
