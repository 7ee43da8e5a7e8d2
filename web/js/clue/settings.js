// How a person likes a game of Clue to be shown. It is stored.

import { load, save } from "../storage.js";

/** Milliseconds for a frame. @type {Record<string, number>} */
export const SPEEDS = { slow: 1600, normal: 800, fast: 250, instant: 0 };

/** @param {string} table which game it is */
export function settingsFor(table) {
  const stored = { coordinates: false, table: "", ...load("table", { speed: "normal", notepad: true }) };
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

/** @typedef {ReturnType<typeof settingsFor>} Settings */
