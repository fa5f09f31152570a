// The one line of message. It is also all that a screen reader is told, so nothing is said twice.

import { all, byId, setText } from "../../common/dom.js";
import { signal } from "../../platform/signal.js";
import { createNarration } from "./narration.js";

// After a deal, a message stands in for the result's reason for this long.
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
   * One new node: a screen reader may speak several out of order, and an old one not at all.
   * @param {string} text
   * @param {string} [onResult] What stands in for a result's reason, where there is little room.
   */
  function say(text, onResult = text) {
    clearTimeout(timer);
    setText(byId("result-notice"), session.scene()?.over ? onResult : "");
    // To say nothing again would cut off the result that is being read aloud.
    if (!text && !message.firstChild) return;
    message.replaceChildren(...(text ? [text] : []));
    byId("result-reason").classList.toggle("replaced", text !== "");
    said.emit(text);
  }

  function narrate(scene = session.scene()) {
    // The cards of a pile that is turned over are in view, and need naming only aloud.
    const inShort = scene?.turned && t("message.left_here", { pile: pile(scene.turned) });
    say(scene ? describe(scene) : t("message.press_start"), inShort);
    if (scene?.over && scene.cause === "elsewhere") timer = setTimeout(say, NOTICE_MS, "");
  }

  return {
    said,
    narrate,

    /** @param {string} notice */
    tell(notice) {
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
