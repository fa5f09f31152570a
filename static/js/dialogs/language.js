import { rememberLanguage } from "../platform/offline.js";

// The longest wait for the choice of language to be saved. The next page sends it anyway.
const TIMEOUT_MS = 1000;

/**
 * The outcome of the link or import that changed the language. `imported` is the server's summary,
 * which is missing if the server did not answer.
 * @typedef {{ linked?: boolean, imported?: Api.Imported }} Outcome
 */

/** @param {Needs<"time" | "tabStore" | "settings" | "sync" | "words" | "dialogs">} parts */
export function createLanguage({ time, tabStore, settings, sync, words, dialogs }) {
  return {
    /**
     * Loads the page in the chosen language, if that differs from this page's language.
     * @param {Outcome} [outcome] If given, the new page opens Your data and reports it there.
     */
    async follow(outcome) {
      const { language } = settings.now();
      if (!language || language === words.language) return;
      if (outcome) tabStore.write("outcome", outcome);
      const saving = Promise.all([sync.now(), rememberLanguage(language)]);
      await Promise.race([saving, time.sleep(TIMEOUT_MS)]);
      await dialogs.close();
      location.replace(`/${language}/${location.search}`);
    },
  };
}
