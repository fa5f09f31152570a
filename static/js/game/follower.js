// Following a linked browser: taking up the game that was played last, unless this one is in use.

/** @import { Current } from "../sync/server.js" */
/** @import { Core } from "./core.js" */

import { ignoreFailure } from "../platform/api.js";
import { keyOf } from "../sync/games.js";

/** @param {Core} core */
export function createFollower({ bookmarks, server, rounds, finder, dealer, session }) {
  /** Whether the player has made no move and no choice since coming to the page, or back to it. */
  let isIdle = true;
  session.shown.on(({ cause, mode, reason }) => {
    const isMove = mode === "playing" && cause !== "redraw" && cause !== "elsewhere";
    if (isMove || reason === "choice" || reason === "rule") isIdle = false;
  });

  /** @param {Current[]} current The server may have moved this game, or know of a later one. */
  async function follow(current) {
    for (const { game, changedElsewhere } of current) {
      if (changedElsewhere && isIdle) bookmarks.makeCurrent(game);
      else bookmarks.fillIfFree(game);
    }
    const last = current.find((each) => each.isLastPlayed && each.changedElsewhere && isIdle)?.game;
    if (last) bookmarks.putInPlay(last);
    session.follow();

    const shown = session.scene()?.game;
    if (!shown) return;
    const isUntouched = shown.playedAt === 0 && shown.origin === "shuffled";
    const wanted = isUntouched ? bookmarks.current(bookmarks.ruleInPlay()) : last;
    if (!wanted?.playedAt || keyOf(wanted) === keyOf(shown)) return;
    const loaded = await finder.saved(wanted).catch(ignoreFailure);
    const now = session.scene()?.game ?? shown;
    const hasActed =
      dealer.isAwaiting() || now.change !== shown.change || keyOf(now) !== keyOf(shown);
    if (loaded && !hasActed) session.lay(loaded, { reason: "elsewhere" });
  }
  server.synced.on(follow);

  return {
    /** The player has come back to the page, and may have played in a linked browser meanwhile. */
    catchUp() {
      isIdle = true;
      return rounds.wake();
    },
  };
}
