// Everything that a first move does not need. Each module fills one dialog as it opens.

/** @import { Parts } from "../main.js" */

import { createCalendar } from "./calendar.js";
import { createData } from "./data.js";
import { createDetails } from "./details.js";
import { createMenu } from "./menu.js";
import { createOpen } from "./open.js";
import { createRecords } from "./records.js";
import { createSettings } from "./settings.js";
import { listenToShare } from "./share.js";

/** @param {Parts} parts */
export function createDialogs(parts) {
  listenToShare(parts);
  return {
    calendar: createCalendar(parts),
    data: createData(parts),
    details: createDetails(parts),
    menu: createMenu(parts),
    open: createOpen(parts),
    records: createRecords(parts),
    settings: createSettings(parts),
  };
}
