// The clock that the piles lie on: its case, numerals, hands and windows.

/** @import { Scene } from "../game/session.js" */
/** @import { Geometry, Point } from "./geometry.js" */
/** @import { Words } from "./words.js" */

import { HOURS, hourOf } from "../game/cursor.js";
import { byId, hide, put, setAttributes, setText } from "./dom.js";
import { isWon } from "./result.js";

// As shares of the way to a pile. A hand that points nowhere draws in under the centre pile.
const HOUR_HAND = 0.74;
const DRAWN_IN = 0.15;

const written = (/** @type {Point} */ { x, y }) => `${x.toFixed(2)} ${y.toFixed(2)}`;

/** @param {Words} words */
export function createClock({ t }) {
  const [hand, minuteHand, kings, figures] = ["hand", "minute-hand", "kings", "time"].map(byId);
  const numerals = [...document.querySelectorAll("[data-hour]")];
  /** @type {Map<HTMLElement, number>} Each hand's angle, with all the turns that it has made. */
  const angles = new Map();

  /** @param {Geometry} geometry */
  function layOutCase({ half, bezel, chapter, outline, onChapter }) {
    const path = (/** @type {number} */ inset) => `M${outline(inset).map(written).join("L")}Z`;
    const minutes = Array.from({ length: 60 }, (_, minute) => minute)
      .filter((minute) => minute % 5)
      .map((minute) => `M${written(onChapter(minute / 5))}h0`);
    const [width, height] = [2 * half.x, 2 * half.y];
    put(byId("clock"), { x: 0, y: 0, width, height });
    setAttributes(byId("clock"), { viewBox: `${-half.x} ${-half.y} ${width} ${height}` });
    setAttributes(byId("rim"), { d: path(0.5) });
    setAttributes(byId("chapter"), { d: path(bezel) });
    setAttributes(byId("baize"), { d: path(bezel + chapter), "stroke-width": chapter / 12 });
    setAttributes(byId("baize-shadow"), {
      d: path(bezel + 1.14 * chapter),
      "stroke-width": chapter / 5,
    });
    setAttributes(byId("minutes"), { d: minutes.join(""), "stroke-width": chapter / 9 });
  }

  /** @type {(element: HTMLElement, geometry: Geometry, rank: string | null, share: number) => void} */
  function point(element, { angleOf, reach }, rank, share) {
    let angle = angles.get(element) ?? 0;
    let length = DRAWN_IN;
    if (rank && rank !== "K") {
      const turn = (angleOf(hourOf(rank)) * 180) / Math.PI - angle;
      // The short way round.
      angle += turn - 360 * Math.round(turn / 360);
      length = (share * reach(rank)) / reach("3");
    }
    angles.set(element, angle);
    element.style.transform = `rotate(${angle.toFixed(1)}deg) scale(${length.toFixed(3)})`;
  }

  /** @type {(scene: Scene, geometry: Geometry) => void} */
  function pointHands({ position, mode, target, restartAt, aim, time }, geometry) {
    if (time) {
      // A short hour hand would end under the held card.
      point(hand, geometry, time, position.held && "234".includes(time) ? 1 : HOUR_HAND);
      point(minuteHand, geometry, "Q", 1);
    } else if (mode === "waiting" && position.step === 0) {
      // Ten past ten, as in a clockmaker's window.
      point(hand, geometry, "T", 0.87 * HOUR_HAND);
      point(minuteHand, geometry, "2", 0.87);
    } else {
      point(hand, geometry, position.held ? (aim ?? target) : (position.source ?? restartAt), 1);
      point(minuteHand, geometry, null, 1);
    }
  }

  /** @type {(time: string, geometry: Geometry) => void} Its window keeps out of the hands' way. */
  function showFigures(time, { card }) {
    const spot = "89T".includes(time) ? { x: 0, y: 2.1 * card } : { x: -1.5 * card, y: 0 };
    const text = `${hourOf(time)}:00`;
    put(figures, { ...spot, width: 1.5 * card, height: 0.625 * card });
    setText(/** @type {Element} */ (figures.lastChild), text);
    setAttributes(figures, { "aria-label": text });
  }

  return {
    /** @param {Geometry} geometry */
    layOut(geometry) {
      const { card, dial, reach, onChapter } = geometry;
      layOutCase(geometry);
      for (const id of ["dial", "rays"])
        put(byId(id), { x: 0, y: 0, width: 2 * dial, height: 2 * dial });
      for (const [index, numeral] of numerals.entries()) put(numeral, onChapter(index + 1));
      const length = reach("3");
      for (const each of [hand, minuteHand])
        put(each, { x: 0, y: -length / 2, width: length / 5, height: length });
      put(kings, { x: 0, y: 1.45 * card, width: 1.75 * card, height: 0.55 * card });
    },

    /** @type {(scene: Scene, geometry: Geometry) => void} */
    draw(scene, geometry) {
      const { piles } = scene.position;
      for (const [index, rank] of HOURS.entries())
        numerals[index].toggleAttribute("data-complete", piles[rank].sorted.length === 4);
      const home = piles.K.sorted.length;
      setAttributes(kings, { "data-home": home, "aria-label": t("table.kings", { home }) });
      // The score takes their place.
      hide(kings, scene.over);
      hide(byId("maker"), scene.over || scene.mode !== "waiting");
      byId("cloth").classList.toggle("won", isWon(scene));
      hide(figures, !scene.time);
      if (scene.time) showFigures(scene.time, geometry);
      pointHands(scene, geometry);
    },
  };
}
