/** @import { Rule } from "../types.js" */

import * as store from "./store.js";

/** @typedef {{ rule: Rule, language: string | null, sound: boolean, letter_keys: boolean }} Settings */

/** @type {Settings} */
const DEFAULTS = { rule: "classic", language: null, sound: false, letter_keys: true };

/** @returns {Partial<Settings>} */
const chosen = () => store.read("settings") ?? {};

/** @returns {Settings} */
export const settings = () => ({ ...DEFAULTS, ...chosen() });

/** @param {Partial<Settings>} changes */
export const choose = (changes) => store.write("settings", { ...chosen(), ...changes });

/** The choices, if the server has yet to hear of any of them. */
export function unsentSettings() {
  const sent = store.read("settings-sent") ?? {};
  const choices = chosen();
  return Object.entries(choices).some(([name, value]) => sent[name] !== value) ? choices : null;
}

/**
 * Notes what the server has, and takes from it whatever has not been chosen here.
 * @param {Record<string, unknown>} theirs
 */
export function hearSettings(theirs) {
  const set = Object.fromEntries(Object.entries(theirs).filter(([, value]) => value !== null));
  store.write("settings-sent", set);
  store.write("settings", { ...set, ...chosen() });
}

export const forgetSentSettings = () => store.remove("settings-sent");
