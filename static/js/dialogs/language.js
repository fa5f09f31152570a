/** @import { Parts } from "../main.js" */

import { rememberLanguage } from "../platform/offline.js";

// The next page sends the choice anyway, so do not keep the player waiting.
const PATIENCE_MS = 1000;

/**
 * Goes to the page of the chosen language, if this is not it.
 * @param {Parts} parts
 */
export async function followLanguage({ settings, rounds, dialogs, clock, words }) {
  const { language } = settings.now();
  if (!language || language === words.language) return;
  const patience = new Promise((giveUp) => clock.after(PATIENCE_MS, giveUp));
  await Promise.race([Promise.all([rounds.now(), rememberLanguage(language)]), patience]);
  await dialogs.close();
  location.replace(`/${language}/`);
}
