// The ways to play that a page's address sets. They hold for as long as they are in it.

import declared from "../settings.json" with { type: "json" };

/**
 * @param {string} search
 * @returns {Api.Settings}
 */
export function urlSettingsIn(search) {
  const query = new URLSearchParams(search);
  const named = declared.urlSettings.filter((name) => query.has(name));
  return Object.fromEntries(named.map((name) => [name, query.get(name) === "1"]));
}
