// Pencil marks, and what a kind of puzzle has to say of them.

/** @import { Child } from "../core/nodes.js" */
/** By place and thing, as "2 5": a tick or a cross. @typedef {Record<string, boolean>} Marks */
/** A tick, a cross, or neither. @typedef {{place: number, thing: number, is_there?: boolean}} Mark */
/** `pointed` are rows or entries, from 0. @typedef {{text: string, pointed: number[]}} Remark */

/** What differs between the games.
 * @typedef {object} Desk
 * @property {(marks: Marks, pointed: number[], mark: (mark: Mark) => import("../core/state.js").Message,
 *   supposed?: Marks) => Child} draw
 * @property {(marks: Marks, mark: Mark) => Marks} withMark
 * @property {(marks: Marks) => string[]} chosen the answer's cards or digits, so far
 * @property {(marks: Marks) => boolean} isAnswered
 * @property {(marks: Marks) => Remark | null} fault what is wrong with the answer
 * @property {import("../phrases.js").Setting} setting
 */

/** A tick takes the place of its rivals' ticks. @param {Marks} marks @param {Mark} mark @param {(cell: string) => boolean} isRival @returns {Marks} */
export function marked(marks, { place, thing, is_there }, isRival) {
  const own = `${place} ${thing}`;
  const kept = Object.entries(marks).filter(([cell, isTick]) => cell !== own && !(is_there && isTick && isRival(cell)));
  return Object.fromEntries(is_there === undefined ? kept : [...kept, [own, is_there]]);
}
