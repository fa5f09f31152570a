// The dialog that gives a teacher a link to the chosen lesson and its QR code, to show or print.

/** @import { Texts } from "../common/texts.js" */
/** @import { ChosenLesson } from "./address.js" */

import { byId, hide, html, setText } from "../common/dom.js";
import { drawQr, isLoopback } from "../common/qr.js";
import { ignoreFailure, request } from "../platform/api.js";
import { searchFor } from "./address.js";

// A class's deal has at most five digits, so that it is easy to copy from a board.
const LAST_CLASS_DEAL = 99_999;

const drawDeal = () => `${1 + (crypto.getRandomValues(new Uint32Array(1))[0] % LAST_CLASS_DEAL)}`;

/**
 * @param {Texts} texts
 * @param {() => ChosenLesson} chosen Returns the lesson that is selected in the chooser.
 * @param {(deal: string | null) => void} useDeal Gives the teacher's own page the class's deal.
 */
export function listenToClassLink({ t }, chosen, useDeal) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("class-link"));
  const withDeal = /** @type {HTMLInputElement} */ (byId("class-deal"));
  const [address, picture, note] = ["class-address", "class-qr", "class-note"].map(byId);
  let showings = 0;

  /**
   * Shows the link so that it can wrap only before a query parameter.
   * @param {string} link
   */
  function showLink(link) {
    address.replaceChildren(...link.split(/(?=[?&])/).flatMap((part) => [part, html("wbr")]));
  }

  async function show() {
    const showing = ++showings;
    const lesson = chosen();
    const names = [t(`lesson_name.${lesson.activity}`), t(`lesson_name.level_${lesson.level}`)];
    const hasQuestions = lesson.activity !== "free_clock";
    hide(byId("class-same"), !hasQuestions);
    setText(byId("class-lesson"), names.join(" · "));
    picture.replaceChildren();
    const deal = withDeal.checked && hasQuestions ? (lesson.deal ?? drawDeal()) : null;
    useDeal(deal);
    const path = location.pathname + searchFor({ ...lesson, deal });
    setText(note, "");
    showLink(new URL(path, location.href).href);
    /** @type {Api.QrCode | undefined} */
    const made = await request("POST", "/qr-codes", { path }).catch(ignoreFailure);
    if (showing !== showings) return;
    hide(byId("class-loopback"), !made || !isLoopback(made.url));
    hide(picture, !made);
    if (!made) return setText(note, t("lesson_say.no_server"));
    showLink(made.url);
    drawQr(picture, made.qr);
  }

  /** Without a clipboard, as over plain HTTP, the link is selected for the teacher to copy. */
  async function copy() {
    try {
      await navigator.clipboard.writeText(`${address.textContent}`);
      setText(note, t("lesson_say.copied"));
    } catch {
      getSelection()?.selectAllChildren(address);
      setText(note, t("lesson_say.copy_it"));
    }
  }

  byId("open-class-link").addEventListener("click", () => {
    withDeal.checked = true;
    dialog.showModal();
    show();
  });
  withDeal.addEventListener("change", show);
  byId("class-copy").addEventListener("click", copy);
  byId("class-print").addEventListener("click", () => print());
  byId("class-close").addEventListener("click", () => dialog.close());
  addEventListener("popstate", () => dialog.close());
}
