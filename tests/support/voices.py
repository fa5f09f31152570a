"""A fake of the browser's speech synthesis."""

# A headless browser has no voices. This script adds some when a test calls `install()`. It records
# each sentence in `spoken`, and each cancel as null.
DEVICE_VOICES = """
  window.spoken = [];
  window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
  let voices = [];
  let [isSpeaking, isCancelling, isUnlocked] = [false, false, false];
  Object.defineProperty(speechSynthesis, "speaking", { get: () => isSpeaking });
  Object.assign(speechSynthesis, {
    getVoices: () => voices,
    // As in WebKit, a cancel takes effect later, and also drops whatever was queued meanwhile.
    cancel() {
      spoken.push(null);
      isCancelling = true;
      setTimeout(() => (isSpeaking = isCancelling = false));
    },
    speak({ text, voice, onstart }) {
      // As in WebKit, nothing is said until one call has been made inside a press.
      isUnlocked ||= window.event?.isTrusted;
      if (!isUnlocked || !text) return;
      if (!isCancelling) spoken.push(`${voice.name}: ${text}`);
      isSpeaking = true;
      onstart();
    },
  });
  window.install = () => {
    voices = [
      { name: "far", lang: "en-US", localService: false },
      { name: "en", lang: "en-GB", localService: true },
      { name: "ja", lang: "ja_JP", localService: true },
    ];
    speechSynthesis.dispatchEvent(new Event("voiceschanged"));
  };
"""


def spoken(table, until=""):
    table.page.wait_for_function("(end) => !end || spoken.at(-1)?.includes(end)", arg=until)
    return table.page.evaluate("() => spoken.splice(0)")
