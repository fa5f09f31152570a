// The commands that a player can give. Every key, tap and button is translated into one of them, so
// the game behaves the same with any input device. Each command receives the scene, which describes
// what is on the screen (see scene.js).

/**
 * @typedef {keyof ReturnType<typeof commandsFor>} Name
 * @typedef {(name: Name, pile?: string) => void} Command
 */

/**
 * The only commands that work while the game is paused.
 * @type {Name[]}
 */
const WHILE_PAUSED = ["begin", "advance", "pause"];
/**
 * Commands that ask for a different deal. They are ignored while a deal is loading.
 * @type {Name[]}
 */
const OTHER_DEALS = ["newDeal", "today", "carryOn", "bringBack", "sureDeal"];

/** @param {Needs<"settings" | "session" | "dealer">} parts */
function commandsFor({ settings, session, dealer }) {
  /**
   * Handles Start, for a game that has not been begun, and Continue for one that has.
   * @param {Scene} scene
   */
  function begin(scene) {
    if (scene.game.playedAt === 0) dealer.replay(scene);
    else session.amend({ mode: "playing" });
  }

  /**
   * Takes the next step. With the "One tap a card" setting, placing a card also reveals the next.
   * @param {Scene} scene
   */
  function play({ position, timeline, game, oneTap }) {
    const { step, held } = position;
    const revealsToo = oneTap && held && timeline.steps[step + 1]?.action === "reveal";
    const next = Math.min(step + (revealsToo ? 2 : 1), timeline.endings[game.rule].step);
    session.moveTo(next, timeline.steps[step].action);
  }

  /**
   * Handles the Reveal, Place or Restart button. If a different action is due, a notice says which.
   * @param {Scene} scene
   * @param {Api.Step["action"]} action The action of the button that was pressed.
   */
  function press(scene, action) {
    if (scene.over) return;
    if (scene.position.phase === action) play(scene);
    else session.notices.emit(`${scene.position.phase}_first`);
  }

  /**
   * After the deal has ended, shows the cards left face down on a pile, or hides them again.
   * @param {Scene} scene
   * @param {string} [pile] The pile's rank. Omit it to hide the cards that are showing.
   */
  function turnOver({ position, turned }, pile) {
    const hasCards = pile && position.piles[pile].down > 0;
    const wanted = hasCards && pile !== turned ? pile : undefined;
    if (wanted !== turned) session.amend({ cause: "turn_over", turned: wanted });
  }

  /** @param {Scene} scene */
  function putBack(scene) {
    if (scene.over) turnOver(scene);
    else if (scene.position.held) session.moveTo(scene.position.step - 1, "put_back");
  }

  /** @satisfies {Record<string, (scene: Scene, pile?: string) => unknown>} */
  const commands = {
    begin,
    reveal: (scene) => press(scene, "reveal"),
    place: (scene) => press(scene, "place"),
    restart: (scene) => press(scene, "restart"),

    /** Does whatever comes next: starts, continues or replays the deal, or takes a step. */
    advance(scene) {
      if (scene.replayFirst) dealer.replay(scene);
      else if (scene.over) return;
      else if (scene.mode === "playing") play(scene);
      else begin(scene);
    },

    /** @param {string} [pile] The rank of the tapped pile. Omitted for a tap on the empty table. */
    tap(scene, pile) {
      if (scene.over) turnOver(scene, pile);
      else if (!pile) return scene.mode === "playing" && putBack(scene);
      else if (pile === scene.due) play(scene);
      else if (scene.mode === "waiting") begin(scene);
      else session.notices.emit(`${scene.position.phase}_elsewhere`);
    },

    undo({ position }) {
      if (position.step > 0) session.moveTo(position.step - 1, "undo");
    },

    putBack,

    pause({ mode, over }) {
      if (mode === "waiting" || over) return;
      session.amend({ mode: mode === "paused" ? "playing" : "paused" });
    },

    largePrint: () => settings.choose({ large_print: !settings.now().large_print }),
    oneTap: () => settings.choose({ one_tap: !settings.now().one_tap }),

    newDeal: dealer.newDeal,
    today: dealer.openToday,
    sureDeal: dealer.sureDeal,
    replay: dealer.replay,
    bringBack: dealer.bringBack,
    carryOn: dealer.carryOn,
  };
  return commands;
}

/**
 * Returns the function that runs a command by its name.
 * @param {Needs<"settings" | "session" | "dealer">} parts
 */
export function createCommand({ settings, session, dealer }) {
  const commands = commandsFor({ settings, session, dealer });
  /**
   * Commands given while a deal was loading. They run on that deal once it is on the table, and are
   * dropped if it never arrives.
   * @type {Parameters<Command>[]}
   */
  const queued = [];

  /** @type {Command} */
  function command(name, pile) {
    if (dealer.isAwaiting()) {
      if (name === "putBack" || (name === "tap" && !pile)) dealer.cancel();
      else if (!OTHER_DEALS.includes(name)) queued.push([name, pile]);
      return;
    }
    session.follow();
    const scene = session.scene();
    if (!scene) dealer.openPage();
    else if (scene.mode !== "paused" || WHILE_PAUSED.includes(name)) commands[name](scene, pile);
  }

  dealer.settled.on((outcome) => {
    const waiting = queued.splice(0);
    if (outcome !== "laid") return;
    for (const [name, pile] of waiting) command(name, pile);
  });
  return command;
}
