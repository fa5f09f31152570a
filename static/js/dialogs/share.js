// Sharing a deal or a result by the device's own sheet, and copying one. With no sheet Share copies,
// and with no clipboard the text is selected in a box.

import { RANKS } from "../game/cursor.js";
import { byId, setText, within } from "../view/dom.js";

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
    RANKS.map((rank) => (piles[rank].sorted.length === 4 ? "🟢" : "⚪")).join(""),
    linkTo(scene),
  ].join("\n");
}

/** @type {(attempt: () => Promise<void>) => Promise<string>} "done", or the error's name. */
async function outcomeOf(attempt) {
  try {
    await attempt();
    return "done";
  } catch (error) {
    return /** @type {Error} */ (error).name;
  }
}

/** @param {Parts} parts */
export function listenToShare({ session, dialogs, words }) {
  /** @type {(text: string, what: string) => Promise<void>} */
  async function copy(text, what) {
    if ((await outcomeOf(() => navigator.clipboard.writeText(text))) === "done")
      return session.news.emit(`copied_${what}`);
    const box = /** @type {HTMLTextAreaElement} */ (byId("share-text"));
    box.value = text;
    setText(byId("share-label"), words.t(`share.${what}`));
    await dialogs.open("share");
    box.select();
  }

  addEventListener("click", async (event) => {
    const { shares, copies } = within(event, "[data-shares], [data-copies]")?.dataset ?? {};
    const what = shares ?? copies;
    const scene = session.scene();
    if (!what || !scene) return;
    const link = what === "deal" ? linkTo(scene) : `${byId("class-address").textContent}`;
    const text = what === "result" ? resultText(scene, words) : link;
    dialogs.close();
    if (copies) return copy(text, what);
    // A result's link is in its text, because some apps drop the text beside a link.
    const data = what === "result" ? { text } : { url: text, title: words.deal(scene.game.deal) };
    // Cancelling is an answer too, and so is a sheet that is already open.
    const shared = await outcomeOf(() => navigator.share(data));
    if (!["done", "AbortError", "InvalidStateError"].includes(shared)) copy(text, what);
  });
}
