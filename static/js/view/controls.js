// The large buttons, and those beside them.

/** @import { Scene } from "../game/session.js" */
/** @import { Words } from "./words.js" */

import { byId, hide, setAttributes, setText } from "./dom.js";

/** @param {Words} words */
export function createControls({ t }) {
  const paused = /** @type {HTMLDialogElement} */ (byId("paused"));

  /**
   * Not `disabled`, which would drop the focus.
   * @type {(id: string, shown: boolean, enabled?: boolean) => void}
   */
  function show(id, shown, enabled = shown) {
    const button = byId(id);
    hide(button, !shown);
    setAttributes(button, { "aria-disabled": `${!enabled}` });
    if (button.classList.contains("large")) button.classList.toggle("due", shown && enabled);
  }

  /** @param {Pick<Scene, "mode" | "oneTap"> & { phase?: string, step: number, begun: boolean }} state */
  function showAll({ mode, oneTap, phase, step, begun }) {
    const waiting = mode === "waiting";
    const starting = waiting && !begun;
    setAttributes(byId("play"), { "data-mode": mode });
    byId("controls").classList.toggle("one-tap", oneTap);
    setText(byId("begin"), t(begun ? "table.continue" : "table.start"));
    show("begin", waiting);
    const hasPlace = !oneTap || phase === "place";
    show(
      "reveal",
      !waiting && phase !== "restart" && !(oneTap && hasPlace),
      phase === "reveal" && !waiting,
    );
    show("restart", !waiting && phase === "restart");
    show("place", !waiting && hasPlace, phase === "place" && !waiting);
    show("undo", !starting, step > 0);
    show("pause", !starting, !waiting);
    for (const id of ["open-guide", "open-ways"]) hide(byId(id), !starting);
  }

  return {
    /** @param {Scene} scene */
    draw({ game, position, mode, oneTap, offer }) {
      showAll({ ...position, mode, oneTap, begun: game.counter > 0 });
      hide(byId("bring-back"), !offer);
      if (mode !== "paused") paused.close();
      else if (!paused.open) paused.showModal();
    },

    /** With no deal to show, Start tries again. */
    offerRetry: () => showAll({ mode: "waiting", oneTap: false, step: 0, begun: false }),
  };
}
