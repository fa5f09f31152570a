// The Sound setting and its button. The sounds are a separate bundle, fetched once Sound is on.

import { byId, setAttributes } from "../../common/dom.js";
import { importBundle } from "../../platform/bundles.js";

/** @param {Needs<"settings">} parts */
export function createSound({ settings }) {
  const isOn = () => settings.now().sound;
  /** @type {typeof import("../../sound/index.js") | undefined} */
  let speaker;

  /** Fetches the sounds, unless they are already here. If that fails, the next call tries again. */
  async function load() {
    speaker ??= await importBundle("sound.js").catch(() => undefined);
  }

  function followSetting() {
    setAttributes(byId("sound"), { "aria-pressed": `${isOn()}` });
    if (isOn()) load();
    else speaker?.silence();
  }
  followSetting();
  settings.changed.on(followSetting);

  async function playSample() {
    if (isOn()) await load();
    // The player may have turned Sound off again during the wait.
    if (isOn()) speaker?.play("group");
  }
  byId("sound").addEventListener("click", () => {
    settings.choose({ sound: !isOn() });
    playSample();
  });

  return {
    playSample,

    /**
     * Plays a move's sound. A move that is made before the sounds have arrived is silent.
     * @param {Scene} scene
     */
    accompany(scene) {
      if (!isOn()) return;
      if (speaker) speaker.accompany(scene);
      else load();
    },
  };
}
