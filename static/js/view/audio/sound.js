// The Sound setting and its button. The sounds are a separate bundle, fetched once Sound is on.

import { byId, setAttributes } from "../../common/dom.js";
import { importBundle } from "../../platform/bundles.js";

/** @typedef {typeof import("../../sound/index.js")} Speaker */

/** @param {Needs<"settings">} parts */
export function createSound({ settings }) {
  const isOn = () => settings.now().sound;
  /** @type {Promise<Speaker | void> | null} */
  let loading = null;

  function load() {
    loading ??= importBundle("sound.js").catch(() => {
      loading = null;
    });
    return loading;
  }

  /** @param {(speaker: Speaker) => void} work */
  async function whenOn(work) {
    const speaker = isOn() && (await load());
    if (speaker && isOn()) work(speaker);
  }

  function followSetting() {
    setAttributes(byId("sound"), { "aria-pressed": `${isOn()}` });
    if (isOn()) load();
    else loading?.then((speaker) => speaker?.silence());
  }
  followSetting();
  settings.changed.on(followSetting);

  const playSample = () => whenOn((speaker) => speaker.play("group"));
  byId("sound").addEventListener("click", () => {
    settings.choose({ sound: !isOn() });
    playSample();
  });

  return {
    playSample,
    /** @param {Scene} scene */
    accompany: (scene) => whenOn((speaker) => speaker.accompany(scene)),
  };
}
