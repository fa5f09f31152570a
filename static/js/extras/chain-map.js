// The route that a finished deal took, with a slider to walk it. It only reads the game.

import { byId, setAttributes, setText } from "../dom.js";
import { scene } from "../play/session.js";
import { cardName, pileName, t } from "../words.js";
import { light, line, pen, routeInWords } from "./routes.js";

const dialog = byId("chain-map");
const slider = /** @type {HTMLInputElement} */ (byId("chain-slider"));

/** @type {{ chain: number, card: string, from: string, to: string }[]} */
let moves = [];

dialog.addEventListener("opening", () => {
  if (!scene) return;
  const chains = scene.game.timeline.chains
    .slice(0, scene.position.restarts + 1)
    .map(({ start, cards }) => ({ cards, piles: [start, ...cards.map((card) => card[0])] }));
  moves = chains.flatMap(({ cards, piles }, chain) =>
    cards.map((card, at) => ({ chain, card, from: piles[at], to: piles[at + 1] })),
  );
  byId("chain-list").replaceChildren(
    ...chains.map(({ cards, piles }, index) =>
      routeInWords(t("story.chain", { number: index + 1, count: cards.length }), piles, pen(index)),
    ),
  );
  slider.max = `${moves.length}`;
  slider.value = slider.max;
  walk();
});

slider.addEventListener("input", walk);

function walk() {
  const walked = moves.slice(0, slider.valueAsNumber);
  const last = walked.at(-1);
  byId("chain-lines").replaceChildren(
    ...walked.map((move) => line(move.from, move.to, pen(move.chain), { bold: move === last })),
  );
  light(dialog, [last?.to ?? moves[0].from]);
  const words = last
    ? t("story.move", {
        number: walked.length,
        total: moves.length,
        card: cardName(last.card),
        from: pileName(last.from),
        to: pileName(last.to),
      })
    : t("story.at_start");
  setText(byId("chain-move"), words);
  setAttributes(slider, { "aria-valuetext": words });
}
