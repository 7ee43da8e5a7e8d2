// How a person likes a game of Clue to be shown. It is stored.

import { keep } from "../core/state.js";

/** @import { State } from "../core/state.js" */

const USUAL = {
  speed: "normal",
  watchingSpeed: "normal",
  coordinates: false,
  percentages: false,
  notepad: true,
  /** Whether one's turn comes with a sound and a vibration, at a table with friends. */
  calls: true,
  /** On a shared device each seat chooses for itself. */
  notepadOfSeat: /** @type {Record<number, boolean>} */ ({}),
  /** The questions whose tips have been seen, or "all". */
  taught: /** @type {string[]} */ ([]),
};
/** @typedef {typeof USUAL} Settings */

/** @param {State} state */
export const settings = ({ stored }) => ({ ...USUAL, ...stored.table });

/** @template {State} S @param {S} state @param {Partial<Settings>} changes */
export const changeSettings = (state, changes) => keep(state, { table: { ...state.stored.table, ...changes } });
