import { setAttributes, svg } from "./dom.js";

// The clear margin that a scanner needs, in squares.
const QUIET_ZONE = 4;

/**
 * Whether a URL points to this machine's loopback address, which another device cannot open.
 * @param {string} url
 */
export const isLoopback = (url) => /^(localhost$|127\.|\[::1\])/.test(new URL(url).hostname);

/**
 * Draws a QR code in an `<svg>`. Each row is a string with a "1" for each dark square.
 * @type {(picture: Element, rows: string[]) => void}
 */
export function drawQr(picture, rows) {
  const squares = rows.flatMap((row, y) =>
    [...row].map((square, x) => (square === "1" ? `M${x} ${y}h1v1h-1Z` : "")),
  );
  const size = rows.length + 2 * QUIET_ZONE;
  setAttributes(picture, { viewBox: `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}` });
  picture.replaceChildren(svg("path", { d: squares.join("") }));
}
