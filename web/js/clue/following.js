// What a page knows of a table of Clue, and how it keeps up with the service.

import { Refusal } from "../core/answers.js";
import { asking, tell } from "../core/state.js";
import { closeDialogs } from "../ui/dialogs.js";
import { castOf } from "./cast.js";
import { isBy } from "./events.js";

/** @import { Done, State } from "../core/state.js" */
/** @import { Arrangement, Frame, News, Odds, PencilMark, Setup } from "../service.js" */
/** @import { Player } from "./cast.js" */

/** What is chosen so far for one prompt. `open` is the category on show.
 * @typedef {{prompt: number, cards: string[], open?: number, isAccusing?: boolean}} Picking */

/** @typedef {object} Table
 * @property {"clue" | "watch" | "replay" | "live"} page only at the first can a person play
 * @property {string} id empty while no table is shown
 * @property {string[]} keys
 * @property {number | null} number which of its games, or else the latest
 * @property {number | null} seat whose cards a shared device shows
 * @property {News | null} news
 * @property {Setup | null} setup
 * @property {Player[]} cast
 * @property {Frame[]} frames
 * @property {boolean} isStale whether the frames were told for other keys, or for another seat
 * @property {boolean} isGone
 * @property {Refusal | null} refusal
 * @property {number | null} position of the frame on show. The service is often ahead, as bots answer at once
 * @property {number} duration in milliseconds, of the movement to that frame
 * @property {boolean} isMoving
 * @property {boolean} hasEnded whether the ending has been on show
 * @property {boolean} isPaused
 * @property {boolean} isInstant for a watcher, and only for this game
 * @property {boolean} isHandled whether a watcher has used the controls
 * @property {number[]} dealsSeen by whom
 * @property {{prompt: number, revision: number} | null} answered what was last answered, and at which news
 * @property {Picking | null} picking
 * @property {Odds | null} report the last that came for the notepad
 * @property {PencilMark[] | null} seen the same, for one that marks only what was seen
 * @property {boolean} showsNotes
 */
/** @typedef {State & {table: Table}} AtTable */

/** @param {Table["page"]} page @param {Partial<Table>} known @returns {Table} */
export const tableAt = (page, id = "", known = {}) => ({
  page,
  id,
  keys: [],
  number: null,
  seat: null,
  news: null,
  setup: null,
  cast: [],
  frames: [],
  isStale: true,
  isGone: false,
  refusal: null,
  position: page === "clue" ? null : 0,
  duration: 0,
  isMoving: false,
  hasEnded: false,
  isPaused: false,
  isInstant: false,
  isHandled: false,
  dealsSeen: [],
  answered: null,
  picking: null,
  report: null,
  seen: null,
  showsNotes: false,
  ...known,
});

/** @template {AtTable} S @param {S} state @param {Partial<Table>} changes @returns {S} */
export const alter = (state, changes) => ({ ...state, table: { ...state.table, ...changes } });

/** @template {AtTable} S @param {S} state @returns {S} */
export function toLatestGame(state) {
  const { page, id, keys } = state.table;
  return closeDialogs({ ...state, table: tableAt(page, id, { keys }) });
}

/** Whether the viewer has done anything yet, or the game is over. @param {Table} table */
export const hasBegun = ({ news, frames, setup }) =>
  news?.asked?.question.kind === "move" || Boolean(news?.ending) || frames.some((frame) => isBy(frame, setup?.you));

/** @param {AtTable} state @param {News | null | Refusal} news @param {{from: number}} look @returns {AtTable} */
function hear(state, news, { from }) {
  const before = state.table;
  if (news instanceof Refusal) return alter(state, { refusal: news });
  if (!news) return closeDialogs(alter(state, { isGone: true }));
  if (before.number !== null && news.number !== before.number) return toLatestGame(state);
  const { setup, number } = news;
  const frames = from === 0 ? news.frames : news.frames.length > 0 ? [...before.frames, ...news.frames] : before.frames;
  const table = { ...before, news, number, frames, isStale: false };
  if (!setup) return { ...state, table };
  const cast = castOf(setup, news.party, table.page);
  // Somebody who has not had a turn yet sees the game from its start.
  const wish = table.position ?? (setup.you === null || hasBegun({ ...table, setup }) ? Infinity : 0);
  const seated = { ...state, table: { ...table, setup, cast, position: Math.min(wish, frames.length - 1) } };
  return before.setup ? seated : closeDialogs(seated);
}

/** The service answers when there is news, or after a few seconds. @param {Table} table */
export function lookForNews({ id, keys, seat, number, frames, news, isStale, isGone, refusal }) {
  const known = isStale ? { from: 0, revision: null } : { from: frames.length, revision: news?.revision ?? null };
  return id !== "" && !isGone && !refusal && asking("clue_table", { table: id, keys, seat, number, ...known }, hear);
}

/** Forgets all that only one seat may see, without waiting for the service. @template {AtTable} S @param {S} state */
export function cover(state) {
  const { setup, news, frames, cast } = state.table;
  const inPublic = (/** @type {Frame} */ { happening, ...frame }) => ({
    ...frame,
    happening: happening.kind === "suggestion" ? { ...happening, shown: null } : happening,
    entry: null,
  });
  return alter(closeDialogs(state), {
    setup: setup && { ...setup, you: null, notepad: null },
    news: news && { ...news, setup: null, frames: [], asked: null },
    frames: frames.map(inPublic),
    cast: cast.map((player) => ({ ...player, isYou: false })),
    seat: null,
    isStale: true,
    picking: null,
    report: null,
    seen: null,
    showsNotes: false,
  });
}

/** The seats whose keys this device has. @param {Table} table */
export const ownSeats = ({ news }) =>
  (news?.party?.sitters ?? []).flatMap(({ is_yours }, seat) => (is_yours ? seat : []));

/** Changes who plays. @template {AtTable} S @param {S} state @param {Arrangement} change @param {Done<S, "clue_arrange">} [done] */
export const arrange = (state, change, done) =>
  tell(state, "clue_arrange", { table: state.table.id, keys: state.table.keys, change }, done);

/** A deal that finds the game under way was sent twice, or by two people. @template {AtTable} S @param {S} state @param {unknown} answer */
function dealt(state, answer) {
  if (answer instanceof Refusal && answer.reason.kind !== "game_under_way") throw answer;
  return state.table.news?.ending ? toLatestGame(state) : state;
}

/** Deals game `number`, or lets guests gather for it. @param {AtTable} state @param {"deal" | "gather"} kind @param {number} number */
export const goOn = (state, kind, number) => arrange(state, { kind, number }, dealt);

/** @param {AtTable} state @param {boolean} showsNotes */
export const showNotes = (state, showsNotes) => alter(state, { showsNotes });
