// The screen: makes its parts, and draws each scene with them.

/** @import { Core } from "../game/core.js" */

import { createControls } from "./controls.js";
import { createDialogs } from "./dialogs.js";
import { createFocus } from "./focus.js";
import { createMessage } from "./message.js";
import { createMotion } from "./motion.js";
import { createResult } from "./result.js";
import { createSound } from "./sound.js";
import { createStatus } from "./status.js";
import { createTable } from "./table.js";
import { createVoice } from "./voice.js";
import { readWords } from "./words.js";

/**
 * @param {Core} core
 * @param {Parameters<typeof createDialogs>[0]["fetchDialogs"]} fetchDialogs
 */
export function createView({ session, settings, rounds, dealer, command }, fetchDialogs) {
  const words = readWords();
  const table = createTable(words, settings);
  const motion = createMotion(table);
  const status = createStatus(words, session.news.emit);
  const controls = createControls(words);
  const message = createMessage(words, session.scene);
  const sound = createSound(settings);
  const voice = createVoice(words, settings);
  const focus = createFocus();
  const dialogs = createDialogs({ fetchDialogs, session, command, focus });

  session.shown.on(table.draw, motion.animate, status.draw, controls.draw, createResult(words));
  // The focus is last, because moving it makes the browser lay out all that has changed.
  session.shown.on(message.narrate, sound.accompany, voice.sayResult, focus.follow);
  session.news.on(message.tell);
  message.said.on(voice.say);
  dealer.settled.on(() => session.scene() || controls.offerRetry());
  rounds.ended.on(({ reached, wasFailing }) => {
    status.mark(rounds.trouble());
    if (reached && wasFailing) message.serverIsBack();
  });

  let applied = "";
  function applySettings() {
    const now = settings.now();
    const wanted = JSON.stringify([now.one_tap, now.find_hour, now.bare_clock, now.large_print]);
    status.apply(now);
    if (applied === wanted) return;
    applied = wanted;
    table.layOut();
    session.redraw();
  }
  applySettings();
  settings.changed.on(applySettings);
  addEventListener("storage", applySettings);

  return { words, table, motion, sound, voice, focus, dialogs };
}
