// The end of a round: its twelve clocks, in the face's place.

/** @import { Texts } from "../common/texts.js" */
/** @import { Question } from "./questions.js" */

import { byId, svg } from "../common/dom.js";
import { smallClock, towards } from "./face.js";
import { inFigures } from "./time.js";
import { inWords } from "./words.js";

const COLUMNS = [-60, -20, 20, 60];
const ROWS = [-56, -7, 42];
const APPEAR_EVERY_MS = 90;
const SPARKS = 24;

/**
 * @param {Texts} texts
 * @param {Question[]} questions
 * @param {boolean[]} firstTime
 */
export function drawRound(texts, questions, firstTime) {
  const clocks = questions.map(({ time }, index) => {
    const clock = svg("g", { transform: "scale(.165)" }, smallClock(time));
    const picture = svg("g", { class: "pop" }, clock, svg("text", { y: 27 }, inFigures(time)));
    picture.style.animationDelay = `${index * APPEAR_EVERY_MS}ms`;
    const name = firstTime[index] ? "lesson_say.gold_clock" : "lesson_say.clock";
    const attributes = {
      class: firstTime[index] ? "gold" : "",
      transform: `translate(${COLUMNS[index % 4]} ${ROWS[Math.floor(index / 4)]})`,
      role: "img",
      "aria-label": texts.t(name, { time: inWords(texts, time) }),
    };
    return svg("g", attributes, picture);
  });
  byId("clocks").replaceChildren(...clocks);
}

/** Little suits burst from the middle of the table. */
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
