// Sharing a deal or a result by the device's own sheet, and copying one. With no sheet Share
// copies, and with no clipboard the text is selected in a box.

import { byId, setText } from "../common/dom.js";
import { RANKS } from "../common/ranks.js";

// For each complete group: its hour's clock face, or the kings' crown.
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
 * "done", or the error's name.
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
   * @param {string} what A deal or a result.
   * @param {Scene} scene What was on the screen when the player asked.
   */
  async function copy(text, what, scene) {
    if ((await outcomeOf(() => navigator.clipboard.writeText(text))) === "done")
      return session.notices.emit(`copied_${what}`);
    // A refusal that comes late must not open a box over whatever the player has gone on to.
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
    // Cancelling is an answer too, and so is a sheet that is already open.
    const shared = await outcomeOf(() => navigator.share(data));
    if (!["done", "AbortError", "InvalidStateError"].includes(shared)) copy(text, what, scene);
  };
}
