// Soft synthesized tones. Off until the player turns them on.

/** @import { Scene } from "../types.js" */

import { settings } from "../save/settings.js";

// Each tune is its pitches in hertz.
/** @type {Record<string, number[] | undefined>} */
const TUNES = {
  deal: [392, 440, 523],
  reveal: [587],
  place: [392],
  restart: [392, 523],
  undo: [294],
  put_back: [294],
  group: [523, 659, 784],
  stopped: [440, 349],
  complete: [523, 659, 784, 1047, 784, 1047],
};
const BEAT_SECONDS = 0.1;
const RING_SECONDS = 0.35;

/** @type {AudioContext | undefined} */
let audio;

/** @param {Scene} scene */
export function sound({ cause, before, position, over }) {
  if (cause !== "place") playTune(cause);
  else playTune(over ? position.phase : position.groups > before.groups ? "group" : "place");
}

/** @param {string} name */
export function playTune(name) {
  const tune = TUNES[name];
  if (!tune || !settings().sound || !window.AudioContext) return;
  audio ??= new AudioContext();
  audio.resume();
  for (const [beat, frequency] of tune.entries()) {
    const start = audio.currentTime + beat * BEAT_SECONDS;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(0.09, start + 0.008);
    volume.gain.exponentialRampToValueAtTime(0.0001, start + RING_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + RING_SECONDS);
  }
}
