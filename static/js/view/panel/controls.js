// The large buttons, those beside them, and those that go with a message.

import { timesFor } from "../../game/times.js";
import { all, byId, hide, setAttributes, setText } from "../dom.js";

/** @param {Parts} parts */
export function createControls({ words: { t }, settings }) {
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

  /** @type {(mode: Scene["mode"], begun: boolean, step: number) => void} */
  function showMode(mode, begun, step) {
    const starting = mode === "waiting" && !begun;
    setAttributes(byId("play"), { "data-mode": mode });
    setText(byId("begin"), t(begun ? "table.continue" : "table.start"));
    show("begin", mode === "waiting");
    show("undo", !starting, step > 0);
    show("pause", !starting, mode !== "waiting");
    for (const id of ["open-guide", "open-ways"]) hide(byId(id), !starting);
    if (mode !== "paused") paused.close();
    else if (!paused.open) paused.showModal();
  }

  /** @param {Scene} scene With One tap there is one wide button: whichever is due. */
  function showActions({ mode, position: { phase }, oneTap, finding, reading }) {
    /** @type {(id: string, hasRoom: boolean) => void} */
    const showAction = (id, hasRoom) => {
      const shown = mode !== "waiting" && !reading && (phase === id || hasRoom);
      show(id, shown, phase === id && !finding && !reading);
    };
    byId("controls").classList.toggle("one-tap", oneTap);
    showAction("reveal", !oneTap && phase !== "restart");
    showAction("restart", false);
    showAction("place", !oneTap);
  }

  /** @param {Scene} scene */
  function showTimes({ mode, reading, timeline, position, misses }) {
    hide(byId("times"), !reading || mode === "waiting");
    if (!reading) return;
    const times = timesFor(timeline, position);
    for (const [index, button] of all("#times button").entries()) {
      const time = times[index];
      setText(button, time);
      setAttributes(button, { "data-value": time, "aria-disabled": `${!!misses?.includes(time)}` });
    }
  }

  /** @param {Scene} scene The buttons beside the message. */
  function showSuggestion({ mode, over, offer, finding }) {
    const isStart = mode === "waiting" && !over;
    hide(byId("bring-back"), !offer || over);
    hide(byId("own-settings"), !isStart || !settings.hasWays());
    hide(byId("large-print"), !isStart || settings.hasWays() || offer);
    hide(byId("show-me"), !finding || isStart);
    setAttributes(byId("large-print"), { "aria-pressed": `${settings.now().large_print}` });
  }

  return {
    /** @param {Scene} scene */
    draw(scene) {
      const { game, mode, offersToday } = scene;
      show("today", mode === "waiting" && offersToday);
      showActions(scene);
      showTimes(scene);
      showSuggestion(scene);
      showMode(mode, game.playedAt > 0, game.step);
    },

    /** With no deal to show, Start tries again. */
    offerRetry() {
      for (const id of ["reveal", "place"]) show(id, false);
      showMode("waiting", false, 0);
    },
  };
}
