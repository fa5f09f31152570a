// The one line of message. It is also all that a screen reader is told, so nothing is said twice.

/** @import { Scene } from "../game/session.js" */
/** @import { Words } from "./words.js" */

import { byId, html, setText } from "./dom.js";
import { hourOf } from "./geometry.js";

// The first steps of a deal also say what the colours mean.
const LESSON_STEPS = 2;
// In a player's first deal, placing this many cards brings the lesson on the counts.
const COUNTS_LESSON = 2;
// News at the end of a deal covers part of the result, for this long.
const NEWS_MS = 5000;

/**
 * @param {Words} words
 * @param {() => Scene | null} now
 */
export function createMessage({ t, sentences, card, pile }, now) {
  const [line, message] = ["line", "message"].map(byId);
  let timer = 0;
  let said = "";

  /** Always a new node, so that the same words twice are announced twice. */
  function say(/** @type {string} */ text) {
    clearTimeout(timer);
    said = text;
    // Each sentence in a span, so that where there is room the line breaks between them.
    const parts = [...text.matchAll(/([^.!?。！？]+[.!?。！？]*)( ?)/g)];
    const spans = parts.flatMap(([, sentence, space]) => [html("span", sentence), space]);
    message.replaceChildren(...(text ? [html("span", ...spans)] : []));
    line.classList.toggle("silent", !text);
  }

  /** @param {Scene} scene */
  function describe(scene) {
    const { game, mode, over, cause, offer, aim } = scene;
    // The Pause dialog speaks for itself, and so does the result's heading.
    if (mode === "paused") return "";
    if (cause === "elsewhere" && (!over || scene.before.step < game.step))
      return t("message.elsewhere");
    if (offer && (cause === "deal" || cause === "lay")) return t("message.previous_kept");
    if (over) return "";
    if (mode === "waiting") return t(game.step ? "message.saved" : `aim.${game.rule}`);
    if (cause === "aim") return t("message.aim", { pile: pile(aim) });
    return sentences(
      whatHappened(scene),
      !teachesCounts(scene) || scene.position.held ? whatIsDue(scene) : "",
    );
  }

  const teachesCounts = (/** @type {Scene} */ { cause, firstDeal, position }) =>
    cause === "place" && firstDeal && position.sorted === COUNTS_LESSON;

  /** @param {Scene} scene */
  function whatHappened(scene) {
    const { cause, before, position } = scene;
    if (cause === "restart" || cause === "undo" || cause === "put_back") return t(`done.${cause}`);
    if (cause === "deal" && scene.game.comes_out) return t("done.comes_out");
    if (cause !== "place") return "";
    if (teachesCounts(scene)) return t("message.counts_lesson");
    if (before.destination === "K") return t(`done.king_${position.piles.K.sorted.length}`);
    if (position.groups > before.groups)
      return t("done.group", { group: t(`group.${before.destination}`) });
    return position.step > LESSON_STEPS && !position.held && t("done.place");
  }

  /** @param {Scene} scene */
  function whatIsDue({ position: { phase, step, held, source }, target, restartAt, helped }) {
    if (step === 0) return t("message.first_reveal");
    const values = { card: held ? card(held) : "", pile: pile(target ?? source ?? restartAt) };
    if (held && !target) return t("message.find", values);
    if (helped && target && "AJQ".includes(target)) {
      return t("message.help_number", { ...values, number: hourOf(target) });
    }
    return t(`message.${phase}${step <= LESSON_STEPS || helped ? "_lesson" : ""}`, values);
  }

  function narrate(scene = now()) {
    say(scene ? describe(scene) : t("message.press_start"));
    if (scene?.over && said && !scene.offer) timer = setTimeout(say, NEWS_MS, "");
  }

  return {
    narrate,

    /** @param {string} news */
    tell(news) {
      const scene = now();
      const due = scene?.position.destination ?? scene?.position.source ?? scene?.restartAt;
      say(t(`message.${news}`, { pile: pile(due) }));
      if (scene?.over && news !== "dealing") timer = setTimeout(narrate, NEWS_MS);
    },

    /** Takes back every word that it is not. */
    serverIsBack() {
      const stale = [t("message.needs_server"), t("message.no_spares"), t("message.unsaved")];
      if (stale.includes(said)) narrate();
      for (const note of document.querySelectorAll("dialog p[role]")) {
        if (stale.includes(note.textContent ?? "")) setText(note, "");
      }
    },
  };
}
