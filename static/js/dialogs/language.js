import { rememberLanguage } from "../platform/offline.js";

// The next page sends the choice anyway, so do not keep the player waiting.
const TIMEOUT_MS = 1000;

/** @param {Needs<"time" | "settings" | "sync" | "words" | "dialogs">} parts */
export function createLanguage({ time, settings, sync, words, dialogs }) {
  return {
    /** Goes to the page of the chosen language, if this is not it. */
    async follow() {
      const { language } = settings.now();
      if (!language || language === words.language) return;
      const saving = Promise.all([sync.now(), rememberLanguage(language)]);
      await Promise.race([saving, time.sleep(TIMEOUT_MS)]);
      await dialogs.close();
      location.replace(`/${language}/${location.search}`);
    },
  };
}
