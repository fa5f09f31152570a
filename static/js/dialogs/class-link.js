// A link that carries the rule and the ways to play, and its QR code, to show to a class.

import { ignoreFailure, request } from "../platform/api.js";
import { WAYS } from "../sync/settings.js";
import { byId, hide, html, setText } from "../view/dom.js";
import { drawQr, isLoopback } from "./qr.js";

/** @param {Parts} parts */
export function createClassLinkDialog({ session, dealer, settings, words }) {
  const { t } = words;
  const withDeal = /** @type {HTMLInputElement} */ (byId("class-deal"));
  const [address, picture] = ["class-address", "class-qr"].map(byId);
  let wanted = "";

  async function show() {
    const [values, rule] = [settings.now(), dealer.ruleInPlay()];
    const deal = withDeal.checked && session.scene()?.game.deal;
    const query = new URLSearchParams(deal ? { deal, rule } : { rule });
    for (const name of WAYS) if (values[name]) query.set(name, "1");
    const path = `${location.pathname}?${query}`;
    const carried = [t(`rule.${rule}`), words.ways(values), deal && words.deal(deal)];
    wanted = path;
    picture.replaceChildren();
    /** @type {Api.QrCode | undefined} */
    const made = await request("POST", "/qr-codes", { path }).catch(ignoreFailure);
    if (wanted !== path) return;
    const link = made?.url ?? location.origin + path;
    setText(byId("class-ways"), carried.filter(Boolean).join(" · "));
    address.replaceChildren(...link.split(/(?=&)/).flatMap((part) => [part, html("wbr")]));
    hide(byId("class-loopback"), !isLoopback(link));
    setText(byId("class-note"), made ? "" : t("message.needs_server"));
    hide(picture, !made);
    if (made) drawQr(picture, made.qr);
  }

  withDeal.addEventListener("change", show);
  byId("class-print").addEventListener("click", () => print());
  return show;
}
