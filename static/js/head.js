// Written into each page's head, so that it runs before anything is painted or has arrived.

import { applyAppearance } from "./platform/appearance.js";
import { openStore } from "./platform/store.js";

const store = openStore(() => localStorage);
applyAppearance(store.read("settings")?.values ?? {});

// A browser with no save needs these before it can play, so they set off beside the scripts.
if (document.currentScript?.hasAttribute("data-plays") && store.list("").length === 0) {
  for (const path of location.search ? ["player"] : ["player", "spare-deals?count=1"]) {
    const hint = { rel: "preload", as: "fetch", crossOrigin: "anonymous", href: `/api/v1/${path}` };
    document.head.append(Object.assign(document.createElement("link"), hint));
  }
}
