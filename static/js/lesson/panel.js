// Draws the panel beside the clock during a question: the card, the message, the answer and the
// keys.

/** @import { Texts } from "../common/texts.js" */
/** @import { Entry } from "./entry.js" */
/** @import { Progress } from "./progress.js" */
/** @import { Question } from "./questions.js" */
/** @import { Hand, Time } from "./time.js" */

import { drawFace, inCardBox } from "../common/cards.js";
import { all, byId, hide, html, setAttributes, setText, svg } from "../common/dom.js";
import { asShown, confirmed, timeOf } from "./entry.js";
import { keysFor, ROUND } from "./questions.js";
import { twoDigits } from "./time.js";

// With up to this many keys, there is room to label each in words as well as digits.
const MOST_KEYS_WITH_WORDS = 4;

/**
 * Focuses an element, unless that would take the focus from a page that has the lesson in a frame.
 * @param {string} id
 */
export function focus(id) {
  if (window === window.top || document.hasFocus()) byId(id).focus({ preventScroll: true });
}

/**
 * Shows a message as a single new node, because a screen reader may speak several out of order.
 * @param {string} text
 * @param {string} unseen Extra text that is only for screen readers.
 */
export function showMessage(text, unseen = "") {
  // A plain space would be trimmed, and the two sentences spoken as one word.
  const more = html("span", unseen && `\u00a0${unseen}`);
  more.className = "unseen";
  byId("message").replaceChildren(html("span", text, more));
}

/**
 * @param {Texts} texts
 * @param {Question | null} question
 */
export function showCard(texts, question) {
  const card = byId("card");
  hide(card, !question);
  if (!question || card.dataset.card === question.card) return;
  setAttributes(card, { "aria-label": texts.card(question.card), "data-card": question.card });
  const art = [drawFace(question.card, "bold")];
  if ("AJQ".includes(question.card[0])) art.push(drawCountsAs(question.time.hour));
  card.replaceChildren(inCardBox(...art));
}

/**
 * Draws the number that an ace, jack or queen counts as, for a corner of its card.
 * @param {number} hour
 */
function drawCountsAs(hour) {
  const number = svg("text", { x: -27, y: 58 }, `${hour}`);
  return svg("g", { class: "counts-as" }, svg("circle", { cx: -27, cy: 46, r: 27 }), number);
}

/**
 * Shows the time to be set in Set the clock, or the time on the free clock.
 * @param {Time} time
 * @param {string[]} readings The time in words, in one or two wordings.
 * @param {string} [card] The question's card, whose suit decorates the time.
 */
export function showTime(time, readings, card) {
  setText(byId("asked-hour"), time.hour);
  setText(byId("asked-minutes"), twoDigits(time.minute));
  byId("asked-words").replaceChildren(...readings.map((reading) => html("span", reading)));
  if (!card) return;
  setAttributes(byId("asked"), { "data-suit": card[1] });
  for (const pip of all("#asked use")) setAttributes(pip, { href: `#suit-${card[1]}` });
}

/**
 * Shows the answer so far. A single digit of minutes is shown as it would be marked, such as 05,
 * and a Check button appears for submitting it.
 * @param {Entry} entry
 */
export function showEntry(entry) {
  const { hour, minutes, part, kept } = asShown(entry);
  const canBeConfirmed = timeOf(confirmed(entry)) !== null;
  setText(byId("answer-hour"), hour);
  setText(byId("answer-minutes"), minutes ? minutes.padStart(2, "0") : (kept.minutes ?? ""));
  setAttributes(byId("answer"), { "data-part": part });
  const isUntouched = !entry.typed && !minutes && hour === (kept.hour ?? "");
  setAttributes(byId("take-back"), { "aria-disabled": `${isUntouched}` });
  if (!canBeConfirmed && byId("confirm").matches(":focus")) focus("panel");
  hide(byId("confirm"), !canBeConfirmed);
}

/** @param {Time} time */
export function showRightAnswer({ hour, minute }) {
  setText(byId("answer-hour"), hour);
  setText(byId("answer-minutes"), twoDigits(minute));
}

/**
 * Labels the on-screen keys. The same twelve buttons are reused, so that the focus stays on them.
 * @param {Texts} texts
 * @param {Hand} part
 * @param {number} level
 * @param {string} [lit] The label of the key that the help highlights.
 */
export function showKeys({ t, has }, part, level, lit) {
  const figures = keysFor(part, level);
  const keys = all("#keys button");
  const losesFocus = keys.slice(figures.length).some((key) => key.matches(":focus"));
  for (const [index, key] of keys.entries()) {
    const value = figures[index] ?? "";
    const hasWords = figures.length <= MOST_KEYS_WITH_WORDS && has(`lesson_key.${value}`);
    key.replaceChildren(value, ...(hasWords ? [" ", html("small", t(`lesson_key.${value}`))] : []));
    setAttributes(key, { value, class: value === lit ? "lit" : null });
    hide(key, !value);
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
 * Shows a dot for each question of the round, and labels the button that starts again or undoes
 * that.
 * @param {Texts} texts
 * @param {Progress} progress
 */
export function showBar({ t }, { toAsk, wiped }) {
  const done = ROUND - toAsk.length;
  for (const [index, dot] of all("#dots i").entries()) dot.classList.toggle("done", index < done);
  setAttributes(byId("dots"), { "aria-label": t("lesson_say.done", { done, all: ROUND }) });
  byId("start-again").classList.toggle("takes-back", wiped !== undefined);
  setText(byId("start-again-name"), t(wiped ? "lesson_say.go_back" : "lesson_say.start_again"));
}
