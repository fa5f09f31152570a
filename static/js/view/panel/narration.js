// What to say of a scene, in one short line.

import { cardsLeftAt, hourOf } from "../../game/cursor.js";

// The first steps of a deal also say what the colours mean.
const LESSON_STEPS = 2;
// In a player's first deal, placing this many cards brings the lesson on the counts.
const COUNTS_LESSON = 2;

/**
 * @param {Parts} parts
 * @returns {(scene: Scene) => string}
 */
export function createNarration({ words, games, settings }) {
  const { t, sentences, card, pile, ways } = words;
  const isFirstDeal = (/** @type {Scene} */ { game }) =>
    !game.ended && games.all().filter(({ step }) => step > 0).length === 1;

  /** @param {Scene} scene The result's heading speaks for itself. */
  function afterTheDeal(scene) {
    if (!scene.turned) return scene.isNewDay ? t("message.new_day") : "";
    const cards = cardsLeftAt(scene, scene.turned).map(card).join(t("table.comma"));
    return t("message.left", { pile: pile(scene.turned), cards });
  }

  function linked() {
    const names = ways(settings.fromLink());
    return names ? t("message.ways_on", { names }) : t("message.ways_off");
  }

  /** @param {Scene} scene */
  function beforePlay({ game, isNewDay }) {
    if (game.step === 0) return t(`aim.${game.rule}`);
    return t(isNewDay ? "message.saved_new_day" : "message.saved");
  }

  /** @param {Scene} scene Every message about the deal before ends in what to do next. */
  function previousIsKept(scene) {
    const { game, mode, over } = scene;
    if (over) return sentences(t("message.previous_kept"), t("message.press_back"));
    const start = game.playedAt ? "message.press_continue" : "message.press_start";
    const next = game.step === 0 ? t("message.press_reveal") : whatIsDue(scene);
    const promise = game.comes_out && t("done.comes_out");
    return sentences(promise, t("message.previous_kept"), mode === "waiting" ? t(start) : next);
  }

  /** @param {Scene} scene */
  function afterAMiss({ reading, due, misses = [] }) {
    const wrong = misses[misses.length - 1];
    if (!reading) return t("message.wrong_pile", { pile: pile(wrong) });
    return t("message.wrong_time", { time: wrong, number: hourOf(due ?? "") });
  }

  /** @param {Scene} scene */
  function whatHappened({ cause, before, position, game, time }) {
    if (cause === "answer") return t("done.answer", { time: t(`time.${time}`) });
    if (cause === "restart" || cause === "undo" || cause === "put_back") return t(`done.${cause}`);
    if (cause === "deal" && game.comes_out) return t("done.comes_out");
    if (cause !== "place") return "";
    if (before.destination === "K") return t(`done.king_${position.piles.K.sorted.length}`);
    if (time) return t("done.time", { time: t(`time.${time}`) });
    if (position.groups === before.groups) return "";
    return t("done.group", { group: t(`group.${before.destination}`) });
  }

  /** @param {Scene} scene */
  function whatIsDue(scene) {
    const { position, cause, target, finding, helped, time } = scene;
    const { phase, step, held, sorted } = position;
    const values = { card: held ? card(held) : "", pile: pile(scene.due) };
    if (step === 0) return t("message.first_reveal");
    if (finding || scene.reading) {
      const teachesKeys = sorted === 0 && document.documentElement.matches(".has-keys");
      return t(`message.${finding ? "find" : "read"}${teachesKeys ? "_by_keys" : ""}`, values);
    }
    if (cause === "answer") return t("message.place_there", values);
    if (helped && target && "AJQ".includes(target))
      return t("message.help_number", { ...values, number: hourOf(target) });
    if (phase === "reveal" && cause === "place") {
      if (time) return t("message.reveal_there");
      if (sorted === COUNTS_LESSON && isFirstDeal(scene)) return t("message.counts_lesson", values);
    }
    return t(`message.${phase}${step <= LESSON_STEPS || helped ? "_lesson" : ""}`, values);
  }

  return (scene) => {
    const { game, mode, over, cause, offer, aim } = scene;
    // The Pause dialog speaks for itself.
    if (mode === "paused") return "";
    if (cause === "elsewhere" && (!over || scene.before.step < game.step))
      return t("message.elsewhere");
    const hasJustOpened = mode === "waiting" && (!over || scene.reason);
    if (hasJustOpened && settings.hasWays()) return linked();
    if (offer && !offer.isResult && scene.reason) return previousIsKept(scene);
    if (over) return afterTheDeal(scene);
    if (mode === "waiting") return beforePlay(scene);
    if (cause === "miss") return afterAMiss(scene);
    if (cause === "aim") return t("message.aim", { pile: pile(aim) });
    return sentences(whatHappened(scene), whatIsDue(scene));
  };
}
