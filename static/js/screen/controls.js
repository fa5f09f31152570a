// The large buttons, Undo and Pause.

/** @import { Scene } from "../types.js" */

import { byId, setAttributes, setText } from "../dom.js";
import { t } from "../words.js";

const paused = /** @type {HTMLDialogElement} */ (byId("paused"));

/**
 * @param {string} id
 * @param {boolean} shown
 * @param {boolean} due
 */
function show(id, shown, due) {
  const button = byId(id);
  button.toggleAttribute("hidden", !shown);
  button.classList.toggle("due", due);
}

/**
 * Not `disabled`, which would drop the focus.
 * @param {string} id
 * @param {boolean} enabled
 */
const enable = (id, enabled) => setAttributes(byId(id), { "aria-disabled": `${!enabled}` });

/** @param {Scene} scene */
export function showControls({ game, position, mode, over, replayFirst, canBringBack }) {
  const waiting = mode === "waiting";
  const playing = mode === "playing";
  const ended = over && !waiting;
  const { phase } = position;

  setAttributes(byId("play"), { "data-mode": mode });
  byId("play").classList.toggle("ended", ended);
  byId("play").classList.toggle("complete", phase === "complete");
  byId("controls").toggleAttribute("hidden", ended);
  byId("bring-back").toggleAttribute("hidden", !canBringBack);
  setText(byId("begin"), t(game.entry.stamp ? "table.continue" : "table.start"));
  show("replay-first", replayFirst, replayFirst);
  show("begin", waiting, waiting && !replayFirst);
  show("reveal", !waiting && phase !== "restart", playing && phase === "reveal");
  show("restart", !waiting && phase === "restart", playing && phase === "restart");
  show("place", !waiting, playing && phase === "place");
  enable("reveal", playing && phase === "reveal");
  enable("place", playing && phase === "place");
  enable("undo", playing && position.step > 0);
  enable("pause", !waiting);

  if (mode !== "paused") paused.close();
  else if (!paused.open) paused.showModal();
}

/** With no deal to show, Start tries again. */
export function showNoGame() {
  setAttributes(byId("play"), { "data-mode": "waiting" });
  setText(byId("begin"), t("table.start"));
  show("begin", true, true);
  show("reveal", false, false);
  show("place", false, false);
}
