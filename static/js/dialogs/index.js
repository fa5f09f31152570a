// The entry point of the dialogs bundle, which loads after the table because the first move does
// not need it. Each `create…Dialog` returns a function that fills its dialog when the dialog opens.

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
  const { time, tabStore, changes, games, settings, records, server, sync } = parts;
  const { session, dealer, follower, words, sound, voice, focus, dialogs } = parts;
  const language = createLanguage({ time, tabStore, settings, sync, words, dialogs });
  const history = createHistory({ server, dealer, dialogs, words });
  showRecentResults({ games, session, words });
  const fill = {
    calendar: createCalendarDialog({
      games,
      settings,
      server,
      sync,
      session,
      dealer,
      dialogs,
      words,
    }),
    code: createCodeDialog({ time, server, sync, follower, words }),
    data: createDataDialog({
      tabStore,
      settings,
      server,
      sync,
      session,
      follower,
      words,
      language,
    }),
    details: createDetailsDialog({ session, words }),
    link: createLinkDialog({
      changes,
      server,
      sync,
      session,
      follower,
      dialogs,
      words,
      language,
    }),
    open: createChooseDealDialog({ time, dealer, dialogs, focus, sync, words }),
    records: createRecordsDialog({ settings, records, sync, session, words, history }),
    settings: createSettingsDialog({
      settings,
      sync,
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
