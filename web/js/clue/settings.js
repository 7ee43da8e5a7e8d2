// How a person likes a game of Clue to be shown. It is stored.

import { field, select } from "../dom.js";
import { load, save } from "../storage/items.js";
import { t } from "../words.js";

/** How long things take, as a share of their usual time. */
const SPEEDS = { slow: 1.8, normal: 1, fast: 0.4, instant: 0 };
const SPEED_NAMES = /** @type {(keyof typeof SPEEDS)[]} */ (Object.keys(SPEEDS));

const USUAL = {
  speed: "normal",
  /** The game in which the speed was chosen. */
  table: "",
  coordinates: false,
  percentages: false,
  notepad: true,
  notepadOfSeat: /** @type {Record<number, boolean>} */ ({}),
  /** The questions whose tips have been seen, or "all". */
  taught: /** @type {string[]} */ ([]),
};

export const settings = () => ({ ...USUAL, ...load("table", /** @type {Partial<typeof USUAL>} */ ({})) });

/** @param {Partial<typeof USUAL>} changes */
export const changeSettings = (changes) => save("table", { ...settings(), ...changes });

/** On a shared device each `seat` chooses for itself. @param {number | null} seat */
export const fillsNotepad = (seat) => (seat === null ? settings().notepad : (settings().notepadOfSeat[seat] ?? true));

/** @param {number | null} seat @param {boolean} isOn */
export const setFillsNotepad = (seat, isOn) =>
  changeSettings(seat === null ? { notepad: isOn } : { notepadOfSeat: { ...settings().notepadOfSeat, [seat]: isOn } });

/** @param {import("./playback.js").Playback} playback @param {boolean} isWatched */
export function speedControl(playback, isWatched) {
  const table = `${playback.viewpoint.table}/${playback.latest.number}`;
  const stored = settings();
  // For a watcher, "instant" skips one game. Kept, it would end the next one before it was seen.
  const isSpent = isWatched && stored.speed === "instant" && stored.table !== table;
  const speed = SPEED_NAMES.find((name) => name === stored.speed && !isSpent) ?? "normal";
  playback.pace = SPEEDS[speed];
  /** @param {string} chosen */
  function choose(chosen) {
    changeSettings({ speed: chosen, table });
    playback.pace = SPEEDS[SPEED_NAMES.find((name) => name === chosen) ?? "normal"];
    playback.wake();
  }
  return field(
    t("speed.label"),
    select(
      SPEED_NAMES.map((name) => [name, t(`speed.${name}`)]),
      speed,
      choose,
      { "aria-label": t("speed.label") },
    ),
  );
}
