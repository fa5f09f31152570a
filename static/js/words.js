// The page's texts, in its language. The server writes them into the page from app/texts/.

import { byId } from "./dom.js";

/** @type {Map<string, string>} */
const texts = new Map();
for (const section of /** @type {HTMLTemplateElement} */ (byId("words")).content.children) {
  for (const [name, text] of Object.entries(JSON.parse(section.textContent ?? ""))) {
    texts.set(`${section.getAttribute("data-section")}.${name}`, text);
  }
}

export const language = document.documentElement.lang;

/** @param {string} key */
export const hasText = (key) => texts.has(key);

/**
 * @param {string} key "section.name"
 * @param {Record<string, string | number>} values
 */
export function t(key, values = {}) {
  const text = (values.count === 1 && texts.get(`${key}_one`)) || texts.get(key);
  if (text === undefined) throw new Error(`There is no text ${key}`);
  return text.replace(/\{(\w+)\}/g, (_, field) => `${values[field]}`);
}

/**
 * Joins sentences as the language does, and leaves out the empty ones.
 * @param {...(string | false)} parts
 */
export function sentences(...parts) {
  return parts.filter(Boolean).join(t("table.space"));
}

/** @param {string} card */
export const cardName = (card) => t(`card.${card[1]}`, { rank: t(`rank.${card[0]}`) });

/** @param {string | null} rank */
export const pileName = (rank) => t(`pile.${rank}`);

/** @param {number | string} deal */
export function dealName(deal) {
  return typeof deal === "number" ? t("table.numbered", { number: deal }) : t("table.typed");
}
