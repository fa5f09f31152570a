// Learn the time: shows whatever the address asks for.

/** @import { ChosenLesson, Lesson } from "./address.js" */
/** @import { Play } from "./play.js" */

import { all, byId, hide, setAttributes, setText } from "../common/dom.js";
import { gripOnButton, listenToPresses } from "../common/presses.js";
import { createSpeech } from "../common/speech.js";
import { readTexts } from "../common/texts.js";
import { keepOffline } from "../platform/offline.js";
import { lessonAt, nextLesson, searchFor } from "./address.js";
import * as chooser from "./chooser.js";
import { listenToClassLink } from "./class-link.js";
import { obtainDeal } from "./deals.js";
import { handElement } from "./face.js";
import { listenToKeys } from "./keys.js";
import { rememberChoice } from "./last-choice.js";
import { showMessage } from "./panel.js";
import { begin, end, isDealOver, nextRound } from "./play.js";
import { listenToPointing } from "./pointing.js";
import { atFirstCard, savedProgress } from "./progress.js";

const texts = readTexts();
const { t } = texts;
let lesson = lessonAt(location.search);
/** @type {Play | null} */
let play = null;
const speech = createSpeech(texts.language, () => lesson.voice);

/**
 * @param {Lesson} next
 * @param {"pushState" | "replaceState"} how
 */
async function go(next, how = "pushState") {
  history[how](null, "", location.pathname + searchFor(next));
  await open();
  // The button that led here has gone, and the focus with it.
  restFocus();
}

function restFocus() {
  byId(lesson.activity ? "panel" : "chooser-title").focus({ preventScroll: true });
}

async function open() {
  if (play) end(play);
  play = null;
  lesson = lessonAt(location.search);
  const { activity } = lesson;
  document.documentElement.classList.toggle("large-print", lesson.large_print);
  hide(byId("chooser"), activity);
  hide(byId("lesson"), !activity);
  if (activity) await start({ ...lesson, activity });
  else {
    chooser.showChooser(lesson);
    chooser.showVoice(speech);
  }
}

/** @param {ChosenLesson} chosen */
async function start(chosen) {
  const wanted = lesson;
  dress(chosen);
  let progress = savedProgress();
  if (!progress) {
    setAttributes(byId("lesson"), { "data-phase": "loading", "data-answered": null });
    showMessage(t("lesson_say.waiting"));
    const deal = await obtainDeal(chosen.deal);
    if (lesson !== wanted) return;
    if (!deal) return showMessage(t("lesson_say.no_cards"));
    progress = atFirstCard(deal);
  }
  play = begin({ texts, speech, lesson: chosen, progress });
}

/**
 * Makes the page that of an activity: what shows, and which parts of the face can be used.
 * @param {ChosenLesson} chosen
 */
function dress({ activity, level, bare_clock, voice }) {
  setAttributes(byId("lesson"), { "data-activity": activity, "data-level": level });
  byId("face").classList.toggle("bare", bare_clock);
  setText(byId("lesson-title"), t(`lesson_name.${activity}`));
  hide(byId("say-again"), !voice);
  const finds = activity === "find_hour";
  for (const numeral of all("[data-hour]")) {
    setAttributes(numeral, {
      role: finds ? "button" : null,
      tabindex: finds ? 0 : null,
      "aria-label": finds ? `${numeral.dataset.hour}` : null,
      "aria-hidden": finds ? null : "true",
    });
  }
  const sets = activity === "set_clock";
  for (const hand of /** @type {const} */ (["hour", "minute"])) {
    setAttributes(handElement(hand), {
      tabindex: sets ? 0 : null,
      "aria-hidden": sets ? null : "true",
    });
  }
}

/**
 * @param {string} id
 * @param {(play: Play) => unknown} work
 */
function whenPressed(id, work) {
  byId(id).addEventListener("click", () => (play ? work(play) : open()));
}

function listenToButtons() {
  whenPressed("start-again", () => go(lesson, "replaceState"));
  whenPressed("say-again", ({ said }) => speech.say(said));
  whenPressed("next-level", ({ lesson: done }) => go(nextLesson(done) ?? done));
  whenPressed("more", (playing) => {
    if (isDealOver(playing)) return go({ ...lesson, deal: null }, "replaceState");
    nextRound(playing);
    restFocus();
  });
  byId("to-chooser").addEventListener("click", () => go({ ...lesson, activity: null }));
}

function listenToChooser() {
  const chosen = () => chooser.chosenLesson(lesson.deal);

  /**
   * The address follows the switches and the deal. It gets an activity only at Start.
   * @param {string | null} deal
   */
  function updateAddress(deal) {
    lesson = { ...chooser.chosenLesson(deal), activity: null };
    history.replaceState(null, "", location.pathname + searchFor(lesson));
  }

  byId("chooser").addEventListener("change", ({ target }) => {
    if (/** @type {HTMLInputElement} */ (target).name === "level") chooser.followLevel();
    else chooser.followActivity();
    updateAddress(lesson.deal);
    document.documentElement.classList.toggle("large-print", lesson.large_print);
    chooser.showVoice(speech);
  });
  byId("chooser").addEventListener("submit", (event) => event.preventDefault());
  byId("start").addEventListener("click", () => {
    rememberChoice(chosen());
    go(chosen());
  });
  window.speechSynthesis?.addEventListener?.("voiceschanged", () => chooser.showVoice(speech));
  listenToClassLink(texts, chosen, updateAddress);
}

// The same test as in the stylesheet, which tells an older browser's user why.
if (CSS.supports("height", "1dvh")) {
  const asking = () => (play?.phase === "asking" ? play : null);
  chooser.drawPictures();
  // The game's pages refuse to be framed.
  hide(byId("to-game"), window !== window.top);
  listenToPresses(gripOnButton);
  listenToButtons();
  listenToChooser();
  listenToKeys(asking);
  listenToPointing(asking);
  addEventListener("popstate", open);
  open().then(async () => {
    // A frame leaves the focus with the page around it.
    if (lesson.activity && window === window.top) restFocus();
    await keepOffline(() => !lesson.activity && !document.querySelector("dialog[open]"));
    // Someone who has only seen the pictures needs a deal to start offline too.
    if (!lesson.activity) obtainDeal(null);
  });
}
