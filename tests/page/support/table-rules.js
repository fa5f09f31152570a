// Checks for two rules about the game on the table (the screen), which histories.js applies to
// random histories:
// 1. Once the player has pressed something, the game is replaced only when they ask for another.
// 2. "Back to previous deal" restores everything that replacing the game had changed.

import assert from "node:assert/strict";

const RULES = ["classic", "one-restart", "full-practice"];
const ASKS_FOR_A_GAME = ["newDeal", "replay", "carryOn", "bringBack", "open", "chooseRule"];

const keyOf = ({ rule, deal }) => `${rule}:${deal}`;

/** A network that delivers only requests for deals, so nothing arrives from other devices. */
export const dealsOnly = ({ request }) => !/^\/(spare-)?deals/.test(request.path) && "drop";

/** Returns a function that checks each of a tab's scenes against the first rule. */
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
    // Opening a link counts as a press, unless its deal could not be fetched.
    if (link && reason === "choice") hasPressed = true;
    onTable = key;
  };
}

/** The game that a rule's bookmark names. */
export function currentGame({ world, core }, rule) {
  return core.games.read(JSON.parse(world.local[`clock:3:place:${rule}`] ?? "{}").data?.current);
}

/** Describes the game on the table, and each rule's current game if it is past step 0. */
function layouts(tab) {
  const ofRule = (rule) => {
    const game = currentGame(tab, rule);
    return game?.step ? `${game.deal} at ${game.step}` : null;
  };
  return { shows: tab.shows, ...Object.fromEntries(RULES.map((rule) => [rule, ofRule(rule)])) };
}

/**
 * Checks the second rule: replaces the game by calling `takeOff`, goes back, and compares. Going
 * back must not count as a move, unless `takeOff` itself moved the game.
 */
export async function checkGoingBack(world, readyTab, takeOff) {
  await world.flow(dealsOnly);
  readyTab()?.core.session.follow();
  const left = readyTab()?.scene.game;
  if (!left?.step) return;
  // The bookmark may name another tab's game now, but going back makes this tab's game current.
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
  // Going back saves the game again, so its date and its change number are new.
  const undated = (game) => ({ ...game, playedAt: 0, change: 0 });
  if (isLeftAlone)
    assert.deepEqual(undated(tab.scene.game), undated(left), "Going back was a move");
}
