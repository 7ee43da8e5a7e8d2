// The few sounds of the games, and their switch. A page that uses them stores `sounds`.

import { keep, onDevice, to } from "../core/state.js";
import { t } from "../words.js";
import { checkbox } from "./controls.js";

/** @import { State } from "../core/state.js" */

/** In hertz. */
const TUNES = { scored: [440], won: [523, 659, 784, 1047], ended: [392, 330] };

/** @template {State} S @param {S} state @param {keyof typeof TUNES} name */
export const sound = (state, name) => (state.stored.sounds ? onDevice(state, "play", TUNES[name]) : state);

/** @param {State} state */
export const soundSwitch = ({ stored }) => checkbox(t("sounds"), stored.sounds, (sounds) => to(keep, { sounds }));
