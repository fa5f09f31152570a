import { setAttributes, svg } from "./dom.js";

// The clear margin that a scanner needs, in squares.
const QUIET_ZONE = 4;

/**
 * Whether it means nothing to another device.
 * @param {string} url
 */
export const isLoopback = (url) => /^(localhost$|127\.|\[::1\])/.test(new URL(url).hostname);

/** @type {(picture: Element, rows: string[]) => void} */
export function drawQr(picture, rows) {
  const squares = rows.flatMap((row, y) =>
    [...row].map((square, x) => (square === "1" ? `M${x} ${y}h1v1h-1Z` : "")),
  );
  const size = rows.length + 2 * QUIET_ZONE;
  setAttributes(picture, { viewBox: `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}` });
  picture.replaceChildren(svg("path", { d: squares.join("") }));
}
