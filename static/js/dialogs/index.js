// Everything that a first move does not need. Most modules fill one dialog as it opens.

/** @import { Core } from "../game/core.js" */

import { createCalendarDialog } from "./calendar.js";
import { createDataDialog } from "./data.js";
import { createDetailsDialog } from "./details.js";
import { createHistory } from "./history.js";
import { createLanguage } from "./language.js";
import { createCodeDialog, createLinkDialog } from "./links.js";
import { createChooseDealDialog } from "./open.js";
import { showRecentResults } from "./recent.js";
import { createRecordsDialog } from "./records.js";
import { createSettingsDialog } from "./settings.js";
import { createShare } from "./share.js";

/**
 * @param {Core & Needs<"words" | "sound" | "voice" | "focus" | "dialogs">} parts
 * @returns {import("../view/dialogs.js").Contents}
 */
export function createDialogContents(parts) {
  const { clock, tabStore, changes, games, settings, records, server, rounds } = parts;
  const { session, dealer, follower, words, sound, voice, focus, dialogs } = parts;
  const language = createLanguage({ clock, settings, rounds, words, dialogs });
  const history = createHistory({ server, dealer, dialogs, words });
  showRecentResults({ games, session, words });
  const fill = {
    calendar: createCalendarDialog({
      games,
      settings,
      server,
      rounds,
      session,
      dealer,
      dialogs,
      words,
    }),
    code: createCodeDialog({ clock, server, rounds, follower, words }),
    data: createDataDialog({
      tabStore,
      settings,
      server,
      rounds,
      session,
      follower,
      words,
      language,
    }),
    details: createDetailsDialog({ session, words }),
    link: createLinkDialog({
      changes,
      server,
      rounds,
      session,
      follower,
      dialogs,
      words,
      language,
    }),
    open: createChooseDealDialog({ clock, dealer, dialogs, focus, rounds, words }),
    records: createRecordsDialog({ settings, records, rounds, session, words, history }),
    settings: createSettingsDialog({
      settings,
      rounds,
      session,
      dealer,
      sound,
      voice,
      words,
      language,
    }),
  };
  return { fill, share: createShare({ session, dialogs, focus, words }) };
}
