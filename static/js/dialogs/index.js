// Everything that a first move does not need. Each module fills one dialog as it opens.

/** @import { Parts } from "../main.js" */

import { createCalendar } from "./calendar.js";
import { createData } from "./data.js";
import { createDetails } from "./details.js";
import { createLinks } from "./links.js";
import { createMenu } from "./menu.js";
import { createOpen } from "./open.js";
import { createRecords } from "./records.js";
import { createSettings } from "./settings.js";
import { listenToShare } from "./share.js";

/** @param {Parts} parts */
export function createDialogs(parts) {
  listenToShare(parts);
  const links = createLinks(parts);
  const showData = createData(parts);
  return {
    calendar: createCalendar(parts),
    code: links.showCode,
    data: () => Promise.all([showData(), links.showCount()]),
    details: createDetails(parts),
    link: links.showForm,
    menu: createMenu(parts),
    open: createOpen(parts),
    records: createRecords(parts),
    settings: createSettings(parts),
  };
}
