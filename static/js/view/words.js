// The game's texts, and the phrases that are made of them.

import { readTexts } from "../common/texts.js";
import { dayOfDeal } from "../game/days.js";

/** @typedef {ReturnType<typeof readWords>} Words */

export function readWords() {
  const texts = readTexts();
  const { t, language } = texts;

  /** @param {Date} day */
  const date = (day) => day.toLocaleDateString(language, { dateStyle: "medium" });

  return {
    ...texts,
    date,

    /**
     * Joins sentences as the language does, and leaves out any that is empty.
     * @param {...unknown} parts
     */
    sentences: (...parts) => parts.filter(Boolean).join(t("table.space")),

    /** @param {string | null | undefined} rank */
    pile: (rank) => (rank ? t(`pile.${rank}`) : ""),

    /** @param {import("../game/scene.js").Offer} offer */
    offer: (offer) => t(offer.isFromElsewhere ? "table.go_there" : "table.bring_back"),

    /** @param {string} deal */
    deal(deal) {
      const day = dayOfDeal(deal, Date.now());
      if (day) return date(day);
      return Number(deal) ? t("table.numbered", { number: deal }) : t("table.typed");
    },
  };
}
