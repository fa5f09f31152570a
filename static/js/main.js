// Wires the input to the game, and the game to the screen and the save.

import { afterPaint } from "./dom.js";
import { listenToKeys } from "./input/keys.js";
import { listenToPointer } from "./input/pointer.js";
import { dropStrayClicks } from "./input/stray.js";
import { listenToThumbs } from "./input/thumbs.js";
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
import { turnHands } from "./table/hands.js";
import { animate } from "./table/motion.js";

session.watch(drawTable, turnHands, animate, showStatus, showControls, showResult, narrate, sound);
// Last, because moving the focus makes the browser lay out all that has changed.
session.watch(moveFocus);

sync.events.addEventListener("status", showSaveMark);
sync.events.addEventListener("adopted", dealer.followServer);
store.onChangeElsewhere(session.follow);

listenToKeys(command);
listenToPointer(command);
listenToThumbs();
dropStrayClicks();
listenToDialogs();

await whenReady(dealer.openPage);
afterPaint(() => {
  sync.start();
  loadExtras();
});
