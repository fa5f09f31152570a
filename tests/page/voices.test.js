import assert from "node:assert/strict";
import { test } from "node:test";
import { chooseVoice } from "../../static/js/common/voices.js";

const voice = (name, lang, more) => ({ name, lang, voiceURI: name, localService: true, ...more });
const chosen = (voices, language, ...readers) => chooseVoice(voices, language, readers)?.name;

const APPLE = [
  voice("Kyoko", "ja-JP", { default: true }),
  voice("Albert", "en-US"),
  voice("Eddy (English (US))", "en-US"),
  voice("ささやき声", "en-US", { voiceURI: "com.apple.speech.synthesis.voice.Whisper" }),
  voice("Daniel", "en-GB"),
  voice("Samantha", "en-US"),
];

test("an Apple device reads with an ordinary voice, or not at all", () => {
  assert.equal(chosen(APPLE, "en", "ja-JP", "en"), "Samantha");
  assert.equal(chosen(APPLE, "en", "ja-JP"), "Daniel");
  assert.equal(chosen(APPLE.slice(0, 4), "en", "en-US"), undefined);
});

test("the user's accent is recognised in Android's locale format, and outranks the default voice", () => {
  const voices = [voice("Indian", "en_IN", { default: true }), voice("Australian", "en_AU")];
  assert.equal(chosen(voices, "en", "en-AU"), "Australian");
  assert.equal(chosen(voices.reverse(), "en", "fr"), "Indian");
});

test("a local voice is preferred to a network one", () => {
  const voices = [voice("far", "en-US", { localService: false }), voice("near", "en-GB")];
  assert.equal(chosen(voices, "en", "en-US"), "near");
});

test("an older Mac's ordinary voices are used, though their identifiers resemble its joke voices'", () => {
  const old = (name, lang, id) =>
    voice(name, lang, { voiceURI: `com.apple.speech.synthesis.voice.${id}` });
  const voices = [
    old("Bad News", "en-US", "BadNews"),
    old("オルガン", "en-US", "Organ"),
    old("Samantha", "en-US", "samantha"),
    old("Kyoko", "ja-JP", "kyoko.premium"),
  ];
  assert.deepEqual([chosen(voices, "en", "en-US"), chosen(voices, "ja")], ["Samantha", "Kyoko"]);
});

test("a language is recognised in Firefox for Android's three-letter format", () => {
  const voices = [voice("none", ""), voice("US", "eng-US-f000"), voice("UK", "eng-GBR-f000")];
  assert.deepEqual([chosen(voices, "en", "en-US"), chosen(voices, "en", "en-GB")], ["US", "UK"]);
  assert.equal(chosen([...voices, voice("JP", "jpn-JP-f000")], "ja"), "JP");
});
