// Following a linked browser: taking up the game that was played last, unless this one is in use.

/** @import { Current } from "../sync/server.js" */

import { ignoreFailure } from "../platform/api.js";
import { keyOf } from "../sync/games.js";

/** A linked page that is in view, and has been idle this long, asks what the others have done. */
export const POLL_MS = 10_000;

/** @param {Core} core */
export function createFollower({ clock, bookmarks, server, rounds, finder, dealer, session }) {
  /** @type {number | null} When the player last moved or chose. Null while they are away. */
  let actedAt = null;
  session.shown.on(({ cause, mode, reason }) => {
    const isMove = mode === "playing" && cause !== "redraw" && cause !== "elsewhere";
    if (isMove || reason === "choice" || reason === "rule") actedAt = clock.now();
  });

  /** @type {(wanted: Game, shown: Game) => Promise<void>} Unless the player acts while it comes. */
  async function layWhenLoaded(wanted, shown) {
    const loaded = await finder.saved(wanted).catch(ignoreFailure);
    const now = session.scene()?.game ?? shown;
    const hasActed = now.change !== shown.change || keyOf(now) !== keyOf(shown);
    if (loaded && !hasActed && !dealer.isAwaiting()) session.lay(loaded, { reason: "elsewhere" });
  }

  /** @param {Current[]} current The server may have moved this game, or know of a later one. */
  function follow(current) {
    /** @param {Current} each A deal with no moves has not been played. */
    const isNews = (each) => actedAt === null && each.changedElsewhere && each.game.moves > 0;
    for (const each of current) {
      if (isNews(each)) bookmarks.makeCurrent(each.game);
      else bookmarks.fillIfFree(each.game);
    }
    const last = current.find(({ isLast }) => isLast);
    if (last && isNews(last)) bookmarks.putInPlay(last.game);
    session.follow();

    const shown = session.scene()?.game;
    if (!shown || !last) return;
    const isUntouched = shown.origin === "shuffled" && shown.moves === 0;
    // The server was slow to answer, and the player began without their saved deal.
    const wasMissed = last.isUnseen && bookmarks.isPartPlayed(last.game);
    let wanted = isNews(last) || (wasMissed && isUntouched) ? last.game : null;
    if (isUntouched && !shown.playedAt) wanted ??= bookmarks.current(bookmarks.ruleInPlay());
    if (wanted?.playedAt && keyOf(wanted) !== keyOf(shown)) layWhenLoaded(wanted, shown);
    else if (wasMissed && keyOf(last.game) !== keyOf(shown))
      session.offer(last.game, "saved_found");
  }
  server.synced.on(follow);

  return {
    /** The player has come back to the page, and may have played in a linked browser meanwhile. */
    catchUp() {
      actedAt = null;
      return rounds.wake();
    },

    /** During play the replies to saves bring the news, so this asks only in a lull. */
    poll() {
      if (server.browsers() < 2 || clock.now() - (actedAt ?? 0) < POLL_MS) return;
      actedAt = null;
      rounds.enqueue(server.fetchPlayer).catch(ignoreFailure);
    },
  };
}
