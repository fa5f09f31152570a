// Keys, taps and buttons all become these few commands.

import { hourOf, RANKS } from "./cursor.js";
import { writtenTime } from "./times.js";

/**
 * @typedef {keyof ReturnType<typeof commandsFor>} Name
 * @typedef {(name: Name, value?: string) => void} Command The value is a pile or a time.
 */

/** @param {Core} core */
function commandsFor({ session, dealer, settings }) {
  const replay = (/** @type {Scene} */ scene) => session.lay(scene, { step: 0 });

  /** @param {Scene} scene */
  function begin(scene) {
    if (scene.game.playedAt === 0) replay(scene);
    else session.amend({ mode: "playing" });
  }

  /** Under Find the hour: shows where the held card goes. */
  const showMe = () => session.amend({ cause: "help", mode: "playing", helped: true });

  /** @type {(scene: Scene, wrong: string) => void} A wrong pile, or a wrong time. */
  const miss = ({ misses = [] }, wrong) =>
    session.amend({ cause: "miss", mode: "playing", misses: [...misses, wrong] });

  /** @type {(scene: Scene, time?: string) => void} Under Read the clock. */
  function answer(scene, time = "") {
    if (!scene.reading) return;
    if (time !== writtenTime(hourOf(scene.due ?? ""))) miss(scene, time);
    else session.amend({ cause: "answer", mode: "playing", helped: true });
  }

  /** @param {Scene} scene Takes the step that is due. */
  function play({ position, timeline, game, oneTap }) {
    const { step, held } = position;
    const revealsToo = oneTap && held && timeline.steps[step + 1]?.action === "reveal";
    const next = Math.min(step + (revealsToo ? 2 : 1), timeline.endings[game.rule].step);
    session.moveTo(next, timeline.steps[step].action);
  }

  /** @type {(scene: Scene, action: Api.Step["action"]) => void} One of the large buttons. */
  function press(scene, action) {
    const { position, over, finding, reading } = scene;
    if (over) return;
    if (finding || reading) session.news.emit(finding ? "find_first" : "read_first");
    else if (position.phase !== action) session.news.emit(`${position.phase}_first`);
    else play(scene);
  }

  /** @type {(scene: Scene, pile?: string) => void} */
  function turnOver({ position, turned }, pile) {
    const hasCards = pile && position.piles[pile].down > 0;
    const wanted = hasCards && pile !== turned ? pile : undefined;
    if (wanted !== turned) session.amend({ cause: "turn_over", turned: wanted });
  }

  /** @type {(scene: Scene, pile?: string) => void} */
  function tap(scene, pile = "") {
    if (scene.over) turnOver(scene, pile);
    else if (pile === scene.due && !scene.reading) play(scene);
    else if (scene.finding && scene.misses) showMe();
    else if (scene.finding) miss(scene, pile);
    else if (scene.mode === "waiting") begin(scene);
    else if (scene.reading) session.news.emit("read_first");
    else session.news.emit(`${scene.position.phase}_elsewhere`);
  }

  /** @type {(by: number) => (scene: Scene) => void} Round the clock, by way of the centre. */
  const aimBy = (by) => (scene) => {
    if (!scene.finding) return;
    let aim = by > 0 ? "A" : "K";
    if (scene.aim) aim = RANKS[(RANKS.indexOf(scene.aim) + by + RANKS.length) % RANKS.length];
    session.amend({ cause: "aim", mode: "playing", aim });
  };

  /** @satisfies {Record<string, (scene: Scene, pile?: string) => unknown>} */
  const commands = {
    begin,
    tap,
    showMe,
    answer,
    replay,
    /** Whatever is due. */
    advance(scene) {
      if (scene.replayFirst) replay(scene);
      else if (scene.mode !== "playing" && !scene.over) begin(scene);
      else if (scene.aim) tap(scene, scene.aim);
      else press(scene, /** @type {Api.Step["action"]} */ (scene.position.phase));
    },
    reveal: (scene) => press(scene, "reveal"),
    place: (scene) => press(scene, "place"),
    restart: (scene) => press(scene, "restart"),
    undo: ({ position: { step } }) => step > 0 && session.moveTo(step - 1, "undo"),
    putBack(scene) {
      if (scene.over) turnOver(scene);
      else if (scene.position.held) session.moveTo(scene.position.step - 1, "put_back");
    },
    pause({ mode, over }) {
      if (mode === "waiting" || over) return;
      session.amend({ mode: mode === "paused" ? "playing" : "paused" });
    },
    aimOn: aimBy(1),
    aimBack: aimBy(-1),
    largePrint: () => settings.choose({ large_print: !settings.now().large_print }),
    ownSettings: () => settings.useInThisTab({}),
    oneTap() {
      settings.choose({ one_tap: true });
      session.news.emit("one_tap_on");
    },
    newDeal: dealer.newDeal,
    today: dealer.openToday,
    bringBack: dealer.bringBack,
    carryOn: dealer.carryOn,
  };
  return commands;
}

/** @type {Name[]} */
const WHILE_PAUSED = ["begin", "advance", "pause"];
/** @type {Name[]} */
const OTHER_DEALS = ["newDeal", "today", "carryOn", "bringBack"];

/** @type {(core: Core) => Command} */
export function createCommand(core) {
  const { session, dealer } = core;
  const commands = commandsFor(core);
  /** @type {Parameters<Command>[]} Given while a deal is on its way, and meant for that deal. */
  const early = [];

  /** @type {Command} */
  function command(name, value) {
    if (dealer.isAwaiting()) {
      if (name === "putBack") dealer.cancel();
      else if (!OTHER_DEALS.includes(name)) early.push([name, value]);
      return;
    }
    session.follow();
    const scene = session.scene();
    if (!scene) dealer.openPage();
    else if (scene.mode !== "paused" || WHILE_PAUSED.includes(name)) commands[name](scene, value);
  }

  dealer.settled.on((outcome) => {
    for (const given of early.splice(0)) if (outcome === "laid") command(...given);
  });
  return command;
}
