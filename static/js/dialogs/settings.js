// The Settings dialog. Each input is named after its setting, so a new setting needs no code here.

import { byId, hide, setText } from "../common/dom.js";

/**
 * @param {Needs<
 *   | "settings" | "sync" | "session" | "dealer"
 *   | "sound" | "voice" | "words" | "language"
 * >} parts
 */
export function createSettingsDialog({
  settings,
  sync,
  session,
  dealer,
  sound,
  voice,
  words,
  language,
}) {
  const dialog = byId("settings");
  const inputs = [...dialog.querySelectorAll("input")];

  function show(note = "") {
    /** @type {Record<string, unknown>} */
    const now = settings.now();
    for (const input of inputs) {
      input.checked =
        input.type === "radio" ? now[input.name] === input.value : now[input.name] === true;
    }
    const rule = session.scene()?.game.rule ?? now.rule;
    const isOther = rule !== now.rule;
    const otherRule = isOther ? words.t("table.other_rule", { rule: words.t(`rule.${rule}`) }) : "";
    setText(byId("settings-note"), note || otherRule);
  }

  // A linked device may change a setting, or the game, while this dialog is open.
  const showIfOpen = () => dialog.matches("[open]") && !dealer.isAwaiting() && show();
  settings.changed.on(showIfOpen);
  session.shown.on(showIfOpen);

  function showVoice() {
    hide(byId("no-voice"), voice.isAvailable());
  }
  window.speechSynthesis?.addEventListener?.("voiceschanged", showVoice);

  for (const input of inputs) {
    // Listen for `click`, because `change` does not fire on a radio button that is already checked.
    // After Carry on, the game on the table has another rule, and the checked one leads back.
    input.addEventListener("click", async () => {
      const { name, type, value, checked } = input;
      if (name === "rule") {
        setText(byId("settings-note"), words.t("message.dealing"));
        const outcome = await dealer.chooseRule(/** @type {Rule} */ (value));
        show(outcome === "failed" ? words.t("message.no_spares") : "");
      } else {
        settings.choose({ [name]: type === "radio" ? value : checked });
        show();
      }
      if (name === "sound") sound.playSample();
      if (name === "voice") voice.say(words.t("spoken.sample"));
      sync.now();
    });
  }

  for (const link of dialog.querySelectorAll("a")) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      settings.choose({ language: /** @type {Api.Settings["language"]} */ (link.hreflang) });
      language.follow();
    });
  }

  return () => {
    show();
    showVoice();
  };
}
