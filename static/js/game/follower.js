// Updates the table when the player has played in a linked browser (another browser that shares
// their games), or when a new day brings a new daily deal.
//
// The page must never swap a game while someone is playing it. From when the player opens or
// returns to the page until their first press, this module may "lay" (put on the table) the game
// that was played last on any device. After that press it only "offers" that game, with a button.

/** @import { Current } from "../sync/server.js" */

import { ignoreFailure } from "../platform/api.js";
import { keyOf } from "../sync/games.js";
import { todaysDeal } from "./days.js";

/** How often a visible page asks the server what its linked browsers have done. */
export const POLL_MS = 10_000;

/**
 * @param {Needs<
 *   | "time" | "games" | "server" | "sync"
 *   | "bookmarks" | "session" | "finder"
 * >} parts
 */
export function createFollower({ time, games, server, sync, bookmarks, session, finder }) {
  /** Whether the player has pressed anything since opening the page or returning to it. */
  let hasPressed = false;
  /** The day on which the game on the table was laid, as that day's deal number. */
  let laidOn = todaysDeal(time);

  /**
   * Lists the games, on the table or bookmarked, that are not among the server's current games.
   * @param {Current[]} current Each rule's current game, according to the server.
   */
  function unlistedGames(current) {
    const shown = session.scene()?.game;
    const candidates = shown ? [shown, ...bookmarks.allCurrent()] : bookmarks.allCurrent();
    // No other browser can have a shuffled deal that this one has not begun.
    const known = candidates.filter((game) => game.playedAt || game.origin !== "shuffled");
    const byKey = new Map(known.map((game) => [keyOf(game), game]));
    for (const { game } of current) byKey.delete(keyOf(game));
    return [...byKey.values()];
  }

  /**
   * Whether another device's game may replace one here. A game with no moves may replace a finished
   * game, but never one that is partly played.
   * @param {Game} theirs
   * @param {Game | null} ours
   */
  const displaces = (theirs, ours) => theirs.moves > 0 || !ours || !bookmarks.isPartPlayed(ours);

  /**
   * Updates a rule's bookmark to the server's current game for that rule, if that game is newer.
   * For the rule on the table, only a free bookmark is replaced if the player has pressed anything,
   * or if this game was played last, in which case `follow` may lay it.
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
   * Brings the bookmarks and the table up to date after the player has been fetched.
   * @param {Current[]} current Each rule's current game, according to the server.
   */
  async function onPlayerFetched(current) {
    const last = current.find(({ isLast }) => isLast);
    const recorded = bookmarks.playedElsewhere();
    const isStillLast = last && recorded && keyOf(recorded) === keyOf(last.game);
    if (!isStillLast) bookmarks.setPlayedElsewhere(last?.changedElsewhere ? last.game : null);

    // A linked browser may have moved other games too. Merge in the server's copy of each one that
    // this page might show, so that it never shows an outdated position.
    const unlisted = server.mayBeLinked() ? unlistedGames(current) : [];
    for (const { rule, deal } of unlisted) await server.lookUp({ rule, deal }).catch(ignoreFailure);
    current.forEach(bookmark);
    session.follow();
    follow();
  }

  /** Lays the game that another device played last, or offers it if the player has pressed. */
  function follow() {
    const shown = session.scene()?.game;
    const theirs = bookmarks.playedElsewhere();
    // The page is still loading. Put that game's rule in play, so that the page opens on it.
    if (theirs && !shown) bookmarks.putInPlay(theirs);
    if (!shown || !theirs || keyOf(theirs) === keyOf(shown)) return;
    if (hasPressed) session.offerFromElsewhere(theirs);
    else if (!server.hasUnsent() && displaces(theirs, games.read(keyOf(shown))))
      layWhenLoaded(theirs);
  }

  /**
   * Loads and lays a game, and then today's deal if that should replace it. If the player presses
   * anything during the wait, nothing is laid, and another device's game is offered instead.
   * @param {Game} wanted
   */
  async function layWhenLoaded(wanted) {
    const loaded = await finder.saved(wanted).catch(ignoreFailure);
    const todays = loaded && (await finder.todayInPlaceOf(loaded));
    /** @param {LoadedGame} other */
    const isShownOrTableEmpty = (other) =>
      keyOf(other.game) === keyOf(session.scene()?.game ?? other.game);
    if (hasPressed) return follow();
    if (!loaded || (todays && isShownOrTableEmpty(todays))) return;
    if (!isShownOrTableEmpty(loaded)) session.lay(loaded, { reason: "follow" });
    if (todays) session.lay(todays, { reason: "follow" });
  }

  server.merged.on(session.follow);
  server.playerFetched.on(onPlayerFetched);
  session.shown.on(({ reason }) => {
    if (reason) laidOn = todaysDeal(time);
    // Opening a link to a deal or a rule counts as a press, because the player chose that game.
    if (reason === "choice" || reason === "rule") hasPressed = true;
  });

  return {
    /** Call this at any press on the page. It stops the game on the table from being replaced. */
    notePress() {
      hasPressed = true;
    },

    /** Call this when the player returns to the page. They may have played elsewhere meanwhile. */
    catchUp() {
      hasPressed = false;
      const shown = session.scene()?.game;
      if (shown && laidOn !== todaysDeal(time)) layWhenLoaded(shown);
      return sync.wake();
    },

    /** Asks the server what linked browsers have done, if there may be any. */
    poll() {
      if (server.mayBeLinked()) sync.enqueue(server.fetchPlayer).catch(ignoreFailure);
    },
  };
}
