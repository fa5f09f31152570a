// Keys, taps and buttons all become these few commands.

/** @import { Action, Scene } from "../types.js" */

import { hint } from "../screen/message.js";
import * as dealer from "./dealer.js";
import { follow, lay, moveTo, scene, setMode } from "./session.js";

/** @typedef {keyof typeof COMMANDS} Command */

const COMMANDS = {
  begin,
  advance,
  reveal: whilePlaying((now) => take(now, "reveal")),
  place: whilePlaying((now) => take(now, "place")),
  restart: whilePlaying((now) => take(now, "restart")),
  tap,
  undo: whilePlaying(({ position }) => position.step > 0 && moveTo(position.step - 1, "undo")),
  putBack: whilePlaying(({ position }) => position.held && moveTo(position.step - 1, "put_back")),
  pause,
  replay: () => scene && lay(scene.game, { play: true, step: 0 }),
  newDeal: () => whenReady(dealer.newDeal),
  bringBack: dealer.bringBack,
  carryOn: dealer.carryOn,
};

/**
 * The commands given while a deal is on its way, or null when none is.
 * @type {[Command, string | undefined][] | null}
 */
let queued = null;

/**
 * @param {Command} name
 * @param {string} [pile]
 */
export function command(name, pile) {
  if (queued) {
    queued.push([name, pile]);
    return;
  }
  follow();
  COMMANDS[name](pile);
}

/**
 * Holds commands back until a deal has been laid, so that none is lost or lands on the old one.
 * @param {() => Promise<unknown>} work
 */
export async function whenReady(work) {
  queued = [];
  try {
    await work();
  } finally {
    const held = queued;
    queued = null;
    for (const [name, pile] of held) command(name, pile);
  }
}

/**
 * @param {(now: Scene) => unknown} work
 * @returns {() => void}
 */
function whilePlaying(work) {
  return () => {
    if (scene?.mode === "playing") work(scene);
  };
}

function begin() {
  if (!scene) whenReady(dealer.openPage);
  else if (scene.game.entry.stamp === 0) lay(scene.game, { play: true });
  else setMode("playing");
}

/** Whatever is due. */
function advance() {
  if (scene?.replayFirst) COMMANDS.replay();
  else if (scene?.mode !== "playing") begin();
  else if (!scene.over) take(scene, /** @type {Action} */ (scene.position.phase));
}

/**
 * @param {Scene} now
 * @param {Action} action
 */
function take({ position, over }, action) {
  if (position.phase === action) moveTo(position.step + 1, action);
  else if (!over) hint(position, "button");
}

/** @param {string} [pile] */
function tap(pile) {
  if (!scene || scene.mode === "paused") return;
  const { position, mode, over } = scene;
  if (mode === "waiting") begin();
  else if (pile === (position.destination ?? position.source)) advance();
  else if (!over) hint(position, "pile");
}

function pause() {
  if (scene?.mode === "paused") setMode("playing");
  else if (scene?.mode === "playing" && !scene.over) setMode("paused");
}
