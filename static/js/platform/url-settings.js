// Reads the settings that a page's URL can carry, such as `?one_tap=1`. They override the player's
// own settings for as long as they are in the URL.

import declared from "../settings.json" with { type: "json" };

/**
 * @param {string} search The URL's query string.
 * @returns {Api.Settings}
 */
export function urlSettingsIn(search) {
  const query = new URLSearchParams(search);
  const named = declared.urlSettings.filter((name) => query.has(name));
  return Object.fromEntries(named.map((name) => [name, query.get(name) === "1"]));
}
