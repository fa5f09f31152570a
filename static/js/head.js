// Written into each page's head, so that it runs before anything is painted or has arrived.

import { applyAppearance } from "./platform/appearance.js";
import { peek } from "./platform/store.js";
import { urlSettingsIn } from "./platform/url-settings.js";

const local = () => localStorage;
// An earlier version's save is upgraded only once the scripts have arrived.
const settings = peek(local, "settings") ?? peek(local, "settings", 2);
applyAppearance({ ...settings?.values, ...urlSettingsIn(location.search) });

// A browser with no save needs these before it can play, so they set off beside the scripts.
if (document.currentScript?.hasAttribute("data-plays") && !settings && !peek(local, "receipt")) {
  for (const path of location.search ? ["player"] : ["player", "spare-deals?count=1"]) {
    const hint = { rel: "preload", as: "fetch", crossOrigin: "anonymous", href: `/api/v1/${path}` };
    document.head.append(Object.assign(document.createElement("link"), hint));
  }
}
