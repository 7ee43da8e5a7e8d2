// The tables at which this device has a chair, with the keys that prove it. It is stored.

import { keep } from "../core/state.js";

/** @import { State } from "../core/state.js" */

/** @typedef {object} Seat
 * @property {string} table
 * @property {string[]} keys
 * @property {number} opened
 * @property {boolean} isHost
 * @property {boolean} isOver
 * @property {string} [game] with `players`, once the table has been seen from a chair
 * @property {{suspect: number, name: string, isBot: boolean}[]} [players]
 * @property {string[]} [names] what an earlier release stored in place of `players`, in the language of that day
 * @property {string} [title] what a still earlier one stored in place of both
 * @property {number | null} [playing] the number of a game whose ending has not been seen
 */

const FINISHED_KEPT = 20;

/** @param {Seat[]} seats oldest first @param {string} table */
export const seatAt = (seats, table) => seats.find((seat) => seat.table === table);

/** @param {Seat[]} seats @param {string} table */
export const keysFor = (seats, table) => seatAt(seats, table)?.keys ?? [];

/** @template {State} S @param {S} state @param {string} table @param {Partial<Seat>} changes */
export function keepSeat(state, table, changes) {
  const { seats } = state.stored;
  const all = seatAt(seats, table)
    ? seats.map((seat) => (seat.table === table ? { ...seat, ...changes } : seat))
    : [...seats, { table, keys: [], opened: state.now, isHost: false, isOver: false, ...changes }];
  const dropped = all.filter((seat) => seat.isOver && seat.table !== table).slice(0, -FINISHED_KEPT);
  return keep(state, { seats: all.filter((seat) => !dropped.includes(seat)) });
}

/** @template {State} S @param {S} state @param {string} table */
export const forgetSeat = (state, table) =>
  keep(state, { seats: state.stored.seats.filter((seat) => seat.table !== table) });
