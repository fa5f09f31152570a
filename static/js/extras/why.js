// Why a Classic deal stopped: where each bottom card points, and the loops among them.

import { byId, html, setText } from "../dom.js";
import { scene } from "../play/session.js";
import { hourOf } from "../table/geometry.js";
import { cardName, pileName, t } from "../words.js";
import { light, line, pen, routeInWords } from "./routes.js";

const PLAIN = { colour: "#cfd8d2", dashes: "none" };

const dialog = byId("why");

dialog.addEventListener("opening", () => {
  if (!scene) return;
  const { bottom_cards, loops } = scene.game.timeline;
  const bottoms = Object.entries(bottom_cards).sort(([a], [b]) => hourOf(a) - hourOf(b));

  byId("why-arrows").replaceChildren(
    ...bottoms.map(([hour, [to]]) => {
      const loop = loops.findIndex((hours) => hours.includes(hour));
      return line(hour, to, loop < 0 ? PLAIN : pen(loop), { bold: loop >= 0, arrow: true });
    }),
  );
  light(dialog, loops.flat());
  setText(byId("why-summary"), t("story.loops", { count: loops.length }));
  byId("why-loops").replaceChildren(
    ...loops.map((hours, index) =>
      routeInWords(t("story.loop", { number: index + 1 }), [...hours, hours[0]], pen(index)),
    ),
  );
  byId("why-bottoms").replaceChildren(
    ...bottoms.map(([hour, card]) =>
      html(
        "li",
        t("story.bottom", { pile: pileName(hour), card: cardName(card), to: pileName(card[0]) }),
      ),
    ),
  );
});
