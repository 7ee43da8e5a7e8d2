// Tells somebody who is looking elsewhere that it is their turn: in the tab's title, with a sound, and with a vibration.

import { t } from "../words.js";
import { playNotes, prepareSound } from "./sound.js";

/** Nothing where nobody else is playing. @typedef {{isAwaited: boolean, isLoud: boolean} | null} Call */

let wasAwaited = false;

/** @param {Call} call @param {string} title the page's own */
export function callPlayer(call, title) {
  const { isAwaited = false, isLoud = false } = call ?? {};
  const wanted = isAwaited ? `● ${t("turn.yours")} · ${title}` : title;
  if (document.title !== wanted) document.title = wanted;
  if (isLoud) prepareSound();
  if (isLoud && isAwaited && !wasAwaited && (navigator.userActivation?.hasBeenActive ?? true)) {
    playNotes([660, 880]);
    navigator.vibrate?.([120, 60, 120]);
  }
  wasAwaited = isAwaited;
}
