// Share and Copy, for a deal's link or a result. Share uses the device's share sheet, and copies if
// there is none. If there is no clipboard either, the text is shown selected in a dialog.

import { byId, setText } from "../common/dom.js";
import { RANKS } from "../common/ranks.js";

// The emoji for each complete group in a shared result: its hour's clock, or a crown for the kings.
const MARKS = [..."🕐🕑🕒🕓🕔🕕🕖🕗🕘🕙🕚🕛👑"];

/** @param {Scene} scene */
const linkTo = ({ game: { deal, rule } }) =>
  `${location.origin}${location.pathname}?${new URLSearchParams({ deal, rule })}`;

/** @type {(scene: Scene, words: Words) => string} */
function resultText(scene, { t, deal }) {
  const { game, position } = scene;
  const { sorted, restarts, piles } = position;
  const figures = [t("table.progress", { sorted })];
  if (game.rule !== "classic") figures.push(t("records.ended_restarts", { count: restarts }));
  return [
    t("share.title", { deal: deal(game.deal) }),
    t("share.figures", { rule: t(`rule.${game.rule}`), figures: figures.join(t("table.comma")) }),
    RANKS.map((rank, index) => (piles[rank].sorted.length === 4 ? MARKS[index] : "⚪")).join(""),
    linkTo(scene),
  ].join("\n");
}

/**
 * Runs an operation, and resolves to "done" or to the name of the error that it threw.
 * @type {(attempt: () => Promise<void>) => Promise<string>}
 */
async function outcomeOf(attempt) {
  try {
    await attempt();
    return "done";
  } catch (error) {
    return /** @type {Error} */ (error).name;
  }
}

/** @param {Needs<"session" | "dialogs" | "focus" | "words">} parts */
export function createShare({ session, dialogs, focus, words }) {
  /**
   * @param {string} text
   * @param {string} what Either "deal" or "result".
   * @param {Scene} scene What was on the screen when the player asked.
   */
  async function copy(text, what, scene) {
    if ((await outcomeOf(() => navigator.clipboard.writeText(text))) === "done")
      return session.notices.emit(`copied_${what}`);
    // The clipboard may refuse late. Do not open the fallback dialog if the player has moved on.
    if (session.scene()?.game.change !== scene.game.change || focus.isInDialog()) return;
    const box = /** @type {HTMLTextAreaElement} */ (byId("share-text"));
    box.value = text;
    setText(byId("share-label"), words.t(`share.${what}`));
    await dialogs.open("share");
    box.select();
  }

  /** @param {HTMLElement} button */
  return async (button) => {
    const { shares, copies } = button.dataset;
    const what = shares ?? copies;
    const scene = session.scene();
    if (!what || !scene) return;
    const text = what === "result" ? resultText(scene, words) : linkTo(scene);
    dialogs.close();
    if (copies) return copy(text, what, scene);
    // A result's link is in its text, because some apps drop the text beside a link.
    const data = what === "result" ? { text } : { url: text, title: words.deal(scene.game.deal) };
    // AbortError means that the player cancelled, and InvalidStateError that a share sheet is
    // already open. Any other failure falls back to copying.
    const shared = await outcomeOf(() => navigator.share(data));
    if (!["done", "AbortError", "InvalidStateError"].includes(shared)) copy(text, what, scene);
  };
}
