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
   * "section.name"
   * @param {string} key
   */
  function find(key) {
    const [section, name] = key.split(".");
    return Object.hasOwn(sections[section], name) ? sections[section][name] : undefined;
  }

  /**
   * Every quantity has its thousands marked. A deal's number is a name, and is given as text.
   * @param {string | number} value
   */
  function written(value) {
    return typeof value === "number" && value >= 1000 ? value.toLocaleString(language) : `${value}`;
  }

  /**
   * @param {string} key
   * @param {Record<string, string | number>} values For its placeholders.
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
