// The start screen's buttons, the large buttons and those beside them.

import { byId, hide, setAttributes, setText } from "../../common/dom.js";
import { dayOfDeal } from "../../game/days.js";

/**
 * Returns what Space would do now, as a key in the `space` section of the texts.
 * @param {Scene} scene
 */
function spaceDoes({ game, position, mode, over, replayFirst }) {
  if (over) return replayFirst ? "replay" : null;
  if (mode !== "playing") return game.playedAt > 0 ? "continue" : "start";
  return position.phase === "restart" ? "restart" : "play";
}

/** @param {Needs<"words" | "settings">} parts */
export function createControls({ words, settings }) {
  const paused = /** @type {HTMLDialogElement} */ (byId("paused"));

  /**
   * Enables or disables a button with `aria-disabled`, because `disabled` would drop the focus.
   * @param {string} id
   * @param {boolean} isEnabled
   */
  function enable(id, isEnabled) {
    setAttributes(byId(id), { "aria-disabled": `${!isEnabled}` });
  }

  /**
   * @param {Scene["mode"]} mode
   * @param {boolean} isOver Whether the deal has ended. The result then replaces both rows of
   *   buttons.
   */
  function showMode(mode, isOver) {
    setAttributes(byId("play"), { "data-mode": mode });
    hide(byId("start"), mode !== "waiting" || isOver);
    byId("controls").classList.toggle("away", mode === "waiting" || isOver);
    if (mode !== "paused") paused.close();
    else if (!paused.open) paused.showModal();
  }

  /** @param {Scene} scene */
  function showStart({ game, offersToday }) {
    setText(byId("begin-name"), words.t(game.playedAt > 0 ? "table.continue" : "table.start"));
    setText(byId("begin-day"), dayOfDeal(game.deal, Date.now()) ? words.deal(game.deal) : "");
    hide(byId("today"), !offersToday);
    setAttributes(byId("one-tap"), { "aria-pressed": `${settings.now().one_tap}` });
    setAttributes(byId("large-print"), { "aria-pressed": `${settings.now().large_print}` });
  }

  /**
   * Shows the large buttons. Restart replaces Reveal when a restart is the next step. With One tap
   * a card, only the button for the next step is shown.
   * @param {Scene} scene
   */
  function showLargeButtons({ position: { phase }, oneTap }) {
    const hasSpot = { reveal: !oneTap && phase !== "restart", restart: false, place: !oneTap };
    byId("controls").classList.toggle("one-tap", oneTap);
    for (const [id, isAlwaysThere] of Object.entries(hasSpot)) {
      const isDue = phase === id;
      hide(byId(id), !isDue && !isAlwaysThere);
      enable(id, isDue);
      byId(id).classList.toggle("due", isDue);
    }
  }

  /**
   * The hint under the buttons names only the keys that work now.
   * @param {Scene} scene
   */
  function showKeys(scene) {
    const action = spaceDoes(scene);
    hide(byId("key-space"), !action);
    if (action) setText(byId("space-does"), words.t(`space.${action}`));
    hide(byId("key-n"), !scene.over);
    hide(byId("key-z"), scene.game.step === 0);
    hide(byId("key-p"), scene.over || scene.mode === "waiting");
  }

  return {
    /** @param {Scene} scene */
    draw(scene) {
      const { game, mode, over, offer } = scene;
      if (mode === "waiting") showStart(scene);
      showLargeButtons(scene);
      showKeys(scene);
      enable("undo", game.step > 0);
      hide(byId("bring-back"), !offer || over);
      if (offer) setText(byId("bring-back"), words.offer(offer));
      showMode(mode, over);
    },

    /** Shows the start screen when no deal could be loaded, so that Start can try again. */
    offerRetry: () => showMode("waiting", false),
  };
}
