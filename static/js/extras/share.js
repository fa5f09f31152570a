// A deal's link: by the device's own sharing, else the clipboard, else as text to select.

import { byId } from "../dom.js";
import { scene } from "../play/session.js";
import { closeDialogs, openDialog } from "../screen/dialogs.js";
import { tell } from "../screen/message.js";
import { dealName, t } from "../words.js";

byId("menu-share").addEventListener("click", async () => {
  if (!scene) return;
  const { deal, rule } = scene.game.entry;
  const query = new URLSearchParams({ deal: `${deal}`.replaceAll(" ", ""), rule });
  const url = `${location.origin}${location.pathname}?${query}`;
  closeDialogs();
  if ((await shared(url, dealName(deal))) || (await copied(url))) return;
  const field = /** @type {HTMLInputElement} */ (byId("share-link"));
  field.value = url;
  await openDialog("share");
  field.select();
});

/**
 * @param {string} url
 * @param {string} title
 */
async function shared(url, title) {
  try {
    await navigator.share({ url, title });
    return true;
  } catch (error) {
    // Cancelling is an answer too.
    return error instanceof DOMException && error.name === "AbortError";
  }
}

/** @param {string} url */
async function copied(url) {
  try {
    await navigator.clipboard.writeText(url);
  } catch {
    return false;
  }
  tell(t("message.copied"));
  return true;
}
