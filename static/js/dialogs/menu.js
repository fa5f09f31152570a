/** @import { Parts } from "../main.js" */

import { dealOfDay } from "../game/days.js";
import { asFailure } from "../platform/api.js";
import { keyOf } from "../sync/games.js";
import { byId, setText } from "../view/dom.js";

/** @param {Parts} parts */
export function createMenu({ dealer, dialogs, games, server, session, settings, words }) {
  const today = () => ({ deal: dealOfDay(new Date()), rule: settings.now().rule });

  function showToday() {
    const game = games.read(keyOf(today()));
    const state = game?.ended ? "done" : game?.step ? "begun" : "new";
    setText(
      byId("today-state"),
      words.t(`calendar.today_${state}`, { sorted: game?.sorted ?? "" }),
    );
  }

  byId("menu-comes-out").addEventListener("click", () => {
    dialogs.close();
    dealer.dealThatComesOut();
  });

  return () => {
    const deal = session.scene()?.game.deal;
    setText(byId("menu-deal"), deal ? words.deal(deal) : "");
    showToday();
    if (!games.read(keyOf(today()))) server.lookUp(today()).then(showToday, asFailure);
  };
}
