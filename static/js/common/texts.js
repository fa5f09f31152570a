// A page's texts, in its language. The server writes them into the page from app/texts/.

import { byId } from "./dom.js";

/** @typedef {ReturnType<typeof readTexts>} Texts */

export function readTexts() {
  /** @type {Record<string, Record<string, string>>} */
  const sections = JSON.parse(byId("words").textContent ?? "");
  return textsFrom(sections, document.documentElement.lang);
}

/**
 * @param {Record<string, Record<string, string>>} sections
 * @param {string} language
 */
export function textsFrom(sections, language) {
  /**
   * Looks up a text, and returns undefined if there is none.
   * @param {string} key The text's key, in the form "section.name".
   */
  function find(key) {
    const [section, name] = key.split(".");
    return Object.hasOwn(sections[section], name) ? sections[section][name] : undefined;
  }

  /**
   * Formats a placeholder's value. Numbers get thousands separators, so callers pass a deal's
   * number, which should have none, as a string.
   * @param {string | number} value
   */
  function written(value) {
    return typeof value === "number" && value >= 1000 ? value.toLocaleString(language) : `${value}`;
  }

  /**
   * Returns a text with its placeholders filled in. If `count` is 1, the key's `_one` variant is
   * used where there is one.
   * @param {string} key
   * @param {Record<string, string | number>} values The value of each placeholder, by name.
   */
  function t(key, values = {}) {
    const text = (values.count === 1 && find(`${key}_one`)) || find(key);
    if (text === undefined) throw new Error(`There is no text ${key}`);
    return text.replace(/\{(\w+)\}/g, (_, field) => written(values[field]));
  }

  return {
    language,
    t,
    /** @param {string} key */
    has: (key) => find(key) !== undefined,
    /** @param {string} card */
    card: (card) => t(`card.${card[1]}`, { rank: t(`rank.${card[0]}`) }),
  };
}
