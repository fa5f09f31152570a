// The page's texts, in its language. The server writes them into the page from app/texts/.

import { dayOfDeal } from "../game/days.js";
import { WAYS } from "../sync/settings.js";
import { byId } from "./dom.js";

/** @typedef {ReturnType<typeof readWords>} Words */
export function readWords() {
  /** @type {Record<string, Record<string, string>>} */
  const sections = JSON.parse(byId("words").textContent ?? "");
  const language = document.documentElement.lang;

  /** @param {string} key "section.name" */
  function find(key) {
    const [section, name] = key.split(".");
    return Object.hasOwn(sections[section], name) ? sections[section][name] : undefined;
  }

  /** Every quantity has its thousands marked. A deal's number is a name, and is given as text. */
  function written(/** @type {string | number} */ value) {
    return typeof value === "number" && value >= 1000 ? value.toLocaleString(language) : `${value}`;
  }

  /** @type {(key: string, values?: Record<string, string | number>) => string} */
  function t(key, values = {}) {
    const text = (values.count === 1 && find(`${key}_one`)) || find(key);
    if (text === undefined) throw new Error(`There is no text ${key}`);
    return text.replace(/\{(\w+)\}/g, (_, field) => written(values[field]));
  }

  const date = (/** @type {Date} */ day) =>
    day.toLocaleDateString(language, { dateStyle: "medium" });

  return {
    language,
    t,
    date,
    has: (/** @type {string} */ key) => find(key) !== undefined,
    /** @type {(...parts: unknown[]) => string} Joined as the language does, less the empty ones. */
    sentences: (...parts) => parts.filter(Boolean).join(t("table.space")),
    card: (/** @type {string} */ card) => t(`card.${card[1]}`, { rank: t(`rank.${card[0]}`) }),
    pile: (/** @type {string | null | undefined} */ rank) => (rank ? t(`pile.${rank}`) : ""),

    /** @param {Api.Settings} values Names the ways to play that are on. */
    ways(values) {
      const names = WAYS.filter((name) => values[name]).map((name) => t(`way.${name}`));
      return new Intl.ListFormat(language).format(names);
    },

    /** @param {string} deal */
    deal(deal) {
      const day = dayOfDeal(deal, Date.now());
      if (day) return date(day);
      return Number(deal) ? t("table.numbered", { number: deal }) : t("table.typed");
    },
  };
}
