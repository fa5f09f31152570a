import { rememberLanguage } from "../platform/offline.js";

// The longest wait for the choice of language to be saved. The next page sends it anyway.
const TIMEOUT_MS = 1000;

/** @param {Needs<"time" | "settings" | "sync" | "words" | "dialogs">} parts */
export function createLanguage({ time, settings, sync, words, dialogs }) {
  return {
    /** Loads the page in the chosen language, if that differs from this page's language. */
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
