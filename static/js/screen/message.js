// The one line of message. It is also all that a screen reader is told, so nothing is said twice.

/** @import { Position, Scene } from "../types.js" */

import { byId, html } from "../dom.js";
import { cardName, pileName, sentences, t } from "../words.js";

// The first steps of a deal also say what the colours mean.
const LESSON_STEPS = 2;

// News at the end of a deal stands in for the result's own sentence, for this long.
const NEWS_MS = 7000;

const line = byId("message");
const news = byId("result-news");
let newsTimer = 0;

/**
 * Always a new node, so that the same words twice are announced twice.
 * @param {string} text
 */
export function tell(text) {
  clearTimeout(newsTimer);
  line.replaceChildren();
  news.replaceChildren();
  if (!text) return;
  if (byId("result").hidden) return line.append(bySentence(text));
  news.append(text);
  newsTimer = setTimeout(() => news.replaceChildren(), NEWS_MS);
}

/**
 * Each sentence in a span, so that where there is room the line breaks between them.
 * @param {string} text
 */
function bySentence(text) {
  const parts = [...text.matchAll(/([^.!。！]+[.!。！]*)( ?)/g)];
  return html("span", ...parts.flatMap(([, sentence, space]) => [html("span", sentence), space]));
}

/** @param {Scene} scene */
export const narrate = (scene) => tell(describe(scene));

/**
 * Says where play is, after a press on the wrong thing.
 * @param {Position} position
 * @param {"pile" | "button"} pressed
 */
export function hint({ phase, source, destination }, pressed) {
  const hints = {
    pile: destination ? "belongs" : "comes_from",
    button: destination ? "place_first" : "reveal_first",
  };
  if (phase === "restart") tell(t("message.restart"));
  else tell(t(`message.${hints[pressed]}`, { pile: pileName(destination ?? source) }));
}

/** @param {Scene} scene */
function describe(scene) {
  const { game, mode, over, position } = scene;
  // The Pause dialog speaks for itself.
  if (mode === "paused") return "";
  if (mode === "waiting") {
    return t(`message.${over ? "finished" : game.entry.stamp ? "saved" : "welcome"}`);
  }
  if (scene.canBringBack) return t("message.previous_kept");
  // The result's heading takes the focus, and speaks for itself.
  return over ? "" : sentences(whatHappened(scene), whatIsDue(position));
}

/** @param {Scene} scene */
function whatHappened({ cause, before, position }) {
  if (cause === "place" && position.groups > before.groups) {
    return t("message.group", { group: t(`group.${before.destination}`) });
  }
  if (cause === "place") return position.step > LESSON_STEPS && t("message.placed");
  if (cause === "restart") return t("message.restarted");
  if (cause === "undo") return t("message.undone");
  return cause === "put_back" && t("message.put_back");
}

/** @param {Position} position */
function whatIsDue({ phase, step, held, source, destination }) {
  if (phase === "restart") return t("message.restart");
  if (step === 0) return t("message.first_reveal");
  const values = { card: held ? cardName(held) : "", pile: pileName(destination ?? source) };
  return t(`message.${phase}${step <= LESSON_STEPS ? "_lesson" : ""}`, values);
}
