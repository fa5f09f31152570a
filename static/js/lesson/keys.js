// The keys on the screen, and a keyboard.

/** @import { Play } from "./play.js" */

import { all, byId, within } from "../common/dom.js";
import { confirmed, pressed, takenBack, typed } from "./entry.js";
import { answer, handBack, setEntry, setHands } from "./play.js";
import { later, settled } from "./time.js";
import { placeOfHand } from "./words.js";

/** @type {Record<string, number | undefined>} */
const ARROWS = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };

/** @param {Play} play */
function check(play) {
  if (play.isDemonstrating) handBack(play);
  else answer(play, settled(play.hands, play.lesson.level));
}

/**
 * For a screen reader.
 * @param {Play} play
 * @param {"hour" | "minute"} hand
 */
function tellPlace({ texts, hands }, hand) {
  byId("hand-moved").replaceChildren(placeOfHand(texts, hand, hands));
}

/**
 * Moves the focus to the next of some elements, or the one before.
 * @param {HTMLElement[]} elements
 * @param {number} by
 */
function focusNext(elements, by) {
  const at = elements.findIndex((element) => element.matches(":focus"));
  elements.at(at < 0 ? Math.min(by, 0) : (at + by) % elements.length)?.focus();
}

/**
 * What a key does in each activity. Each returns whether it took the key.
 * @type {Record<Play["lesson"]["activity"], (play: Play, key: string, event: Event) => boolean>}
 */
const KEYBOARDS = {
  find_hour(play, key, event) {
    const by = ARROWS[key];
    const hour = within(event, "[data-hour]")?.dataset.hour;
    if (by) focusNext(all("[data-hour]"), by);
    else if (hour && (key === "Enter" || key === " ")) {
      answer(play, { hour: Number(hour), minute: 0 });
    } else return false;
    return true;
  },

  read_clock(play, key, event) {
    const isOnButton = within(event, "button:focus-visible, a") !== null;
    const endsHour = key === ":" || key === "." || (["Enter", " "].includes(key) && !isOnButton);
    if (key in ARROWS) {
      const isBack = key === "ArrowLeft" || key === "ArrowUp";
      focusNext(all("#keys button:not([hidden])"), isBack ? -1 : 1);
    } else if (/^\d$/.test(key)) {
      // Enter must then end the typing, and not press whichever key has the focus.
      byId("panel").focus();
      setEntry(play, typed(play.entry, key));
    } else if (endsHour) setEntry(play, confirmed(play.entry));
    else if (key === "Backspace") setEntry(play, takenBack(play.entry));
    else return false;
    return true;
  },

  /** On a hand, every arrow moves that hand. Elsewhere, up and down move the short one. */
  set_clock(play, key, event) {
    const by = ARROWS[key];
    const focused = within(event, "[data-hand]")?.dataset.hand;
    const isShort = focused ? focused === "hour" : key === "ArrowUp" || key === "ArrowDown";
    const { level } = play.lesson;
    if (by) {
      setHands(play, later(settled(play.hands, level), by * (isShort ? 60 : level)));
      // A hand that has the focus says for itself where it is.
      if (!focused) tellPlace(play, isShort ? "hour" : "minute");
    } else if (key === "Enter" && !within(event, "button, a")) check(play);
    else return false;
    return true;
  },
};

/**
 * The lesson, while it waits for an answer.
 * @param {() => Play | null} asking
 */
export function listenToKeys(asking) {
  let haveKeysChanged = false;

  byId("keys").addEventListener("click", (event) => {
    const play = asking();
    const figures = within(event, "button")?.textContent;
    // The second half of a double tap was not aimed at the key that has just come under it.
    if (!play || !figures || (event.detail > 1 && haveKeysChanged)) return;
    const hadHour = play.entry.hasHour;
    setEntry(play, pressed(play.entry, figures));
    haveKeysChanged = !hadHour || !play.entry.hasHour;
  });

  byId("take-back").addEventListener("click", () => {
    const play = asking();
    if (play) setEntry(play, takenBack(play.entry));
  });

  byId("check").addEventListener("click", (event) => {
    const play = asking();
    if (play && event.detail <= 1) check(play);
  });

  addEventListener("keydown", (event) => {
    // Japanese input gives full-width figures.
    const key = event.key.normalize("NFKC");
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    if (event.repeat && !(key in ARROWS)) {
      if (key === "Enter") event.preventDefault();
      return;
    }
    const play = asking();
    if (play && KEYBOARDS[play.lesson.activity](play, key, event)) event.preventDefault();
  });
}
