// How a person likes a game of Clue to be shown. It is stored.

import { load, save } from "../storage.js";

/** Milliseconds for a frame. @type {Record<string, number>} */
export const SPEEDS = { slow: 1600, normal: 800, fast: 250, instant: 0 };

/** @param {string} table which game it is */
export function settingsFor(table) {
  const stored = {
    coordinates: false,
    table: "",
    notepadOfSeat: /** @type {Record<number, boolean>} */ ({}),
    ...load("table", { speed: "normal", notepad: true }),
  };
  // "instant" skips one game. Kept, it would end the next one before it was seen.
  const speed = stored.speed === "instant" && stored.table !== table ? "normal" : stored.speed;
  return {
    ...stored,
    table,
    speed,
    /** @param {Partial<typeof stored>} changes */
    change(changes) {
      save("table", Object.assign(this, changes));
    },
  };
}

/** Whether the notepad fills itself in. On a shared device each `seat` chooses for itself.
 * @param {Settings} settings @param {number | null} seat */
export const autoFillFor = (settings, seat) => ({
  isOn: () => (seat === null ? settings.notepad : (settings.notepadOfSeat[seat] ?? true)),
  set: (/** @type {boolean} */ isOn) =>
    settings.change(seat === null ? { notepad: isOn } : { notepadOfSeat: { ...settings.notepadOfSeat, [seat]: isOn } }),
});

/** @typedef {ReturnType<typeof settingsFor>} Settings */
