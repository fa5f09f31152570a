// Following a linked browser, or a new day.
//
// The table is the player's. Until their first press after opening the page or coming back to it,
// it becomes the game that was played last anywhere. After that press, such a game is only offered.

/** @import { Current } from "../sync/server.js" */

import { ignoreFailure } from "../platform/api.js";
import { keyOf } from "../sync/games.js";
import { todaysDeal } from "./days.js";

/** A linked page that is in view asks this often what the others have done. */
export const POLL_MS = 10_000;

/**
 * @param {Needs<
 *   | "time" | "games" | "server" | "sync"
 *   | "bookmarks" | "session" | "finder"
 * >} parts
 */
export function createFollower({ time, games, server, sync, bookmarks, session, finder }) {
  let hasPressed = false;
  /** The day on which the game on the table was laid. */
  let laidOn = todaysDeal(time);

  /**
   * The games that this browser might show, of which the server's news has said nothing.
   * @param {Current[]} current
   */
  function unmentioned(current) {
    const shown = session.scene()?.game;
    const held = shown ? [shown, ...bookmarks.allCurrent()] : bookmarks.allCurrent();
    // No other browser can have a shuffled deal that this one has not begun.
    const known = held.filter((game) => game.playedAt || game.origin !== "shuffled");
    const byKey = new Map(known.map((game) => [keyOf(game), game]));
    for (const { game } of current) byKey.delete(keyOf(game));
    return [...byKey.values()];
  }

  /**
   * A deal with no moves displaces a result, but never a part-played layout.
   * @param {Game} theirs
   * @param {Game | null} ours
   */
  const displaces = (theirs, ours) => theirs.moves > 0 || !ours || !bookmarks.isPartPlayed(ours);

  /**
   * Each rule has a layout, and only one is on the table. The others are never laid, so it is here
   * that they follow the server.
   * @param {Current} theirs
   */
  function bookmark({ game, isLast, changedElsewhere }) {
    const isTablesRule = game.rule === session.scene()?.game.rule;
    const isLeftToTable = isTablesRule && (hasPressed || isLast);
    const isNewer = changedElsewhere && !server.hasUnsent();
    if (isNewer && !isLeftToTable && displaces(game, bookmarks.current(game.rule))) {
      bookmarks.makeCurrent(game);
    } else bookmarks.fillIfFree(game);
  }

  /**
   * Each rule's current game, as the server has it.
   * @param {Current[]} current
   */
  async function hear(current) {
    const last = current.find(({ isLast }) => isLast);
    const noted = bookmarks.playedElsewhere();
    const isStillLast = last && noted && keyOf(noted) === keyOf(last.game);
    if (!isStillLast) bookmarks.setPlayedElsewhere(last?.changedElsewhere ? last.game : null);

    // Every game that this browser might show is first merged with the server's copy.
    const unheardOf = server.mayBeLinked() ? unmentioned(current) : [];
    for (const { rule, deal } of unheardOf)
      await server.lookUp({ rule, deal }).catch(ignoreFailure);
    current.forEach(bookmark);
    session.follow();
    follow();
  }

  /** Lays the game that was played last, or else offers it. */
  function follow() {
    const shown = session.scene()?.game;
    const theirs = bookmarks.playedElsewhere();
    // A page that is still opening then opens on it.
    if (theirs && !shown) bookmarks.putInPlay(theirs);
    if (!shown || !theirs || keyOf(theirs) === keyOf(shown)) return;
    if (hasPressed) session.offerFromElsewhere(theirs);
    else if (!server.hasUnsent() && displaces(theirs, games.read(keyOf(shown))))
      layWhenLoaded(theirs);
  }

  /**
   * Lays a game, or today's in its place. If the player presses while its timeline is coming,
   * another device's game is offered instead.
   * @param {Game} wanted
   */
  async function layWhenLoaded(wanted) {
    const loaded = await finder.saved(wanted).catch(ignoreFailure);
    const todays = loaded && (await finder.todayInPlaceOf(loaded));
    /** @param {LoadedGame} other */
    const isShown = (other) => keyOf(other.game) === keyOf(session.scene()?.game ?? other.game);
    if (hasPressed) return follow();
    if (!loaded || (todays && isShown(todays))) return;
    if (!isShown(loaded)) session.lay(loaded, { reason: "follow" });
    if (todays) session.lay(todays, { reason: "follow" });
  }

  server.merged.on(session.follow);
  server.heardOfPlayer.on(hear);
  session.shown.on(({ reason }) => {
    if (reason) laidOn = todaysDeal(time);
    // To open a link is to choose, though it takes no press on this page.
    if (reason === "choice" || reason === "rule") hasPressed = true;
  });

  return {
    /** The player has pressed something, on the table or off it. */
    hold() {
      hasPressed = true;
    },

    /** The player has come back to the page, and may have played in a linked browser meanwhile. */
    catchUp() {
      hasPressed = false;
      const shown = session.scene()?.game;
      if (shown && laidOn !== todaysDeal(time)) layWhenLoaded(shown);
      return sync.wake();
    },

    poll() {
      if (server.mayBeLinked()) sync.enqueue(server.fetchPlayer).catch(ignoreFailure);
    },
  };
}
