/** @import { Parts } from "../main.js" */

import { byId, setText } from "../view/dom.js";

/** @param {Parts} parts */
export function createMenu({ session, words }) {
  return () => {
    const deal = session.scene()?.game.deal;
    setText(byId("menu-deal"), deal ? words.deal(deal) : "");
  };
}
