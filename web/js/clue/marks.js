// The marks on a person's notepad in a game of Clue: those that the app makes, and their own on top.

import { remembered } from "../core/nodes.js";
import { keep } from "../core/state.js";
import { holdersOf } from "../notepad/grid.js";
import { alter } from "./following.js";
import { past } from "./playback.js";
import { helpFor } from "./settings.js";

/** @import { Notepad, Odds, PencilMark } from "../service.js" */
/** @import { AtTable, Table } from "./following.js" */
/** @import { Mark } from "./picker.js" */
/** By a card and its holder, a place in `MARKS`. @typedef {Record<string, number>} HandMarks */

/** In the order that taps go through them. */
export const MARKS = /** @type {const} */ ([
  { text: "", kind: "open" },
  { text: "✗", kind: "no" },
  { text: "✓", kind: "yes" },
  { text: "?", kind: "maybe" },
]);
const [NO, YES] = [1, 2];
const MARKED_SHEETS_KEPT = 24;

/** With all that the person has seen. @param {Table} table */
export const notepadOf = (table) =>
  table.setup?.notepad && { ...table.setup.notepad, events: past(table).flatMap((frame) => frame.entry ?? []) };

/** @param {AtTable} state */
export const helpIn = (state) => helpFor(state, state.table.seat);

/** @param {Table} table */
const ownerOf = ({ id, number, setup }) => `${id}/${number}/${setup?.you}`;

/** What the app's marks change in the table's state. Nothing while that is awaited. @param {AtTable} state */
export function appMarks(state) {
  const [notepad, help] = [notepadOf(state.table), helpIn(state)];
  if (!notepad || help === "none") return {};
  const [found, seen] =
    help === "all"
      ? [state.answers.peek("notepad_analyse", notepad)]
      : [undefined, state.answers.peek("notepad_seen", notepad)];
  return found ? { report: found.report } : seen && { seen };
}

/** The last marks stay on show until the next have come. @template {AtTable} S @param {S} state */
export const updateNotes = (state) => alter(state, appMarks(state) ?? {});

/** @param {Notepad} notepad @param {Pick<PencilMark, "place" | "thing">} mark */
export const cellOf = (notepad, { place, thing }) => ({
  card: Object.values(notepad.categories).flat()[thing],
  holder: holdersOf(notepad)[place],
});

/** @param {Notepad} notepad @param {PencilMark[]} marks @returns {HandMarks} */
export const asHandMarks = (notepad, marks) =>
  Object.fromEntries(marks.map((mark) => [Object.values(cellOf(notepad, mark)).join(", "), mark.is_there ? YES : NO]));

/** @param {Notepad} notepad @param {HandMarks} marks @returns {PencilMark[]} */
export const asPencilMarks = (notepad, marks) =>
  holdersOf(notepad).flatMap((holder, place) =>
    Object.values(notepad.categories)
      .flat()
      .flatMap((card, thing) => {
        const mark = marks[`${card}, ${holder}`];
        return mark === YES || mark === NO ? { place, thing, is_there: mark === YES } : [];
      }),
  );

const marksOfHand = remembered((/** @type {Notepad | null | undefined} */ notepad) =>
  Object.fromEntries((notepad?.hand ?? []).map((held) => [`${held}, ${notepad?.me}`, YES])),
);

/** @param {AtTable} state @returns {HandMarks} */
export const handMarks = ({ stored, table }) =>
  stored.marks.find(({ owner }) => owner === ownerOf(table))?.marks ?? marksOfHand(table.setup?.notepad);

const marksSeen = remembered((/** @type {Notepad} */ notepad, /** @type {PencilMark[] | null} */ seen) =>
  asHandMarks(notepad, seen ?? []),
);

/** Those that a tap cannot change. @param {AtTable} state @param {Notepad} notepad */
export const fixedMarks = (state, notepad) => marksSeen(notepad, helpIn(state) === "seen" ? state.table.seen : null);

/** @param {AtTable} state @param {HandMarks} changes */
export function markByHand(state, changes) {
  const own = { owner: ownerOf(state.table), marks: { ...handMarks(state), ...changes } };
  const others = state.stored.marks.filter(({ owner }) => owner !== own.owner);
  return keep(state, { marks: [...others, own].slice(-MARKED_SHEETS_KEPT) });
}

/** @param {Notepad} notepad @param {Odds | null} report @param {HandMarks | null} marks @param {string} card @returns {Mark} */
export function markFrom({ hand, players }, report, marks, card) {
  const holds = report?.holds.envelope[card];
  if (hand?.includes(card)) return "own";
  if (!marks) return holds === undefined ? null : holds ? "in" : "out";
  const isHeld = players.some(({ name }) => marks[`${card}, ${name}`] === YES);
  return marks[`${card}, envelope`] === YES ? "in" : isHeld || marks[`${card}, envelope`] === NO ? "out" : null;
}

/** @param {AtTable} state @param {Notepad} notepad @param {string} card */
export function markOf(state, notepad, card) {
  const marks = helpIn(state) === "all" ? null : { ...handMarks(state), ...fixedMarks(state, notepad) };
  return markFrom(notepad, state.table.report, marks, card);
}
