// What is beside the clock during a question: the card, the message, the answer and the keys.

/** @import { Texts } from "../common/texts.js" */
/** @import { Entry } from "./entry.js" */
/** @import { Question } from "./questions.js" */

import { drawBack, drawFace, inCardBox } from "../common/cards.js";
import { all, byId, hide, html, setAttributes, setText, svg } from "../common/dom.js";
import { keysFor, ROUND } from "./questions.js";
import { twoDigits } from "./time.js";
import { inWords } from "./words.js";

/**
 * One new node, since a screen reader may speak several out of order.
 * @param {string} text
 * @param {string} unseen What only a screen reader needs to be told.
 */
export function showMessage(text, unseen = "") {
  // A plain space would be trimmed, and the two sentences spoken as one word.
  const more = html("span", unseen && `\u00a0${unseen}`);
  more.className = "unseen";
  byId("message").replaceChildren(html("span", text, more));
}

/**
 * @param {Texts} texts
 * @param {Question | null} question Null shows the card face down.
 */
export function showCard(texts, question) {
  const card = byId("card");
  const name = question ? texts.card(question.card) : texts.t("lesson_say.face_down");
  setAttributes(card, { "aria-label": name });
  if (!question) return card.replaceChildren(inCardBox(drawBack()));
  const art = [drawFace(question.card, "bold")];
  if ("AJQ".includes(question.card[0])) art.push(drawCountsAs(question.time.hour));
  card.replaceChildren(inCardBox(...art));
}

/**
 * The number that an ace, jack or queen counts as, on a corner of its card.
 * @param {number} hour
 */
function drawCountsAs(hour) {
  const number = svg("text", { x: -27, y: 58 }, `${hour}`);
  return svg("g", { class: "counts-as" }, svg("circle", { cx: -27, cy: 46, r: 27 }), number);
}

/**
 * The time that is to be set.
 * @param {Texts} texts
 * @param {Question} question
 */
export function showAsked(texts, { card, time }) {
  setText(byId("asked-hour"), time.hour);
  setText(byId("asked-minutes"), twoDigits(time.minute));
  setText(byId("asked-words"), inWords(texts, time));
  setAttributes(byId("asked"), { "data-suit": card[1] });
  for (const pip of all("#asked use")) setAttributes(pip, { href: `#suit-${card[1]}` });
}

/**
 * @param {Entry} entry
 * @param {number} level
 */
export function showEntry(entry, level) {
  setText(byId("answer-hour"), entry.hour);
  setText(byId("answer-minutes"), level === 60 ? "00" : entry.minutes);
  setAttributes(byId("answer"), { "data-part": entry.hasHour ? "minute" : "hour" });
  setAttributes(byId("take-back"), { "aria-disabled": `${entry.hour === ""}` });
}

/**
 * The same twelve buttons are relabelled, so that the focus stays among them.
 * @param {Texts} texts
 * @param {"hour" | "minute"} part
 * @param {number} level
 */
export function showKeys({ t }, part, level) {
  const figures = keysFor(part, level);
  const keys = all("#keys button");
  const losesFocus = keys.slice(figures.length).some((key) => key.matches(":focus"));
  for (const [index, key] of keys.entries()) {
    setText(key, figures[index] ?? "");
    hide(key, index >= figures.length);
  }
  const label = t(`lesson_say.${part}_keys`);
  setAttributes(byId("keys"), {
    "data-part": part,
    "data-count": figures.length,
    "aria-label": label,
  });
  if (losesFocus) keys[0].focus();
}

/**
 * A dot for each of the round's questions.
 * @param {Texts} texts
 * @param {number} done
 */
export function showDots({ t }, done) {
  for (const [index, dot] of all("#dots i").entries()) dot.classList.toggle("done", index < done);
  setAttributes(byId("dots"), { "aria-label": t("lesson_say.done", { done, all: ROUND }) });
}
