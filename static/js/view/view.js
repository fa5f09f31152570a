// The screen: makes its parts, and draws each scene with them.

import { applyAppearance } from "../platform/appearance.js";
import { createSound } from "./audio/sound.js";
import { createVoice } from "./audio/voice.js";
import { createDialogs } from "./dialogs.js";
import { createFocus } from "./focus.js";
import { createControls } from "./panel/controls.js";
import { createMessage } from "./panel/message.js";
import { createResult } from "./panel/result.js";
import { createStatus } from "./panel/status.js";
import { createMotion } from "./table/motion.js";
import { createTable } from "./table/table.js";
import { readWords } from "./words.js";

/** Each part is made from the core's and those above it, as in game/core.js. */
const PARTS = {
  words: readWords,
  table: createTable,
  motion: createMotion,
  status: createStatus,
  controls: createControls,
  message: createMessage,
  sound: createSound,
  voice: createVoice,
  focus: createFocus,
  dialogs: createDialogs,
};

/**
 * @typedef {{ [Name in keyof typeof PARTS]: ReturnType<(typeof PARTS)[Name]> }} View
 * @param {Core} core
 */
export function createView(core) {
  const parts = /** @type {Parts} */ ({ ...core });
  for (const [name, create] of Object.entries(PARTS))
    Object.assign(parts, { [name]: create(parts) });
  const { session, settings, rounds, dealer } = core;
  const { words, table, motion, status, controls, message, sound, voice, focus } = parts;

  session.shown.on(table.draw, motion.animate, status.draw, controls.draw, createResult(words));
  // The focus is last, because moving it makes the browser lay out all that has changed.
  session.shown.on(message.narrate, sound.accompany, voice.sayResult, focus.follow);
  session.news.on(message.tell);
  message.said.on(voice.say);
  dealer.settled.on(() => session.scene() || controls.offerRetry());
  rounds.ended.on(status.showTrouble);
  rounds.recovered.on(message.serverIsBack);

  let applied = "";
  function applySettings() {
    // A new rule comes with a game of its own, which has been drawn already.
    const { rule, ...values } = settings.now();
    const wanted = JSON.stringify([values, settings.fromLink()]);
    if (applied === wanted) return;
    applied = wanted;
    applyAppearance(values);
    status.showTheme(values.theme);
    table.layOut();
    session.amend();
  }
  applySettings();
  settings.changed.on(applySettings);
  addEventListener("storage", applySettings);

  return parts;
}
