// Draws the clock that the piles lie on: its case, numerals and hands, and the kings' crowns.

/** @import { Box, Geometry } from "./geometry.js" */

import { all, byId, hide, put, setAttributes } from "../../common/dom.js";
import { HOURS, hourOf } from "../../common/ranks.js";
import { isWon } from "../panel/result.js";
import { HANDS, pathThrough } from "./geometry.js";

// The smallest font size of the game's name on the dial, in pixels.
const SMALLEST_NAME = 14;

/** @param {Words} words */
export function createClock({ t }) {
  const kings = byId("kings");
  const [minuteHand, hourHand] = all("[data-hand]");
  const numerals = all("[data-hour]");
  /**
   * Each hand's angle. It is not reduced to 0–360, so that a CSS transition never spins a hand.
   * @type {Map<HTMLElement, number>}
   */
  const angles = new Map();

  /** @param {Geometry} geometry */
  function layOutCase({ half, bezel, chapter, outline, onChapter }) {
    /** @param {number} inset */
    const path = (inset) => `${pathThrough(outline(inset))}Z`;
    const minutes = Array.from({ length: 60 }, (_, minute) => minute)
      .filter((minute) => minute % 5)
      .map((minute) => `${pathThrough([onChapter(minute / 5)])}h0`);
    const [width, height] = [2 * half.x, 2 * half.y];
    put(byId("clock"), { x: 0, y: 0, width, height });
    setAttributes(byId("clock"), { viewBox: `${-half.x} ${-half.y} ${width} ${height}` });
    setAttributes(byId("rim"), { d: path(0.5) });
    setAttributes(byId("chapter"), { d: path(bezel) });
    setAttributes(byId("baize"), { d: path(bezel + chapter), "stroke-width": chapter / 12 });
    const underRim = path(bezel + 1.14 * chapter);
    setAttributes(byId("baize-shadow"), { d: underRim, "stroke-width": chapter / 5 });
    setAttributes(byId("minutes"), { d: minutes.join(""), "stroke-width": chapter / 9 });
  }

  /**
   * Turns a hand to an hour by the shorter direction.
   * @param {HTMLElement} hand
   * @param {Geometry} geometry
   * @param {number} hour
   */
  function point(hand, { angleOf }, hour) {
    const before = angles.get(hand) ?? 0;
    const turn = (angleOf(hour) * 180) / Math.PI - before;
    const angle = before + turn - 360 * Math.round(turn / 360);
    angles.set(hand, angle);
    hand.style.transform = `rotate(${angle.toFixed(1)}deg)`;
  }

  /** @type {(scene: Scene, geometry: Geometry) => void} */
  function drawHands({ position, mode, hands }, geometry) {
    // Before a deal begins, the hands show ten past ten, as they do in a clockmaker's window.
    const isOnShow = mode === "waiting" && position.step === 0;
    hide(byId("maker"), !isOnShow);
    for (const hand of [hourHand, minuteHand]) hide(hand, !isOnShow && !hands);
    point(hourHand, geometry, isOnShow ? 10 + 1 / 6 : hourOf(hands ?? "Q"));
    point(minuteHand, geometry, isOnShow ? 2 : 0);
  }

  /**
   * Lights a crown for each sorted king. After the deal, the crowns make room for the score.
   * @param {Scene} scene
   */
  function drawKings({ position, over, holdsLastKing, onlyKingsLeft }) {
    const home = position.piles.K.sorted.length;
    setAttributes(kings, { "data-home": home, "aria-label": t("table.kings", { home }) });
    for (const [index, crown] of all(".crown", kings).entries())
      crown.classList.toggle("home", index < home);
    kings.classList.toggle("last-king", holdsLastKing);
    kings.classList.toggle("only-kings", onlyKingsLeft);
    hide(kings, over);
  }

  return {
    /** @param {Geometry} geometry */
    layOut(geometry) {
      const { card, dial, onChapter } = geometry;
      /** @type {(length: number) => Box} */
      const hand = (length) => {
        return { x: 0, y: (-length * card) / 2, width: HANDS.width * card, height: length * card };
      };
      layOutCase(geometry);
      for (const id of ["dial", "rays"])
        put(byId(id), { x: 0, y: 0, width: 2 * dial, height: 2 * dial });
      for (const [index, numeral] of numerals.entries()) put(numeral, onChapter(index + 1));
      put(hourHand, hand(HANDS.hour));
      put(minuteHand, hand(HANDS.minute));
      put(kings, geometry.kings);
      byId("maker").style.setProperty("--smallest", `${(100 * SMALLEST_NAME) / dial}px`);
    },

    /** @type {(scene: Scene, geometry: Geometry) => void} */
    draw(scene, geometry) {
      const { piles } = scene.position;
      for (const [index, rank] of HOURS.entries())
        numerals[index].toggleAttribute("data-complete", piles[rank].sorted.length === 4);
      byId("cloth").classList.toggle("won", isWon(scene));
      hide(byId("rays"), !isWon(scene));
      drawKings(scene);
      drawHands(scene, geometry);
    },
  };
}
