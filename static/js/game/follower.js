// Following a linked browser.
//
// The rule: every game that this browser might show is first merged with the server's copy. The
// game that was last on any table then comes onto this one, unless the player is busy here. A deal
// with no moves displaces a result, but never a part-played layout.

/** @import { Current } from "../sync/server.js" */

import { ignoreFailure } from "../platform/api.js";
import { keyOf } from "../sync/games.js";
import { todaysDeal } from "./days.js";

/** A linked page that is in view, and has been idle this long, asks what the others have done. */
export const POLL_MS = 10_000;

/**
 * @param {Needs<
 *   | "clock" | "games" | "server" | "rounds"
 *   | "bookmarks" | "session" | "finder" | "dealer"
 * >} parts
 */
export function createFollower({
  clock,
  games,
  server,
  rounds,
  bookmarks,
  session,
  finder,
  dealer,
}) {
  /**
   * When the player last moved or chose. Null while they are away.
   * @type {number | null}
   */
  let actedAt = null;
  /** The day on which the game on the table was laid. */
  let laidOn = todaysDeal(clock);
  session.shown.on(({ cause, mode, reason }) => {
    if (reason) laidOn = todaysDeal(clock);
    const isMove = mode === "playing" && cause !== "redraw" && cause !== "elsewhere";
    if (isMove || reason === "choice" || reason === "rule") actedAt = clock.now();
  });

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
   * Whether a game from the server is to take the place of one here.
   * @param {Current} theirs
   * @param {Game | null} [ours]
   */
  function displaces({ game, changedElsewhere }, ours) {
    if (actedAt !== null || !changedElsewhere) return false;
    return game.moves > 0 || !ours || !bookmarks.isPartPlayed(ours);
  }

  /**
   * Each rule's current game, as the server has it.
   * @param {Current[]} current
   */
  async function follow(current) {
    const unheardOf = server.mayBeLinked() ? unmentioned(current) : [];
    for (const { rule, deal } of unheardOf)
      await server.lookUp({ rule, deal }).catch(ignoreFailure);

    const last = current.find(({ isLast }) => isLast);
    const onTable = session.scene()?.game ?? bookmarks.current(bookmarks.lastRule());
    const takesTable = last && displaces(last, onTable && games.read(keyOf(onTable)));
    for (const each of current) {
      if (displaces(each, bookmarks.current(each.game.rule))) bookmarks.makeCurrent(each.game);
      else bookmarks.fillIfFree(each.game);
    }
    if (takesTable) bookmarks.putInPlay(last.game);
    session.follow();
    if (takesTable) layWhenLoaded(last.game);
    else if (last) makeUpForSlowAnswer(last);
  }

  /**
   * If the server was slow to answer a new page, it dealt a fresh game in place of the saved one.
   * @param {Current} last
   */
  function makeUpForSlowAnswer(last) {
    const shown = session.scene()?.game;
    if (!shown || keyOf(last.game) === keyOf(shown)) return;
    const isUntouched = shown.origin === "shuffled" && shown.moves === 0;
    if (last.isUnseen && bookmarks.isPartPlayed(last.game)) {
      if (isUntouched) layWhenLoaded(last.game);
      else session.offer(last.game, "saved_found");
    } else if (isUntouched && !shown.playedAt) {
      const saved = bookmarks.current(bookmarks.lastRule());
      if (saved?.playedAt) layWhenLoaded(saved);
    }
  }

  /**
   * Lays a game, unless the player acts while its timeline is coming.
   * @param {Game} wanted
   */
  async function layWhenLoaded(wanted) {
    const before = session.scene()?.game;
    if (!before) return;
    const loaded = await finder.saved(wanted).catch(ignoreFailure);
    const todays = loaded && (await finder.todayInPlaceOf(loaded));
    const now = session.scene()?.game ?? before;
    const hasActed = now.change !== before.change || keyOf(now) !== keyOf(before);
    if (!loaded || hasActed || dealer.isAwaiting()) return;
    if (todays) session.lay(todays, { reason: "elsewhere", leaving: loaded.game });
    else if (keyOf(wanted) !== keyOf(now)) session.lay(loaded, { reason: "elsewhere" });
  }

  server.merged.on(session.follow);
  server.heardOfPlayer.on(follow);

  return {
    /** The player has come back to the page, and may have played in a linked browser meanwhile. */
    catchUp() {
      actedAt = null;
      return rounds.wake();
    },

    /** A page that was left open overnight greets the new day as one that is opened does. */
    greetNewDay() {
      const scene = session.scene();
      if (scene && laidOn !== todaysDeal(clock)) layWhenLoaded(scene.game);
    },

    /** During play the replies to saves bring the news, so this asks only in a lull. */
    poll() {
      if (!server.mayBeLinked() || clock.now() - (actedAt ?? 0) < POLL_MS) return;
      actedAt = null;
      rounds.enqueue(server.fetchPlayer).catch(ignoreFailure);
    },
  };
}
