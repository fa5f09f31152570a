// The end of a round: twelve small clocks in place of the large one, and buttons for what to do
// next.

/** @import { Texts } from "../common/texts.js" */
/** @import { ChosenLesson } from "./address.js" */
/** @import { Progress } from "./progress.js" */
/** @import { Question } from "./questions.js" */

import { byId, hide, setText, svg } from "../common/dom.js";
import { nextLesson } from "./address.js";
import { smallClock, towards } from "./face.js";
import { needsAnotherTry, notGold } from "./progress.js";
import { inFigures } from "./time.js";
import { inWords } from "./words.js";

const COLUMNS = [-60, -20, 20, 60];
const ROWS = [-56, -7, 42];
const APPEAR_EVERY_MS = 90;
const SPARKS = 24;

/**
 * @param {Texts} texts
 * @param {Question[]} questions
 * @param {Progress["gold"]} gold
 */
function drawClocks(texts, questions, gold) {
  const clocks = questions.map(({ time }, index) => {
    const clock = svg("g", { transform: "scale(.165)" }, smallClock(time));
    const picture = svg("g", { class: "pop" }, clock, svg("text", { y: 27 }, inFigures(time)));
    picture.style.animationDelay = `${index * APPEAR_EVERY_MS}ms`;
    const name = gold[index] ? "lesson_say.gold_clock" : "lesson_say.clock";
    const attributes = {
      class: gold[index] ? "gold" : "",
      transform: `translate(${COLUMNS[index % 4]} ${ROWS[Math.floor(index / 4)]})`,
      role: "img",
      "aria-label": texts.t(name, { time: inWords(texts, time) }),
    };
    return svg("g", attributes, picture);
  });
  byId("clocks").replaceChildren(...clocks);
}

/**
 * @param {Texts} texts
 * @param {ChosenLesson} lesson
 * @param {ChosenLesson} next
 */
function nameOfNext({ t }, lesson, next) {
  const isNewActivity = next.activity !== lesson.activity;
  return t(isNewActivity ? `lesson_name.${next.activity}` : `lesson_name.level_${next.level}`);
}

/**
 * @param {Texts} texts
 * @param {ChosenLesson} lesson
 * @param {Question[]} questions
 * @param {Progress} progress
 * @param {boolean} isLast Whether this is the deal's last round.
 * @returns {string} The words that are to be read aloud.
 */
export function showRound(texts, lesson, questions, progress, isLast) {
  const isToBeTriedAgain = needsAnotherTry(progress);
  const praise = isLast ? "lesson_say.complete" : "lesson_say.round_over";
  const heading = texts.t(isToBeTriedAgain ? "lesson_say.make_gold" : praise);
  const next = isToBeTriedAgain ? null : nextLesson(lesson);
  const [more, tryAgain] = ["more", "try-again"].map(byId);
  drawClocks(texts, questions, progress.gold);
  setText(byId("round-heading"), heading);
  byId("gold-means").after(isToBeTriedAgain ? tryAgain : more);
  tryAgain.classList.toggle("primary", isToBeTriedAgain);
  more.classList.toggle("primary", !isToBeTriedAgain);
  hide(tryAgain, notGold(progress).length === 0);
  hide(byId("next-level"), !next);
  if (next) setText(byId("next-name"), nameOfNext(texts, lesson, next));
  return `${heading} ${byId("gold-means").textContent}`;
}

/** Animates a burst of small suit symbols from the middle of the table. */
export function celebrate() {
  for (let index = 0; index < SPARKS; index++) {
    const spark = byId("sparks").appendChild(svg("use", { href: `#suit-${"SHCD"[index % 4]}` }));
    const { x, y } = towards((360 * index) / SPARKS, index % 2 ? 185 : 135);
    const poses = [
      { transform: "scale(0.2)", opacity: 1 },
      { opacity: 1, offset: 0.7 },
      { transform: `translate(${x}px, ${y}px) rotate(${15 * index}deg)`, opacity: 0 },
    ];
    spark.animate(poses, { duration: 1500, easing: "ease-out" }).onfinish = () => spark.remove();
  }
}
