// The Clue page: a visit to a table with people, from its gathering through its games, or else the lobby.

import { h } from "../core/nodes.js";
import { keep, onDevice } from "../core/state.js";
import { t } from "../words.js";
import { hasFriends } from "./company.js";
import { alter, cover, ownSeats, tableAt } from "./following.js";
import { friends } from "./friends.js";
import { gathering } from "./gathering.js";
import { lobby, lobbyErrands } from "./lobby.js";
import { updateNotes } from "./marks.js";
import { takeKeys } from "./moving.js";
import { playOn, present, tableErrands } from "./playback.js";
import { noteEnding } from "./record.js";
import { forgetSeat, keepSeat, keysFor, seatAt } from "./seats.js";
import { settings } from "./settings.js";
import { gameScreen } from "./table.js";

/** `noted` is what was last stored of this table, as JSON.
 * @typedef {import("./gathering.js").Gathering & {noted: string, isTableGone: boolean, isInviting: boolean, checked: string[]}} Visiting */

/** In the place of a table's id, these ask for the lobby, and for a table with friends. */
const [NEW, FRIENDS] = ["new", "friends"];

/** In the address, the table is this tab's own, whatever other tabs do. Any keys leave it, so that it can be passed on.
 * @param {Visiting} before @param {string} linked @param {string} linkedKeys */
function open(before, linked, linkedKeys) {
  if (linked === FRIENDS && !before.device.server?.isGuest) return { ...before, isInviting: true };
  const id = [NEW, FRIENDS].includes(linked) ? "" : linked || before.stored.clue;
  const state = id ? takeKeys(before, id, linkedKeys) : before;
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
    return state.noted && !has_next_game ? { ...forgetSeat(state, table.id), noted: "", wasFreed: true } : state;
  const hasEnded = Boolean(present(table)?.ending);
  const players = party.sitters.flatMap(({ name, level, suspect }) =>
    name ? { suspect, name, isBot: level !== null } : [],
  );
  const facts = {
    game: party.game,
    players,
    isHost: party.is_host,
    isOver: hasEnded && !has_next_game,
    playing: hasEnded ? null : number,
  };
  const noted = JSON.stringify(facts);
  if (noted === state.noted) return state;
  return { ...keep(keepSeat(state, table.id, facts), { clue: facts.isOver ? "" : table.id }), noted, wasFreed: false };
}

/** A hand is covered when the game has gone on to somebody else, or this device's keys or its chair have changed. @param {Visiting} state */
function guardCards(state) {
  const { id, seat, news, setup, isStale, keys: known } = state.table;
  const keys = keysFor(state.stored.seats, id);
  if (`${keys}` !== `${known}`) return alter(cover(state), { keys });
  const own = ownSeats(state.table);
  if (setup && !isStale && own.length < 2 && (own[0] ?? null) !== setup.you) return cover(state);
  return seat !== null && news?.awaited !== seat ? cover(state) : state;
}

/** @param {Visiting} state */
function settle(state) {
  const { isGone, news } = state.table;
  if (isGone || (news && !news.party)) return leaveTable(state);
  return updateNotes(guardCards(noteSeat(noteEnding(playOn(state)))));
}

/** @param {Visiting} state */
function view(state) {
  const { id, news, setup, refusal } = state.table;
  if (refusal) throw refusal;
  if (!id) return state.isInviting ? friends(state) : lobby(state, state.isTableGone);
  const moved = state.wasFreed && h("p", { class: "warning", role: "alert" }, t("moving.gone"));
  return setup ? gameScreen(state, setup, moved) : news?.party && gathering(state, news.party);
}

/** It does not wait for the moves before to be shown: a hidden tab shows them very slowly. @param {Visiting} state */
function call(state) {
  const { party, awaited = null } = state.table.news ?? {};
  const isAwaited = ownSeats(state.table).some((seat) => seat === awaited);
  return hasFriends(party) ? { isAwaited, isLoud: settings(state).calls } : null;
}

/** @type {import("../core/state.js").Page<Visiting>} */
export const clue = {
  stores: ["clue", "seats", "lobby", "table", "marks", "name", "cases", "sounds"],
  initial: { table: tableAt("clue"), wasFreed: false, noted: "", isTableGone: false, isInviting: false, checked: [] },
  open,
  settle,
  view,
  errands: (state) => (state.table.id ? tableErrands(state) : lobbyErrands(state)),
  keepsScreenOn: ({ table }) => hasFriends(table.news?.party) || Boolean(table.news && !table.setup),
  call,
};
