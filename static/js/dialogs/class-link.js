// A link that carries the rule and the ways to play, and its QR code, to show to a class.

import { ignoreFailure, request } from "../platform/api.js";
import { WAYS } from "../sync/settings.js";
import { byId, hide, html, setText } from "../view/dom.js";
import { drawQr, isLoopback } from "./qr.js";

// A pupil may need these, whatever the teacher has.
const NEVER_TURNED_OFF = ["large_print", "voice"];

/** @param {Parts} parts */
export function createClassLinkDialog({ session, dealer, settings, words }) {
  const { t } = words;
  const withDeal = /** @type {HTMLInputElement} */ (byId("class-deal"));
  const [address, picture] = ["class-address", "class-qr"].map(byId);
  /** @param {string} link */
  const showLink = (link) =>
    address.replaceChildren(...link.split(/(?=&)/).flatMap((part) => [part, html("wbr")]));

  async function show() {
    const [values, rule] = [settings.now(), dealer.ruleInPlay()];
    const deal = withDeal.checked && session.scene()?.game.deal;
    const query = new URLSearchParams(deal ? { deal, rule } : { rule });
    const named = WAYS.filter((name) => values[name] || !NEVER_TURNED_OFF.includes(name));
    for (const name of named) query.set(name, values[name] ? "1" : "0");
    const path = `${location.pathname}?${query}`;
    const carried = [t(`rule.${rule}`), words.ways(values), deal && words.deal(deal)];
    setText(byId("class-ways"), carried.filter(Boolean).join(" · "));
    showLink(location.origin + path);
    picture.replaceChildren();
    /** @type {Api.QrCode | undefined} */
    const made = await request("POST", "/qr-codes", { path }).catch(ignoreFailure);
    if (!address.textContent?.endsWith(path)) return;
    hide(byId("class-loopback"), !made || !isLoopback(made.url));
    setText(byId("class-note"), made ? "" : t("message.needs_server"));
    hide(picture, !made);
    if (!made) return;
    showLink(made.url);
    drawQr(picture, made.qr);
  }

  withDeal.addEventListener("change", show);
  byId("class-print").addEventListener("click", () => print());
  return show;
}
