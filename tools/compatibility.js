// Fails if the built page uses anything that one of the oldest supported browsers lacks.
//
// esbuild sees to syntax. This looks each name up in MDN's data: globals, members that no such
// browser has on any object, and CSS properties, selectors, functions, at-rules and values.

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { OLDEST } from "./browsers.js";

const { api, css, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

// The page works without each of these.
const OPTIONAL = new Set([
  ...["share", "addRoutes", "keepalive"],
  ...["text-wrap", "text-size-adjust", "-webkit-text-size-adjust", "-webkit-tap-highlight-color"],
  ...[
    "overscroll-behavior",
    "forced-color-adjust",
    "word-break:auto-phrase",
    "resize",
    "cursor",
    "(forced-colors:",
  ],
]);

const isAtMost = (version, oldest) =>
  typeof version === "string" &&
  version.replace("≤", "").localeCompare(oldest, "en", { numeric: true }) <= 0;

/** esbuild adds the prefixes that CSS needs. */
const isLacking = (feature, prefixWillDo = false) =>
  Object.entries(OLDEST).some(
    ([browser, oldest]) =>
      ![feature.__compat.support[browser === "ios" ? "safari_ios" : browser]]
        .flat()
        .some(
          (it) => isAtMost(it.version_added, oldest) && !it.flags && (prefixWillDo || !it.prefix),
        ),
  );

const children = (feature) => Object.entries(feature).filter(([, child]) => child.__compat);

/** Each name that a script may not use: `Owner`, `Owner.member`, or `.member` of anything. */
function lackedByScripts() {
  const [lacked, had] = [new Set(), new Set()];
  for (const [owner, feature] of [api, javascript.builtins, javascript.builtins.Intl].flatMap(
    children,
  )) {
    if (isLacking(feature)) {
      lacked.add(owner);
      continue;
    }
    for (const [name, member] of children(feature)) {
      const plain = name.replace("_static", "");
      if (!isLacking(member)) had.add(`.${plain}`);
      else for (const form of [`.${plain}`, `${owner}.${plain}`]) lacked.add(form);
    }
  }
  return new Set([...lacked].filter((name) => !had.has(name)));
}

export function faultsInScript(source) {
  const lacked = lackedByScripts();
  // A member that the script itself defines is not the browser's.
  const own = new Set(
    Array.from(source.matchAll(/[{,](?:async )?(\w+)[:(]/g), ([, name]) => `.${name}`),
  );
  const used = [
    /\b[A-Z]\w+\.\w+/g,
    /\.\w+(?=(?:\?\.)?\()|\.inert\b/g,
    /(?<=new )\w{3,}|(?<![.\w])\w{3,}(?=\()/g,
  ];
  return used
    .flatMap((pattern) => source.match(pattern) ?? [])
    .filter((name) => lacked.has(name) && !own.has(name) && !OPTIONAL.has(name.split(".").at(-1)));
}

export function faultsInStyles(source) {
  const declared = [...source.matchAll(/[{;]([a-z-]+):([a-z-]*)/g)].filter(
    ([, name]) => !OPTIONAL.has(name),
  );
  const named = (pattern, ...places) =>
    Array.from(source.matchAll(pattern), ([all, name]) => [
      all,
      places.map((it) => it[name]).find(Boolean),
    ]);
  return [
    ...declared.map(([, name]) => [name, css.properties[name]]),
    ...declared.map(([, name, value]) => [`${name}:${value}`, css.properties[name]?.[value]]),
    ...named(/:([a-z-]+)(?=[^{};]*\{)/g, css.selectors),
    ...named(/([a-z-]+)\((?![^{};]*\{)/g, css.types, css.types.color),
    ...named(/@([a-z-]+)/g, css["at-rules"]),
    ...named(/\(([a-z-]+):/g, css["at-rules"].media),
  ]
    .filter(([name, feature]) => feature && isLacking(feature, true) && !OPTIONAL.has(name))
    .map(([name]) => name);
}

if (process.argv[1].endsWith("compatibility.js")) {
  for (const file of readdirSync("static/dist")) {
    const source = readFileSync(`static/dist/${file}`, "utf8");
    for (const name of new Set(
      file.endsWith(".css") ? faultsInStyles(source) : faultsInScript(source),
    )) {
      console.error(`${file}: one of the browsers in tools/browsers.js lacks ${name}`);
      process.exitCode = 1;
    }
  }
}
