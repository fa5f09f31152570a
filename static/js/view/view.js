// The screen: makes its parts, and draws each scene with them.

/** @import { Core } from "../game/core.js" */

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

/**
 * @param {Core} core
 * @param {import("./dialogs.js").FetchContents} fetchContents
 */
export function createView(core, fetchContents) {
  const { session, settings, rounds, dealer } = core;
  const words = readWords();
  const table = createTable(words, core);
  const motion = createMotion(table);
  const status = createStatus(words, core);
  const controls = createControls(words, core);
  const message = createMessage(words, core);
  const sound = createSound(core);
  const voice = createVoice(words, core);
  const focus = createFocus();
  const dialogs = createDialogs(core, focus, fetchContents);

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

  return { words, table, motion, sound, voice, focus, dialogs };
}
