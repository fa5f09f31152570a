import { byId, setText } from "../dom.js";
import { isRule, openRule, ruleInPlay } from "../play/dealer.js";
import { choose, settings } from "../save/settings.js";
import { syncNow } from "../save/sync.js";
import { playTune } from "../screen/sound.js";
import { t } from "../words.js";
import { rememberLanguage } from "./offline.js";

// The next page sends the choice anyway, so do not keep the player waiting.
const LANGUAGE_PATIENCE_MS = 1000;

const dialog = byId("settings");
const inputs = [...dialog.querySelectorAll("input")];

function showSettings() {
  const { sound, letter_keys } = settings();
  for (const input of inputs) {
    if (input.name === "rule") input.checked = input.value === ruleInPlay();
    else input.checked = input.name === "sound" ? sound : letter_keys;
  }
  for (const hint of document.querySelectorAll(".letter-key")) {
    hint.toggleAttribute("hidden", !letter_keys);
  }
}

showSettings();
dialog.addEventListener("opening", () => {
  setText(byId("settings-error"), "");
  showSettings();
});

for (const input of inputs) {
  input.addEventListener("change", async () => {
    if (isRule(input.value)) {
      const opened = await openRule(input.value);
      setText(byId("settings-error"), opened ? "" : t("message.no_spares"));
    } else {
      choose({ [input.name]: input.checked });
      if (input.name === "sound") playTune("group");
    }
    showSettings();
    syncNow();
  });
}

for (const link of dialog.querySelectorAll("a")) {
  link.addEventListener("click", async (event) => {
    event.preventDefault();
    choose({ language: link.hreflang });
    const patience = new Promise((resolve) => setTimeout(resolve, LANGUAGE_PATIENCE_MS));
    await Promise.race([Promise.all([syncNow(), rememberLanguage()]), patience]);
    location.replace(link.href);
  });
}
