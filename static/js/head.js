// The server inlines this script in each page's head, so that it runs before the first paint and
// before the other scripts load. It applies the saved appearance, and starts a first visit's
// requests early.

import { applyAppearance } from "./platform/appearance.js";
import { peek } from "./platform/store.js";
import { urlSettingsIn } from "./platform/url-settings.js";

const local = () => localStorage;
// Fall back to storage format 2, because old saves are not upgraded until the main script runs.
const settings = peek(local, "settings") ?? peek(local, "settings", 2);
applyAppearance({ ...settings?.values, ...urlSettingsIn(location.search) });

// On the game's page, a browser with nothing saved needs these replies before it can play. Preload
// them while the scripts download.
if (document.currentScript?.hasAttribute("data-plays") && !settings && !peek(local, "receipt")) {
  for (const path of location.search ? ["player"] : ["player", "spare-deals?count=1"]) {
    const hint = { rel: "preload", as: "fetch", crossOrigin: "anonymous", href: `/api/v1/${path}` };
    document.head.append(Object.assign(document.createElement("link"), hint));
  }
}
