// Soft synthesized tones. Off until the player turns them on.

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
  king: [220],
  last_king: [220, 208, 165],
  stopped: [440, 349],
  // The Westminster Quarters.
  complete: [
    659, 831, 740, 494, 0, 659, 740, 831, 659, 0, 831, 659, 740, 494, 0, 494, 740, 831, 659,
  ],
};
const BEAT_SECONDS = { usual: 0.1, complete: 0.28 };

/** @param {Needs<"settings">} parts */
export function createSound({ settings }) {
  /** @type {AudioContext | undefined} */
  let audio;
  /**
   * Sounding, or due to.
   * @type {Set<OscillatorNode>}
   */
  const tones = new Set();
  // Safari lets sound begin at the end of a touch, which comes just after the move.
  addEventListener("touchend", () => tones.size && audio?.resume());

  /** @param {OscillatorNode} tone */
  function finish(tone) {
    tone.disconnect();
    tones.delete(tone);
    // A running context keeps the audio hardware awake, which costs a phone battery.
    if (tones.size === 0) audio?.suspend();
  }

  /** @param {string} name */
  function play(name) {
    const tune = TUNES[name];
    if (!tune || !settings.now().sound || !window.AudioContext) return;
    audio ??= new AudioContext();
    audio.resume();
    const beat = BEAT_SECONDS[name === "complete" ? name : "usual"];
    for (const [index, frequency] of tune.entries()) {
      const start = audio.currentTime + index * beat;
      const tone = new OscillatorNode(audio, { frequency });
      const volume = new GainNode(audio, { gain: 0 });
      volume.gain.setValueAtTime(0, start);
      volume.gain.linearRampToValueAtTime(0.09, start + 0.008);
      volume.gain.exponentialRampToValueAtTime(0.0001, start + 3.5 * beat);
      tone.connect(volume).connect(audio.destination);
      tone.onended = () => finish(tone);
      tones.add(tone);
      tone.start(start);
      tone.stop(start + 3.5 * beat);
    }
  }

  function silence() {
    for (const tone of tones) {
      tone.stop();
      finish(tone);
    }
  }
  settings.changed.on(() => settings.now().sound || silence());

  return {
    play,

    /** @param {Scene} scene */
    accompany({ cause, before, position, over, holdsLastKing, onlyKingsLeft }) {
      // The win's tune is long, and has no place over another position.
      if (before.phase === "complete" && !over) silence();
      if (holdsLastKing && (cause === "reveal" || cause === "place")) play("last_king");
      else if (cause !== "place") play(cause);
      else if (over) play(position.phase);
      else if (onlyKingsLeft) play("group");
      else if (before.destination === "K") play("king");
      else play(position.groups > before.groups ? "group" : "place");
    },
  };
}
