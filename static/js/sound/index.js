// The entry point of the sound bundle. It chooses the sound for each change of the table, and plays
// it.

import { SOUNDS } from "./sounds.js";

export { SOUNDS };

/** @type {AudioContext | undefined} */
let audio;
/**
 * Every sound passes through this node. It is null while nothing is playing.
 * @type {GainNode | null}
 */
let output = null;
let quietAt = 0;
let timer = 0;

// Safari allows audio to start only at `touchend`, which comes just after the move is made.
addEventListener("touchend", () => output && audio?.resume());

export function silence() {
  clearTimeout(timer);
  output?.disconnect();
  output = null;
  quietAt = 0;
  // A running context keeps the audio hardware awake, which costs a phone battery.
  audio?.suspend();
}

/**
 * @param {string} name A key of `SOUNDS`. Any other name is ignored.
 * @param {number} delay The wait before the sound, in seconds.
 */
export function play(name, delay = 0) {
  const sound = SOUNDS[name];
  if (!sound || !window.AudioContext) return;
  audio ??= new AudioContext();
  audio.resume();
  output ??= new GainNode(audio);
  output.connect(audio.destination);
  const end = sound(output, audio.currentTime + delay);
  // The extra second allows for hardware that is slow to wake.
  quietAt = Math.max(quietAt, performance.now() + 1000 * (end - audio.currentTime + 1));
  clearTimeout(timer);
  timer = setTimeout(silence, quietAt - performance.now());
}

/**
 * Returns the name of the bell that follows a placement, or "" for none.
 * @param {Scene} scene
 */
function bellAfterPlacing({ before, position, over, onlyKingsLeft }) {
  if (over) return position.phase;
  if (before.destination === "K" && !onlyKingsLeft) return "king";
  return position.groups > before.groups ? "group" : "";
}

/** @param {Scene} scene */
export function accompany(scene) {
  const { cause, before, position, over, holdsLastKing } = scene;
  // The winning chimes are long, so stop them when the completed deal leaves the screen.
  if (before.phase === "complete" && !over) silence();
  play(cause);
  if (cause === "place") {
    play(bellAfterPlacing(scene), 0.08);
    // With One tap a card, the same press reveals the next card.
    if (position.held) play("reveal", 0.12);
  }
  if (holdsLastKing && (cause === "reveal" || cause === "place")) play("last_king", 0.15);
}
