import { rememberLanguage } from "../platform/offline.js";

// The next page sends the choice anyway, so do not keep the player waiting.
const TIMEOUT_MS = 1000;

/** @param {Needs<"clock" | "settings" | "rounds" | "words" | "dialogs">} parts */
export function createLanguage({ clock, settings, rounds, words, dialogs }) {
  return {
    /** Goes to the page of the chosen language, if this is not it. */
    async follow() {
      const { language } = settings.now();
      if (!language || language === words.language) return;
      const saving = Promise.all([rounds.now(), rememberLanguage(language)]);
      await Promise.race([saving, clock.sleep(TIMEOUT_MS)]);
      await dialogs.close();
      location.replace(`/${language}/${location.search}`);
    },
  };
}
