// Shows the frames of a game of Clue at a pace that can be watched. A question or an ending counts only once the frame
// on show is the latest.

import { to } from "../core/state.js";
import { field, select } from "../ui/controls.js";
import { t } from "../words.js";
import { alter, hasBegun, lookForNews } from "./following.js";
import { changeSettings, settings } from "./settings.js";

/** @import { AtTable, Table } from "./following.js" */

/** Milliseconds for a frame at the usual speed. */
const DURATIONS = { start: 300, walk: 1000, suggestion: 2400, accusation: 2600, forfeit: 1500 };
/** A person has seen their own dice already, and is waiting. */
const OWN_WALK = 500;
/** How long things take, as a share of their usual time. */
const SPEEDS = { slow: 1.8, normal: 1, fast: 0.4, instant: 0 };
const SPEED_NAMES = /** @type {(keyof typeof SPEEDS)[]} */ (Object.keys(SPEEDS));

/** The frames up to and including the one on show. @param {Table} table */
export const past = ({ frames, position }) => frames.slice(0, (position ?? 0) + 1);

/** @param {Table} table */
export const frameOf = ({ frames, position }) => frames[position ?? 0];

/** Whether the viewer has yet to take up their cards. @param {Table} table */
export const isDealing = (table) =>
  Boolean(table.setup?.notepad) && !table.dealsSeen.some((seat) => seat === table.setup?.you) && !hasBegun(table);

/** The latest news, or nothing while something earlier is on show. @param {Table} table */
export const present = (table) => (table.position === table.frames.length - 1 && !isDealing(table) ? table.news : null);

/** @param {AtTable} state */
function speedOf(state) {
  const [{ page, isInstant }, { speed, watchingSpeed }] = [state.table, settings(state)];
  const wish = page === "clue" ? speed : isInstant ? "instant" : watchingSpeed;
  return SPEED_NAMES.find((name) => name === wish) ?? "normal";
}

/** @template {AtTable} S @param {S} state @param {number} position @param {number} duration */
export const moveTo = (state, position, duration = 0) =>
  alter(state, {
    position: Math.max(0, Math.min(position, state.table.frames.length - 1)),
    duration,
    isMoving: duration > 0,
  });

/** The rules have everybody move before they accuse. For a person the service does that, and it is not worth watching.
 * @param {Table} table @param {number} position */
function isWalkToAccuse({ frames, cast, page }, position) {
  const [walk, next] = [frames[position]?.happening, frames[position + 1]?.happening];
  return page === "clue" && walk?.kind === "walk" && next?.kind === "accusation" && !cast[walk.seat].level;
}

/** Goes on to the next frame, if it is time. @template {AtTable} S @param {S} state */
export function playOn(state) {
  const { table } = state;
  const following = (table.position ?? 0) + 1;
  const position = following + Number(isWalkToAccuse(table, following));
  const [next, pace] = [table.frames[position]?.happening, SPEEDS[speedOf(state)]];
  if (!next || table.isPaused || table.isMoving || isDealing(table)) return state;
  const isOwnWalk = next.kind === "walk" && next.seat === table.setup?.you;
  return moveTo(state, pace > 0 ? position : Infinity, pace * (isOwnWalk ? OWN_WALK : DURATIONS[next.kind]));
}

/** @param {AtTable} state */
const comeToRest = (state) => alter(state, { isMoving: false });

/** @param {AtTable} state */
export const tableErrands = ({ table }) => [
  lookForNews(table),
  table.isMoving && { delay: table.duration, name: `${table.id} ${table.position}`, done: comeToRest },
];

/** For a watcher, "instant" skips one game. Kept, it would end the next one before it was seen.
 * @param {AtTable} state @param {string} speed */
function chooseSpeed(state, speed) {
  if (state.table.page === "clue") return changeSettings(comeToRest(state), { speed });
  const isInstant = speed === "instant";
  return changeSettings(alter(comeToRest(state), { isInstant }), isInstant ? {} : { watchingSpeed: speed });
}

/** @param {AtTable} state */
export const speedControl = (state) =>
  field(
    t("speed.label"),
    select(
      SPEED_NAMES.map((name) => [name, t(`speed.${name}`)]),
      speedOf(state),
      (speed) => to(chooseSpeed, speed),
      { "aria-label": t("speed.label") },
    ),
  );
