// Chooses the one-line message that describes a scene: what has happened, and what to do next.

import { cardsLeftAt } from "../../game/cursor.js";
import { dealOfDay } from "../../game/days.js";

// The first steps of a deal also say what the colours mean.
const EXPLAINED_STEPS = 2;
// In a player's first deal, the counts are explained once this many cards are sorted.
const COUNTS_EXPLAINED_AT = 2;

/** @param {Needs<"words" | "games">} parts */
export function createNarration({ words, games }) {
  const { t, sentences, card, pile } = words;

  /** @param {Scene} scene */
  function isFirstDeal({ game }) {
    return !game.ended && games.all().filter(({ step }) => step > 0).length === 1;
  }

  /**
   * After the deal there is no message, except to list the cards of a pile that is turned over.
   * @param {Scene} scene
   */
  function afterTheDeal(scene) {
    if (!scene.turned) return "";
    const cards = cardsLeftAt(scene, scene.turned).map(card).join(t("table.comma"));
    return t("message.left", { pile: pile(scene.turned), cards });
  }

  /** @param {Scene} scene */
  function beforePlay({ game, offer, reason }) {
    if (game.step > 0) return t("message.saved");
    const isNewDay = offer?.isResult && game.deal === dealOfDay(new Date()) && reason !== "choice";
    return isNewDay ? t("message.new_day") : t(`aim.${game.rule}`);
  }

  /**
   * Says that the previous deal is kept, and then what to do next.
   * @param {Scene} scene
   */
  function previousIsKept(scene) {
    const { game, mode, over } = scene;
    const kept = t("message.previous_kept");
    if (over) return sentences(kept, t("message.press_back"));
    const promise = game.comes_out && t("done.comes_out");
    if (mode === "waiting") {
      return sentences(promise, kept, t(`message.press_${game.playedAt ? "continue" : "start"}`));
    }
    return sentences(promise, kept, game.step === 0 ? t("message.press_reveal") : whatIsDue(scene));
  }

  /** @param {Scene} scene */
  function whatHappened({ cause, before, position, game, onlyKingsLeft }) {
    if (cause === "restart" || cause === "undo" || cause === "put_back") return t(`done.${cause}`);
    if (cause === "deal" && game.comes_out) return t("done.comes_out");
    if (cause !== "place") return "";
    if (onlyKingsLeft) return t("done.only_kings");
    if (before.destination === "K") {
      const kings = position.piles.K.sorted.length;
      return t(
        kings === 3 && game.rule !== "classic" ? "done.king_3_practice" : `done.king_${kings}`,
      );
    }
    if (position.groups === before.groups) return "";
    return t("done.group", { group: t(`group.${before.destination}`) });
  }

  /** @param {Scene} scene */
  function whatIsDue(scene) {
    const { phase, step, held, sorted, down, restarts } = scene.position;
    const values = { card: held ? card(held) : "", pile: pile(scene.due) };
    if (step === 0) return t("message.first_reveal");
    if (scene.holdsLastKing) return t("message.last_king", values);
    if (held && down === 0 && restarts === 0) return t("message.last_card", values);
    const hasJustPlaced = phase === "reveal" && scene.cause === "place";
    if (hasJustPlaced && sorted === COUNTS_EXPLAINED_AT && isFirstDeal(scene)) {
      return t("message.counts_explained", values);
    }
    return t(`message.${phase}${step <= EXPLAINED_STEPS ? "_explained" : ""}`, values);
  }

  /** @param {Scene} scene */
  function describe(scene) {
    const { game, mode, over, cause, offer } = scene;
    // The Pause dialog has its own text.
    if (mode === "paused") return "";
    const hasMovedElsewhere = cause === "elsewhere" && (!over || scene.before.step < game.step);
    if (hasMovedElsewhere) return t("message.elsewhere");
    if (scene.changesRule) return t("message.your_rule", { rule: t(`rule.${game.rule}`) });
    if (offer && !offer.isResult && scene.reason) return previousIsKept(scene);
    if (over) return afterTheDeal(scene);
    if (mode === "waiting") return beforePlay(scene);
    if (scene.holdsLastKing && cause === "place") return whatIsDue(scene);
    return sentences(whatHappened(scene), whatIsDue(scene));
  }

  return describe;
}
