// The tables at which this device has a chair, with the keys that prove it. It is stored.

import { load, save } from "../storage.js";

/** @typedef {{table: string, keys: string[], opened: number, title: string, isHost: boolean, isOver: boolean}} Seat */

const FINISHED_KEPT = 20;

/** Oldest first. @returns {Seat[]} */
export const seats = () => load("seats", []);

/** @param {string} table */
export const keysFor = (table) => seats().find((seat) => seat.table === table)?.keys ?? [];

export const newKey = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {string} table @param {Partial<Seat>} changes */
export function keepSeat(table, changes) {
  const all = seats();
  const known = all.find((seat) => seat.table === table);
  if (known) Object.assign(known, changes);
  else all.push({ table, keys: [], opened: Date.now(), title: "Clue", isHost: false, isOver: false, ...changes });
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

/** What the Clue page opens: a table, or with "" the lobby. @param {string} table */
export function goTo(table) {
  save("clue", table);
  if (location.hash === "#/clue") dispatchEvent(new HashChangeEvent("hashchange"));
  else location.assign("#/clue");
}
