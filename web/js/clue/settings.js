// How a person likes a game of Clue to be shown. It is stored.

import { keep } from "../core/state.js";

/** @import { State } from "../core/state.js" */

const USUAL = {
  speed: "normal",
  watchingSpeed: "normal",
  coordinates: false,
  percentages: false,
  /** Whether the pages show what only the authors of bots need. */
  isAuthor: false,
  /** Whether one's turn comes with a sound and a vibration, at a table with friends. */
  calls: true,
  /** One of `HELPS` by seat on a shared device, and otherwise under "own". */
  help: /** @type {Record<string, string>} */ ({}),
  /** The questions whose tips have been seen, or "all". */
  taught: /** @type {string[]} */ ([]),
};
/** Settings that were stored before `help` say only whether the notepad fills itself in.
 * @typedef {typeof USUAL & {notepad?: boolean, notepadOfSeat?: Record<number, boolean>}} Settings */

/** How much a notepad marks by itself: nothing but the hand, what was seen, or all that follows. */
export const HELPS = /** @type {const} */ (["none", "seen", "all"]);

/** @param {State} state */
export const settings = ({ stored }) => ({ ...USUAL, ...stored.table });

/** @template {State} S @param {S} state @param {Partial<Settings>} changes */
export const changeSettings = (state, changes) => keep(state, { table: { ...state.stored.table, ...changes } });

/** @param {State} state @param {number | null} seat on a shared device */
export function helpFor(state, seat) {
  const { help, notepad, notepadOfSeat, percentages } = settings(state);
  // A filled notepad was stored for everybody, so it was a choice only for a seat, or along with percentages.
  const wasFilled = seat === null ? notepad && (percentages || undefined) : notepadOfSeat?.[seat];
  const earlier = wasFilled === undefined ? "seen" : wasFilled ? "all" : "none";
  return HELPS.find((name) => name === help[seat ?? "own"]) ?? earlier;
}
