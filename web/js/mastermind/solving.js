// The solver's work: the rows of a game on a real board, and the row that is being entered or changed.
//
// The rows are the person's only record of that game, so every change to them can be undone.

import { orRefusal, Refusal } from "../core/answers.js";
import { keep } from "../core/state.js";
import { blankDraft, guessIn, pressed } from "./editor.js";
import { paletteOf } from "./palette.js";
import { NO_REPLY, whole, withDigit } from "./reply-keys.js";
import { boardCode } from "./ways.js";

/** @import { State } from "../core/state.js" */
/** @import { Correction, Position, Row } from "../service.js" */
/** @import { Pen } from "./editor.js" */
/** @import { PartReply } from "./reply-keys.js" */

/** `own` has the next row's pegs, once they differ from those advised, and `before` the earlier positions.
 * @typedef {Position & {own?: string[], reply?: PartReply, before?: Position[]}} Work */
/** A row as it is being entered, from 0. @typedef {{index: number, pegs: string[], reply: PartReply}} Entry */
/** `fixing` is a past row that is being changed.
 * @typedef {State & {pen: Pen, fixing: Entry | null, showsColors: boolean, problem: string}} Solving */

const UNDO_DEPTH = 20;
export const AT_REST = { pen: {}, fixing: null, showsColors: false, problem: "" };

/** @param {Solving} state @returns {Position} */
export function positionIn({ stored }) {
  const { own: _, reply: __, before: ___, ...position } = stored.solver;
  return position;
}

/** Nothing while the service is being asked. @param {Solving} state */
export const verdictIn = (state) => state.answers.look("mastermind_hint", positionIn(state));

/** @param {Solving} state */
export function hintIn(state) {
  const verdict = verdictIn(state);
  return verdict && "kind" in verdict && verdict.kind === "hint" ? verdict : null;
}

/** @param {Solving} state */
export const isSolved = (state) =>
  hintIn(state) !== null && state.stored.solver.rows.some((row) => row.correct === state.stored.solver.pegs);

/** There is no next row until its guess is on show. @param {Solving} state @returns {Entry | null} */
export function entryIn(state) {
  const [{ rows, own, reply = NO_REPLY }, hint] = [state.stored.solver, hintIn(state)];
  return (
    state.fixing ?? (hint && !isSolved(state) ? { index: rows.length, pegs: own ?? [...hint.guess], reply } : null)
  );
}

/** Nothing until both its pegs and its reply have been given. @param {Position} position @param {Entry} entry @returns {Row | null} */
export function rowOf(position, { pegs, reply }) {
  const guess = guessIn({ pegs, held: [] });
  return guess && (reply.correct !== null || reply.misplaced !== null) ? { guess, ...whole(position, reply) } : null;
}

/** @param {Solving} state @param {Partial<Entry>} changes @returns {Solving} */
export function changeEntry(state, changes) {
  const [entry, work] = [entryIn(state), state.stored.solver];
  if (!entry) return state;
  const next = { ...entry, ...changes };
  const { correct, misplaced } = whole(work, next.reply);
  if (correct + (misplaced ?? 0) > work.pegs) return state;
  if (state.fixing) return { ...state, fixing: next, problem: "" };
  const own = next.pegs.join("") === hintIn(state)?.guess ? undefined : next.pegs;
  return keep({ ...state, problem: "" }, { solver: { ...work, own, reply: next.reply } });
}

/** Once the row is full, digits are its reply. @param {Solving} state @param {string} key @returns {Solving} */
export function takeKey(state, key) {
  const [entry, position] = [entryIn(state), positionIn(state)];
  if (!entry) return state;
  if (!entry.pegs.includes("") && /^\d$/.test(key))
    return changeEntry(state, { reply: withDigit(position, entry.reply, Number(key)) });
  const editor = { ...blankDraft(position.pegs), ...state.pen, pegs: entry.pegs };
  const { pegs, held: _, ...pen } = pressed(editor, paletteOf(state, position), key);
  return changeEntry({ ...state, pen, showsColors: state.showsColors || key.startsWith("slot") }, { pegs });
}

/** @param {Solving} state @param {Position} next @param {Position[]} [history] @returns {Solving} */
export function moveTo(state, next, history) {
  const [{ own, reply, before = [] }, position] = [state.stored.solver, positionIn(state)];
  const isSameRow = boardCode(next) === boardCode(position) && next.rows.length === position.rows.length;
  const solver = {
    ...next,
    ...(isSameRow && { own, reply }),
    before: history ?? [...before, position].slice(-UNDO_DEPTH),
  };
  return keep({ ...state, ...AT_REST }, { solver });
}

/** @param {Solving} state @param {Row[]} rows */
export const setRows = (state, rows) => moveTo(state, { ...positionIn(state), rows });

/** @param {Solving} state */
export function undo(state) {
  const { before = [] } = state.stored.solver;
  return before.length > 0 ? moveTo(state, before[before.length - 1], before.slice(0, -1)) : state;
}

/** @param {Solving} state @param {Entry | null} shown which must still be what is entered @returns {Solving} */
export function submit(state, shown) {
  const position = positionIn(state);
  const row = shown && JSON.stringify(shown) === JSON.stringify(entryIn(state)) && rowOf(position, shown);
  if (!row) return state;
  const next = { ...position, rows: position.rows.toSpliced(shown.index, 1, row) };
  state.answers.look("mastermind_hint", next);
  const checked = orRefusal(() => state.answers.need("mastermind_check", next));
  return checked instanceof Refusal ? { ...state, problem: checked.message } : moveTo(state, next);
}

/** @param {Solving} state @param {number | null} index @returns {Solving} */
export function startFixing(state, index) {
  const row = index !== null && state.stored.solver.rows[index];
  const fixing = row ? { index, pegs: [...row.guess], reply: whole(state.stored.solver, row) } : null;
  return { ...state, ...AT_REST, fixing };
}

/** @param {Solving} state @param {Correction[]} corrections */
export function applyFixes(state, corrections) {
  const corrected = (/** @type {Row} */ row, /** @type {number} */ index) => {
    const { correct, misplaced, marks } = corrections.find((fix) => fix.row === index) ?? row;
    return { ...row, correct, misplaced, marks };
  };
  return setRows(state, state.stored.solver.rows.map(corrected));
}
