// The two rules of the table, as checks on any history.

import assert from "node:assert/strict";

const RULES = ["classic", "one-restart", "full-practice"];
const ASKS_FOR_A_GAME = ["newDeal", "replay", "carryOn", "bringBack", "open", "chooseRule"];

const keyOf = ({ rule, deal }) => `${rule}:${deal}`;

/** A network on which no other device can be heard of. */
export const dealsOnly = ({ request }) => !/^\/(spare-)?deals/.test(request.path) && "drop";

/** The table is the player's: after a press, only they put another game on it. */
export function watchTable(tab, link) {
  let hasPressed = false;
  let hasAsked = false;
  let onTable = null;
  tab.onPress = (name) => {
    hasPressed = true;
    hasAsked ||= ASKS_FOR_A_GAME.includes(name);
  };
  tab.onComingBack = () => (hasPressed = false);
  tab.core.dealer.settled.on((outcome) => {
    if (outcome === "failed") hasAsked = false;
  });
  return ({ game, reason }) => {
    const key = tab.world.server.keyOf(game.rule, game.deal);
    const isSwapped = onTable !== null && onTable !== key;
    assert(!(isSwapped && hasPressed && !hasAsked), `${onTable} became ${key} unasked`);
    if (reason) hasAsked = false;
    // To open a link is a press, unless its deal could not be had.
    if (link && reason === "choice") hasPressed = true;
    onTable = key;
  };
}

/** The game that a rule's bookmark names. */
export function currentGame({ world, core }, rule) {
  return core.games.read(JSON.parse(world.local[`clock:3:place:${rule}`] ?? "{}").data?.current);
}

/** What is on the table, and each rule's layout if it has one. */
function layouts(tab) {
  const ofRule = (rule) => {
    const game = currentGame(tab, rule);
    return game?.step ? `${game.deal} at ${game.step}` : null;
  };
  return { shows: tab.shows, ...Object.fromEntries(RULES.map((rule) => [rule, ofRule(rule)])) };
}

/** Going back undoes the change whole, and is no move in a game that the change left alone. */
export async function checkGoingBack(world, readyTab, takeOff) {
  await world.flow(dealsOnly);
  readyTab()?.core.session.follow();
  const left = readyTab()?.scene.game;
  if (!left?.step) return;
  // Another tab may have the bookmark, but going back chooses the game that was on this table.
  const before = { ...layouts(readyTab()), [left.rule]: `${left.deal} at ${left.step}` };
  await takeOff();
  await world.flow(dealsOnly);
  const tab = readyTab();
  if (tab.shows === before.shows) return;
  const isLeftAlone = tab.core.games.read(keyOf(left)).change === left.change;

  assert(tab.scene.offer, `${before.shows} is not offered back`);
  tab.do("bringBack");
  await world.flow(dealsOnly);
  assert.deepEqual(layouts(tab), before);
  // Going back saves the game again, so its date and its change's number are new.
  const undated = (game) => ({ ...game, playedAt: 0, change: 0 });
  if (isLeftAlone)
    assert.deepEqual(undated(tab.scene.game), undated(left), "Going back was a move");
}
