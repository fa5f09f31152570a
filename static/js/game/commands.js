// Keys, taps and buttons all become these few commands.

/** @import { Step } from "../api" */
/** @import { Dealer } from "./dealer.js" */
/** @import { Scene, Session } from "./session.js" */

import { RANKS } from "./cursor.js";

/**
 * @typedef {keyof ReturnType<typeof commandsFor>} Name
 * @typedef {(name: Name, pile?: string) => void} Command
 */

/** @param {{ session: Session, dealer: Dealer }} parts */
function commandsFor({ session, dealer }) {
  /** @param {Scene} scene */
  function begin(scene) {
    if (scene.game.counter === 0) session.lay(scene, { playFrom: 0 });
    else session.amend({ mode: "playing" });
  }

  /**
   * @param {Scene} scene
   * @param {Step["action"]} action
   */
  function take({ position, timeline, game, over, target, oneTap }, action) {
    const { step, phase, held } = position;
    if (over) return;
    if (held && !target)
      return session.amend({ cause: "help", mode: "playing", helped: true, aim: undefined });
    if (phase !== action) return session.news.emit(`${phase}_first`);
    const revealsToo = oneTap && held && timeline.steps[step + 1]?.action === "reveal";
    session.moveTo(Math.min(step + (revealsToo ? 2 : 1), timeline.endings[game.rule].step), action);
  }

  /** @type {(scene: Scene, pile?: string) => void} */
  function tap(scene, pile) {
    const { position, restartAt, over, mode } = scene;
    const phase = /** @type {Step["action"]} */ (position.phase);
    if (over) return;
    if (pile === (position.destination ?? position.source ?? restartAt)) {
      take({ ...scene, target: position.destination }, phase);
    } else if (position.held && !scene.target) take(scene, phase);
    else if (mode === "waiting") begin(scene);
    else session.news.emit(`${phase}_elsewhere`);
  }

  /** @param {Scene} scene */
  const replay = (scene) => session.lay(scene, { playFrom: 0 });

  /** @type {(by: number) => (scene: Scene) => void} Round the clock, by way of the centre. */
  const aimBy = (by) => (scene) => {
    if (!scene.position.held || !(scene.helped || !scene.target)) return;
    const from = scene.aim ? RANKS.indexOf(scene.aim) : Math.min(-by, 0);
    session.amend({ cause: "aim", mode: "playing", aim: RANKS.at((from + by) % RANKS.length) });
  };

  /** @satisfies {Record<string, (scene: Scene, pile?: string) => unknown>} */
  const commands = {
    begin,
    tap,
    replay,
    /** Whatever is due. */
    advance(scene) {
      if (scene.replayFirst) replay(scene);
      else if (scene.mode !== "playing" && !scene.over) begin(scene);
      else take(scene, /** @type {Step["action"]} */ (scene.position.phase));
    },
    reveal: (scene) => take(scene, "reveal"),
    place: (scene) => take(scene, "place"),
    restart: (scene) => take(scene, "restart"),
    undo: ({ position: { step } }) => step > 0 && session.moveTo(step - 1, "undo"),
    putBack: ({ position: { step, held } }) => held && session.moveTo(step - 1, "put_back"),
    pause({ mode, over }) {
      if (mode === "waiting" || over) return;
      session.amend({ mode: mode === "paused" ? "playing" : "paused" });
    },
    aimOn: aimBy(1),
    aimBack: aimBy(-1),
    newDeal: dealer.newDeal,
    bringBack: dealer.bringBack,
    carryOn: dealer.carryOn,
  };
  return commands;
}

/** @type {Name[]} */
const WHILE_PAUSED = ["begin", "advance", "pause"];

/**
 * @param {{ session: Session, dealer: Dealer }} parts
 * @returns {Command}
 */
export function createCommand({ session, dealer }) {
  const commands = commandsFor({ session, dealer });
  /** @type {Parameters<Command>[]} Given while a deal is on its way, and meant for that deal. */
  const early = [];

  /** @type {Command} */
  function command(name, pile) {
    if (dealer.isAwaiting()) {
      if (name === "putBack") dealer.cancel();
      else if (name !== "newDeal" && name !== "carryOn") early.push([name, pile]);
      return;
    }
    session.follow();
    const scene = session.scene();
    if (!scene) dealer.openPage();
    else if (scene.mode !== "paused" || WHILE_PAUSED.includes(name)) commands[name](scene, pile);
  }

  dealer.settled.on((outcome) => {
    for (const given of early.splice(0)) if (outcome === "laid") command(...given);
  });
  return command;
}
