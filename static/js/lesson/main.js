// The entry point of Learn the time. It shows the chooser or an activity, according to the URL.

/** @import { ChosenLesson } from "./address.js" */
/** @import { Play } from "./play.js" */

import { all, byId, hide, setAttributes, setText } from "../common/dom.js";
import { readTexts } from "../common/texts.js";
import { keepOffline } from "../platform/offline.js";
import { addressOfChooser, lessonAt, nextLesson, searchFor } from "./address.js";
import * as chooser from "./chooser.js";
import { listenToClassLink } from "./class-link.js";
import { obtainDeal } from "./deals.js";
import { beginFreeClock } from "./free-clock.js";
import { listenToHandControls } from "./hands.js";
import { hideHelp } from "./help.js";
import { listenToKeys } from "./keys.js";
import { rememberChoice } from "./last-choice.js";
import { focus, showMessage } from "./panel.js";
import { begin, end, handsOf, isLastRound, nextRound, startAgain, tryOthersAgain } from "./play.js";
import { listenToPointing } from "./pointing.js";
import { atStartOfRound } from "./progress.js";
import { changeAddress, forgetUnlessReloaded, goTo, keptInTab } from "./tab.js";
import { createVoice } from "./voice.js";

const texts = readTexts();
const { t } = texts;
let lesson = lessonAt(location.search);
/** @type {Play | null} */
let play = null;
/** @type {ReturnType<typeof beginFreeClock> | null} */
let freeClock = null;
const voice = createVoice(texts, () => lesson.voice);

const restFocus = () => focus(lesson.activity ? "panel" : "chooser-title");

/**
 * @param {string} search
 * @param {"pushState" | "replaceState"} how
 */
async function go(search, how = "pushState") {
  goTo(location.pathname + search, how);
  await open();
  // The button that was pressed is now hidden, so the focus needs a new place.
  restFocus();
}

async function open() {
  if (play) end(play);
  play = null;
  freeClock = null;
  voice.say("");
  lesson = lessonAt(location.search);
  const { activity } = lesson;
  hide(byId("chooser"), activity);
  hide(byId("lesson"), !activity);
  if (activity) await start({ ...lesson, activity });
  else {
    chooser.showChooser(lesson);
    followChooser(lesson.deal);
  }
}

/** @param {ChosenLesson} chosen */
async function start(chosen) {
  const wanted = lesson;
  setUpPage(chosen);
  if (chosen.activity === "free_clock") {
    freeClock = beginFreeClock(texts, voice, chosen.level);
    return;
  }
  let progress = keptInTab();
  if (!progress) {
    showMessage(t("lesson_say.waiting"));
    const deal = await obtainDeal(chosen.deal);
    if (lesson !== wanted) return;
    if (!deal) return showMessage(t("lesson_say.no_cards"));
    progress = atStartOfRound(deal);
  }
  play = begin({ texts, voice, lesson: chosen, progress });
}

/**
 * Sets up the page for an activity: what is shown, and which parts of the face can be used.
 * @param {ChosenLesson} chosen
 */
function setUpPage({ activity, level, bare_clock, large_print }) {
  setAttributes(byId("lesson"), {
    "data-activity": activity,
    "data-level": level,
    "data-phase": activity === "free_clock" ? "turning" : "loading",
    "data-answered": null,
  });
  document.documentElement.classList.toggle("large-print", large_print);
  byId("face").classList.toggle("bare", bare_clock);
  byId("asked").classList.remove("covered");
  setText(byId("lesson-title"), t(`lesson_name.${activity}`));
  hideHelp();
  hide(byId("sliders"), activity !== "set_clock" && activity !== "free_clock");
  const finds = activity === "find_hour";
  for (const numeral of all("[data-hour]")) {
    setAttributes(numeral, {
      role: finds ? "button" : null,
      tabindex: finds ? 0 : null,
      "aria-label": finds ? `${numeral.dataset.hour}` : null,
      "aria-hidden": finds ? null : "true",
    });
  }
}

/**
 * @param {string} id
 * @param {(play: Play) => unknown} work What the button does. If no deal has loaded, the button
 *   tries to load one again instead.
 */
function whenPressed(id, work) {
  byId(id).addEventListener("click", () => {
    if (play) work(play);
    else open();
    if (play?.phase !== "round") restFocus();
  });
}

function listenToButtons() {
  whenPressed("start-again", startAgain);
  whenPressed("try-again", tryOthersAgain);
  whenPressed("next-level", ({ lesson: done }) => go(searchFor(nextLesson(done) ?? done)));
  whenPressed("more", (playing) => {
    if (isLastRound(playing)) go(searchFor({ ...lesson, deal: null }), "replaceState");
    else nextRound(playing);
  });
  byId("cover").addEventListener("click", () => freeClock?.toggleCover());
  byId("show-minutes").addEventListener("click", () => freeClock?.toggleMinutes());
  byId("to-chooser").addEventListener("click", () => go(addressOfChooser(lesson)));
}

/**
 * Applies the chooser's selection to the page, and to its links to the other languages.
 * @param {string | null} deal
 */
function followChooser(deal) {
  const chosen = chooser.chosenLesson(deal);
  lesson = { ...chosen, activity: null };
  document.documentElement.classList.toggle("large-print", lesson.large_print);
  chooser.showVoice(voice);
  for (const link of byId("chooser").querySelectorAll("a")) {
    if (link.hreflang) link.href = link.pathname + addressOfChooser(chosen);
  }
}

function listenToChooser() {
  const chosen = () => chooser.chosenLesson(lesson.deal);

  /** @param {string | null} deal */
  function choose(deal) {
    followChooser(deal);
    changeAddress(location.pathname + addressOfChooser(chosen()));
  }

  byId("chooser").addEventListener("change", ({ target }) => {
    const { name } = /** @type {HTMLInputElement} */ (target);
    if (name === "level") chooser.followLevel();
    if (name === "activity") chooser.followActivity();
    choose(lesson.deal);
  });
  byId("chooser").addEventListener("submit", (event) => event.preventDefault());
  byId("start").addEventListener("click", () => {
    rememberChoice(chosen());
    go(searchFor(chosen()));
  });
  window.speechSynthesis?.addEventListener?.("voiceschanged", () => chooser.showVoice(voice));
  listenToClassLink(texts, chosen, choose);
}

function listenToLesson() {
  const asking = () => (play?.phase === "asking" ? play : null);
  function turnable() {
    const playing = asking();
    if (playing?.lesson.activity === "set_clock") return handsOf(playing);
    return freeClock?.hands() ?? null;
  }
  listenToKeys(asking);
  listenToHandControls(turnable);
  listenToPointing(asking, turnable);
}

// The stylesheet makes the same test, and shows a "browser too old" message if it fails.
if (CSS.supports("height", "1dvh")) {
  forgetUnlessReloaded();
  chooser.drawPictures();
  // The game's pages cannot be shown in a frame, so a framed lesson has no link to them.
  hide(byId("to-game"), window !== window.top);
  listenToButtons();
  listenToChooser();
  listenToLesson();
  addEventListener("popstate", open);
  open().then(async () => {
    if (play?.phase === "asking" || freeClock) restFocus();
    await keepOffline(() => !lesson.activity && !document.querySelector("dialog[open]"));
    // Cache a deal now, so that someone who has only seen the chooser can start a lesson offline.
    if (!lesson.activity) obtainDeal(null);
  });
}
