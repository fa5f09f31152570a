// The game's line of message. It is also the live region for screen readers, so nothing is said
// twice.

import { all, byId, setText } from "../../common/dom.js";
import { signal } from "../../platform/signal.js";
import { createNarration } from "./narration.js";

// After a deal has ended, a notice replaces the result's sentence for this long.
const NOTICE_MS = 6000;

/** @param {Needs<"words" | "session" | "games">} parts */
export function createMessage({ words, session, games }) {
  const { t, pile } = words;
  const describe = createNarration({ words, games });
  const message = byId("message");
  /** @type {ReturnType<typeof signal<string>>} */
  const said = signal();
  let timer = 0;

  /**
   * Shows a message as a single new text node. A screen reader may speak several nodes out of
   * order, and may not speak a reused one at all.
   * @param {string} text
   * @param {string} [onResult] A shorter text for the result panel, where it replaces the result's
   *   sentence.
   */
  function say(text, onResult = text) {
    clearTimeout(timer);
    setText(byId("result-notice"), session.scene()?.over ? onResult : "");
    // Skip a second empty message, which would interrupt the result being read aloud.
    if (!text && !message.firstChild) return;
    message.replaceChildren(...(text ? [text] : []));
    byId("result-reason").classList.toggle("replaced", text !== "");
    said.emit(text);
  }

  function narrate(scene = session.scene()) {
    // The cards of a turned-over pile are visible, so only the spoken message lists them.
    const inShort = scene?.turned && t("message.left_here", { pile: pile(scene.turned) });
    say(scene ? describe(scene) : t("message.press_start"), inShort);
    if (scene?.over && scene.cause === "elsewhere") timer = setTimeout(say, NOTICE_MS, "");
  }

  return {
    said,
    narrate,

    /** @param {string} notice The notice's key in the `message` section of the texts. */
    show(notice) {
      const scene = session.scene();
      say(t(`message.${notice}`, { pile: pile(scene?.due) }));
      if (scene?.over && notice !== "dealing") timer = setTimeout(say, NOTICE_MS, "");
    },

    /** Clears messages that said the server was unreachable. */
    serverIsBack() {
      const stale = [t("message.needs_server"), t("message.no_spares"), t("message.unsaved")];
      if (stale.includes(message.textContent ?? "")) narrate();
      for (const note of all("dialog p[role]")) {
        if (stale.includes(note.textContent ?? "")) setText(note, "");
      }
    },
  };
}
