// Everything that a first move does not need. Each module attaches itself to its part of the page.

import "./chain-map.js";
import "./choose-deal.js";
import "./data.js";
import "./offline.js";
import "./records.js";
import "./settings.js";
import "./share.js";
import "./why.js";
