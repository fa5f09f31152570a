// Creates the parts of the game's screen, and subscribes them to the session's changes.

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

/** @param {Core} core */
export function createView(core) {
  const { games, settings, records, sync, session, dealer, command } = core;
  const words = readWords();
  const table = createTable({ words, settings });
  const motion = createMotion({ table });
  const status = createStatus({ words, settings, session, sync });
  const controls = createControls({ words, settings });
  const result = createResult({ words, records });
  const message = createMessage({ words, session, games });
  const sound = createSound({ settings });
  const voice = createVoice({ words, settings });
  const focus = createFocus();
  const dialogs = createDialogs({ session, command, focus }, (contents) =>
    contents.createDialogContents({ ...core, words, sound, voice, focus, dialogs }),
  );

  session.shown.on(table.draw, motion.animate, status.draw, controls.draw, result.draw);
  // The focus is last, because moving it makes the browser lay out all that has changed.
  session.shown.on(message.narrate, sound.accompany, voice.sayResult, focus.follow);
  session.notices.on(message.show);
  message.said.on(voice.say);
  dealer.settled.on(() => session.scene() || controls.offerRetry());
  sync.ended.on(status.showTrouble);
  sync.recovered.on(message.serverIsBack);

  let applied = "";
  function applySettings() {
    // A change of rule is ignored here, because it lays another game, which redraws the screen.
    const { rule, ...values } = settings.now();
    if (applied === JSON.stringify(values)) return;
    applied = JSON.stringify(values);
    applyAppearance(values);
    table.layOut();
    session.amend();
  }
  applySettings();
  settings.changed.on(applySettings, status.showRule);
  // Another tab may have changed a setting.
  addEventListener("storage", ({ key }) => key?.endsWith(":settings") && settings.changed.emit());

  return { words, table, motion, focus, dialogs };
}
