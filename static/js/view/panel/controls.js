// The large buttons, and those beside them.

/** @import { Scene } from "../../game/scene.js" */
/** @import { Words } from "../words.js" */

import { byId, hide, setAttributes, setText } from "../dom.js";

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

  /** @type {(begun: boolean, offersToday: boolean) => void} Before Start or Continue. */
  function showWaiting(begun, offersToday) {
    setText(byId("begin"), t(begun ? "table.continue" : "table.start"));
    show("begin", true);
    show("today", offersToday);
    for (const id of ["reveal", "restart", "place"]) show(id, false);
  }

  /** @param {Scene} scene */
  function showPlaying({ position: { phase }, oneTap, finding }) {
    setText(byId("place"), t(finding ? "table.show_me" : "table.place"));
    for (const id of ["begin", "today"]) show(id, false);
    // With One tap there is one wide button: whichever is due.
    show("reveal", phase === "reveal" || (!oneTap && phase !== "restart"), phase === "reveal");
    show("restart", phase === "restart");
    show("place", phase === "place" || !oneTap, phase === "place");
  }

  /** @type {(mode: Scene["mode"], begun: boolean, step: number) => void} */
  function showAsides(mode, begun, step) {
    const starting = mode === "waiting" && !begun;
    setAttributes(byId("play"), { "data-mode": mode });
    show("undo", !starting, step > 0);
    show("pause", !starting, mode !== "waiting");
    for (const id of ["open-guide", "open-ways"]) hide(byId(id), !starting);
  }

  return {
    /** @param {Scene} scene */
    draw(scene) {
      const { game, mode, oneTap, offer, offersToday } = scene;
      const begun = game.playedAt > 0;
      byId("controls").classList.toggle("one-tap", oneTap);
      if (mode === "waiting") showWaiting(begun, offersToday);
      else showPlaying(scene);
      showAsides(mode, begun, game.step);
      hide(byId("bring-back"), !offer || scene.over);
      if (mode !== "paused") paused.close();
      else if (!paused.open) paused.showModal();
    },

    /** With no deal to show, Start tries again. */
    offerRetry() {
      showWaiting(false, false);
      showAsides("waiting", false, 0);
    },
  };
}
