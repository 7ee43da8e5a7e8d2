// The Clue page: a visit to a table with people, from its gathering through its games, or else the lobby.

import { keep, onDevice } from "../core/state.js";
import { playerAt } from "./cast.js";
import { alter, cover, ownSeats, tableAt } from "./following.js";
import { gathering } from "./gathering.js";
import { lobby } from "./lobby.js";
import { updateNotes } from "./notes.js";
import { playOn, present, tableErrands } from "./playback.js";
import { forgetSeat, keepSeat, keysFor, seatAt } from "./seats.js";
import { gameScreen } from "./table.js";

/** `noted` is what was last stored of this table, as JSON.
 * @typedef {import("./gathering.js").Gathering & {noted: string, isTableGone: boolean}} Visiting */

/** In the place of a table's id, it asks for the lobby. */
const NEW = "new";

/** In the address, the table is this tab's own, whatever other tabs do. @param {Visiting} state @param {string} linked */
function open(state, linked) {
  const id = linked === NEW ? "" : linked || state.stored.clue;
  const { keys = [], playing = null } = seatAt(state.stored.seats, id) ?? {};
  return id
    ? onDevice({ ...state, table: tableAt("clue", id, { keys, number: playing }) }, "rename", `#/clue/${id}`)
    : state;
}

/** @param {Visiting} state */
function leaveTable(state) {
  const { id } = state.table;
  const left = keep(forgetSeat(state, id), state.stored.clue === id ? { clue: "" } : {});
  return onDevice({ ...left, table: tableAt("clue"), isTableGone: true }, "rename", `#/clue/${NEW}`);
}

/** Keeps the lobby's list true, and has the Clue page lead back here while the game is on. Only a change is stored, as
 * another tab may be at another moment of the game. @param {Visiting} state */
function noteSeat(state) {
  const { table, stored } = state;
  const { party, number = null, has_next_game } = table.news ?? {};
  if (!party || table.isStale || !seatAt(stored.seats, table.id)) return state;
  if (!party.is_host && ownSeats(table).length === 0)
    return state.noted ? { ...forgetSeat(state, table.id), noted: "", wasFreed: true } : state;
  const hasEnded = Boolean(present(table)?.ending);
  const names = party.sitters.flatMap(({ name, level }, seat) => (name ? playerAt(seat, name, level).name : []));
  const facts = { game: party.game, names, isOver: hasEnded && !has_next_game, playing: hasEnded ? null : number };
  const noted = JSON.stringify(facts);
  if (noted === state.noted) return state;
  return { ...keep(keepSeat(state, table.id, facts), { clue: facts.isOver ? "" : table.id }), noted, wasFreed: false };
}

/** A hand is covered when the game has gone on to somebody else, or this device's keys have changed. @param {Visiting} state */
function guardCards(state) {
  const { id, seat, news, keys: known } = state.table;
  const keys = keysFor(state.stored.seats, id);
  if (`${keys}` !== `${known}`) return alter(cover(state), { keys });
  return seat !== null && news?.awaited !== seat ? cover(state) : state;
}

/** @param {Visiting} state */
function settle(state) {
  const { isGone, news } = state.table;
  if (isGone || (news && !news.party)) return leaveTable(state);
  return updateNotes(guardCards(noteSeat(playOn(state))));
}

/** @param {Visiting} state */
function view(state) {
  const { id, news, setup, refusal } = state.table;
  if (refusal) throw refusal;
  if (!id) return lobby(state, state.isTableGone);
  return setup ? gameScreen(state, setup) : news?.party && gathering(state, news.party);
}

/** @type {import("../core/state.js").Page<Visiting>} */
export const clue = {
  stores: ["clue", "seats", "lobby", "table", "marks", "name"],
  initial: { table: tableAt("clue"), pawn: -1, wasFreed: false, noted: "", isTableGone: false },
  open,
  settle,
  view,
  errands: tableErrands,
};
