// The rule, the deal, the progress and the mark that says a save has not reached the server.

/** @import { Scene } from "../types.js" */

import { byId, setText } from "../dom.js";
import { trouble } from "../save/sync.js";
import { dealName, t } from "../words.js";
import { tell } from "./message.js";

const mark = byId("save-mark");
/** @type {ReturnType<typeof trouble>} */
let marked = null;

mark.addEventListener("click", () => tell(t(`message.${marked}`)));

/** @param {Scene} scene */
export function showStatus({ game, position }) {
  setText(byId("rule-name"), t(`rule.${game.entry.rule}`));
  setText(byId("deal-name"), dealName(game.entry.deal));
  setText(byId("progress"), t("table.progress", { sorted: position.sorted }));
  byId("progress-bar").style.setProperty("--sorted", `${(100 * position.sorted) / 52}%`);
}

export function showSaveMark() {
  const now = trouble();
  if (now === marked) return;
  marked = now;
  mark.hidden = now === null;
  if (now === null) return;
  setText(byId("save-mark-text"), t(`mark.${now}`));
  mark.title = t(`message.${now}`);
  // Being offline is ordinary. Only a save that may be lost is worth an interruption.
  if (now !== "device_only") tell(mark.title);
}
