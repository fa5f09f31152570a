// Wires the input to the game, and the game to the screen and the save.

import { listenToKeys } from "./input/keys.js";
import { listenToPointer } from "./input/pointer.js";
import { command, whenReady } from "./play/commands.js";
import * as dealer from "./play/dealer.js";
import * as session from "./play/session.js";
import * as store from "./save/store.js";
import * as sync from "./save/sync.js";
import { showControls } from "./screen/controls.js";
import { listenToDialogs, loadExtras } from "./screen/dialogs.js";
import { moveFocus } from "./screen/focus.js";
import { narrate } from "./screen/message.js";
import { showResult } from "./screen/result.js";
import { sound } from "./screen/sound.js";
import { showSaveMark, showStatus } from "./screen/status.js";
import { drawTable } from "./table/draw.js";
import { animate } from "./table/motion.js";

const views = [drawTable, showStatus, showControls, showResult, narrate, moveFocus, animate, sound];
for (const view of views) session.watch(view);

sync.events.addEventListener("status", showSaveMark);
sync.events.addEventListener("adopted", dealer.followServer);
store.onChangeElsewhere(session.follow);

listenToKeys(command);
listenToPointer(command);
listenToDialogs();

await whenReady(dealer.openPage);
// The rest waits until the table has been painted.
requestAnimationFrame(() =>
  setTimeout(() => {
    sync.start();
    loadExtras();
  }),
);
