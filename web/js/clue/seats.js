// The tables at which this device has a chair, with the keys that prove it. It is stored.

import { load, save } from "../storage/items.js";

/** @typedef {object} Seat
 * @property {string} table
 * @property {string[]} keys
 * @property {number} opened
 * @property {boolean} isHost
 * @property {boolean} isOver
 * @property {string} [game] with `names`, once the table has been seen from a chair
 * @property {string[]} [names]
 * @property {string} [title] what earlier releases had in their place
 * @property {number | null} [playing] the number of a game whose ending has not been seen
 */

const FINISHED_KEPT = 20;

/** Oldest first. @returns {Seat[]} */
export const seats = () => load("seats", []);

/** @param {string} table */
export const seatAt = (table) => seats().find((seat) => seat.table === table);

/** @param {string} table */
export const keysFor = (table) => seatAt(table)?.keys ?? [];

/** @param {string} table @param {Partial<Seat>} changes */
export function keepSeat(table, changes) {
  const all = seats();
  const known = all.find((seat) => seat.table === table);
  if (known) Object.assign(known, changes);
  else all.push({ table, keys: [], opened: Date.now(), isHost: false, isOver: false, ...changes });
  const dropped = all.filter((seat) => seat.isOver && seat.table !== table).slice(0, -FINISHED_KEPT);
  save(
    "seats",
    all.filter((seat) => !dropped.includes(seat)),
  );
}

/** @param {string} table */
export const forgetSeat = (table) =>
  save(
    "seats",
    seats().filter((seat) => seat.table !== table),
  );
