// Everything that a first move does not need. Each module fills one dialog as it opens.

/** @import { Parts } from "../main.js" */

import { createCalendarDialog } from "./calendar.js";
import { createClassLinkDialog } from "./class-link.js";
import { createDataDialog } from "./data.js";
import { createDetailsDialog } from "./details.js";
import { createLinks } from "./links.js";
import { createChooseDealDialog } from "./open.js";
import { createRecordsDialog } from "./records.js";
import { createSettingsDialog } from "./settings.js";
import { listenToShare } from "./share.js";

/** @param {Parts} parts */
export function createDialogContents(parts) {
  listenToShare(parts);
  const links = createLinks(parts);
  const showData = createDataDialog(parts);
  return {
    calendar: createCalendarDialog(parts),
    "class-link": createClassLinkDialog(parts),
    code: links.showCode,
    data: () => Promise.all([showData(), links.showCount()]),
    details: createDetailsDialog(parts),
    link: links.showForm,
    open: createChooseDealDialog(parts),
    records: createRecordsDialog(parts),
    settings: createSettingsDialog(parts),
  };
}
