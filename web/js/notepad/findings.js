// What follows from a notepad.

import { t } from "../words.js";

/** @import { Notepad, Odds } from "../service.js" */

/** @param {Notepad} notepad @param {number} entries @returns {Notepad} */
export const upTo = (notepad, entries) => ({ ...notepad, events: notepad.events.slice(0, entries) });

/** The solution, once it is proven. @param {Odds} report */
export function provenSolution({ solution }) {
  const cards = Object.values(solution).filter((card) => card !== null);
  return cards.length === Object.keys(solution).length ? cards : null;
}

/** What `after` proves that `before` did not. A card's crosses go without saying once it has a tick.
 * @param {Odds} before @param {Odds} after */
export function newlyProved(before, after) {
  const isPlaced = (/** @type {string} */ card) => Object.values(after.holds).some((cells) => cells[card]);
  return Object.entries(after.holds).flatMap(([name, cells]) => {
    const fresh = Object.keys(cells).filter((card) => before.holds[name]?.[card] !== cells[card]);
    const [held, lacked] = [fresh.filter((card) => cells[card]), fresh.filter((card) => !isPlaced(card))];
    const who = name === "envelope" || name === "leftovers" ? name : "player";
    return [
      held.length > 0 ? t(`statement.holds.${who}`, { name, cards: held, count: held.length }) : [],
      lacked.length > 0 ? t(`statement.lacks.${who}`, { name, cards: lacked, count: lacked.length }) : [],
    ].flat();
  });
}
