// Synthesizes the game's sounds. Cards are bursts of filtered noise, and a bell is a set of sine
// waves.

/**
 * Schedules a sound on a node, and returns when it will end. Times are in the audio context's
 * seconds.
 * @typedef {(output: AudioNode, at: number) => number} Sound
 */

// The partials of a tuned bell: each one's ratio to the note, loudness, and share of the ringing
// time. The minor third, 1.2, is what makes it a bell. The two near 1 beat slowly against each other.
const PARTIALS = [
  [0.5, 0.35, 1],
  [1, 0.8, 0.8],
  [1.004, 0.35, 0.8],
  [1.2, 0.3, 0.5],
  [1.5, 0.14, 0.35],
  [2, 0.55, 0.45],
  [3, 0.22, 0.22],
  [4.1, 0.12, 0.12],
  [5.4, 0.06, 0.07],
];
const [B3, E4, F_SHARP_4, G_SHARP_4, E5] = [247, 330, 370, 415, 659];
const WESTMINSTER = [
  [E4, G_SHARP_4, F_SHARP_4, B3],
  [E4, F_SHARP_4, G_SHARP_4, E4],
  [G_SHARP_4, E4, F_SHARP_4, B3],
  [B3, F_SHARP_4, G_SHARP_4, E4],
];
const CHIME_SECONDS = 0.28;

/** @type {AudioBuffer | undefined} */
let noise;

/**
 * Returns a random number within 12% of a value, so that no two cards sound quite alike.
 * @param {number} value
 */
const about = (value) => value * (0.88 + 0.24 * Math.random());

/**
 * Plays a source with a quick rise and a long fall.
 * @param {AudioNode} source
 * @param {AudioNode} output
 * @param {{ at: number, rise: number, end: number, volume: number }} shape
 */
function fade(source, output, { at, rise, end, volume }) {
  const envelope = new GainNode(output.context, { gain: 0 });
  envelope.gain.setValueAtTime(0, at);
  envelope.gain.linearRampToValueAtTime(volume, at + rise);
  envelope.gain.exponentialRampToValueAtTime(volume / 1000, end);
  source.connect(envelope).connect(output);
}

/**
 * Plays the sound of card on card: noise in a band that slides from one frequency to another.
 * @param {AudioNode} output
 * @param {number} at
 * @param {{ from: number, to?: number, rise?: number, seconds: number, volume: number }} shape
 */
function rustle(output, at, { from, to = from, rise = 0.001, seconds, volume }) {
  const { context } = output;
  if (!noise) {
    noise = context.createBuffer(1, context.sampleRate, context.sampleRate);
    noise.copyToChannel(
      noise.getChannelData(0).map(() => 2 * Math.random() - 1),
      0,
    );
  }
  const end = at + about(seconds);
  const source = new AudioBufferSourceNode(context, { buffer: noise, loop: true });
  const band = new BiquadFilterNode(context, { type: "bandpass", Q: 1.1 });
  band.frequency.setValueAtTime(about(from), at);
  band.frequency.exponentialRampToValueAtTime(about(to), end);
  fade(source.connect(band), output, { at, rise, end, volume: about(volume) });
  source.start(at, Math.random());
  source.stop(end);
  return end;
}

/**
 * @param {AudioNode} output
 * @param {number} at
 * @param {{ note: number, seconds: number, volume: number }} shape
 */
function bell(output, at, { note, seconds, volume }) {
  // A short burst of noise is the hammer's strike.
  rustle(output, at, { from: 6 * note, seconds: 0.03, volume: 2 * volume });
  for (const [ratio, loudness, share] of PARTIALS) {
    const partial = new OscillatorNode(output.context, { frequency: ratio * note });
    const end = at + share * seconds;
    fade(partial, output, { at, rise: 0.003, end, volume: loudness * volume });
    partial.start(at);
    partial.stop(end);
  }
  return at + seconds;
}

/**
 * A card slides off its pile, and its corner snaps free.
 * @type {Sound}
 */
function flick(output, at) {
  rustle(output, at + about(0.045), { from: 3400, seconds: 0.04, volume: 0.45 });
  return rustle(output, at, { from: 1600, to: 4200, rise: 0.035, seconds: 0.12, volume: 0.16 });
}

/**
 * A card lands flat, with the dull knock of the table under the felt.
 * @type {Sound}
 */
function slap(output, at) {
  rustle(output, at, { from: 1500, to: 700, rise: 0.002, seconds: 0.07, volume: 0.5 });
  return rustle(output, at, { from: 260, to: 140, rise: 0.004, seconds: 0.14, volume: 1.6 });
}

/**
 * A card slides back to where it was.
 * @type {Sound}
 */
function slide(output, at) {
  return rustle(output, at, { from: 2600, to: 900, rise: 0.04, seconds: 0.22, volume: 0.22 });
}

/**
 * The cards fall faster and faster, and the deck is squared.
 * @type {Sound}
 */
function riffle(output, at) {
  let time = at;
  for (let card = 0; card < 26; card++) {
    rustle(output, time, { from: 2000 + 50 * card, seconds: 0.035, volume: 0.28 });
    time += about(0.027 - 0.0006 * card);
  }
  return slap(output, time + 0.06);
}

/** @type {Sound} */
function chimes(output, at) {
  const ends = WESTMINSTER.flatMap((notes, phrase) =>
    notes.map((note, index) => {
      // The last note of each phrase is held for two beats.
      const beat = 5 * phrase + index;
      return bell(output, at + beat * CHIME_SECONDS, { note: 2 * note, seconds: 3, volume: 0.09 });
    }),
  );
  return Math.max(...ends);
}

/** @type {Sound} */
function twoFallingBells(output, at) {
  bell(output, at, { note: G_SHARP_4, seconds: 1.6, volume: 0.06 });
  return bell(output, at + 0.3, { note: E4, seconds: 2.2, volume: 0.06 });
}

/** @type {Record<string, Sound | undefined>} */
export const SOUNDS = {
  deal: riffle,
  reveal: flick,
  place: slap,
  restart: slide,
  undo: slide,
  put_back: slide,
  group: (output, at) => bell(output, at, { note: E5, seconds: 1.8, volume: 0.08 }),
  king: (output, at) => bell(output, at, { note: B3, seconds: 1.2, volume: 0.05 }),
  last_king: (output, at) => bell(output, at, { note: E4 / 2, seconds: 2.4, volume: 0.09 }),
  stopped: twoFallingBells,
  complete: chimes,
};
