// Everything that a first move does not need. Each module fills one dialog as it opens.

import { createCalendarDialog } from "./calendar.js";
import { createClassLinkDialog } from "./class-link.js";
import { createDataDialog } from "./data.js";
import { createDetailsDialog } from "./details.js";
import { createCodeDialog, createLinkDialog } from "./links.js";
import { createChooseDealDialog } from "./open.js";
import { createRecordsDialog } from "./records.js";
import { createSettingsDialog } from "./settings.js";
import { listenToShare } from "./share.js";

/** @param {Parts} parts */
export function createDialogContents(parts) {
  listenToShare(parts);
  return {
    calendar: createCalendarDialog(parts),
    "class-link": createClassLinkDialog(parts),
    code: createCodeDialog(parts),
    data: createDataDialog(parts),
    details: createDetailsDialog(parts),
    link: createLinkDialog(parts),
    open: createChooseDealDialog(parts),
    records: createRecordsDialog(parts),
    settings: createSettingsDialog(parts),
  };
}
