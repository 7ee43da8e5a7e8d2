// A person's notepad in a game of Clue: filled in from what they have seen, or marked by hand.

import { h, remembered } from "../core/nodes.js";
import { keep, to } from "../core/state.js";
import { basisInWords, cardName, cellReason, holderName, holdersOf, markCell, sheet } from "../notepad/grid.js";
import { art } from "../ui/art.js";
import { button, checkbox, line, soft } from "../ui/controls.js";
import { openDialog } from "../ui/dialogs.js";
import { t } from "../words.js";
import { namingOf, portrait } from "./cast.js";
import { alter } from "./following.js";
import { past } from "./playback.js";
import { changeSettings, settings } from "./settings.js";

/** @import { Notepad, Odds } from "../service.js" */
/** @import { Player } from "./cast.js" */
/** @import { AtTable, Table } from "./following.js" */
/** @import { Mark } from "./picker.js" */
/** By a card and its holder, a place in `MARKS`. @typedef {Record<string, number>} HandMarks */

/** In the order that taps go through them. */
const MARKS = /** @type {const} */ ([
  { text: "", kind: "open" },
  { text: "✗", kind: "no" },
  { text: "✓", kind: "yes" },
  { text: "?", kind: "maybe" },
]);
const [NO, YES] = [1, 2];
const MARKED_SHEETS_KEPT = 24;

/** With all that the person has seen. @param {Table} table */
const notepadOf = (table) =>
  table.setup?.notepad && { ...table.setup.notepad, events: past(table).flatMap((frame) => frame.entry ?? []) };

/** @param {Table} table */
const ownerOf = ({ id, number, setup }) => `${id}/${number}/${setup?.you}`;

/** @param {AtTable} state */
function isFilled(state) {
  const [{ seat }, { notepad, notepadOfSeat }] = [state.table, settings(state)];
  return seat === null ? notepad : (notepadOfSeat[seat] ?? true);
}

/** @param {AtTable} state @param {boolean} isOn */
function setFilled(state, isOn) {
  const [{ seat }, { notepadOfSeat }] = [state.table, settings(state)];
  return changeSettings(
    state,
    seat === null ? { notepad: isOn } : { notepadOfSeat: { ...notepadOfSeat, [seat]: isOn } },
  );
}

/** Nothing while it is awaited. @param {AtTable} state */
function analysis(state) {
  const notepad = isFilled(state) && notepadOf(state.table);
  return notepad ? state.answers.peek("notepad_analyse", notepad) : null;
}

/** The last marks stay on show until the next have come. @template {AtTable} S @param {S} state */
export function updateNotes(state) {
  const found = analysis(state);
  return found ? alter(state, { report: found.report }) : state;
}

const marksOfHand = remembered((/** @type {Notepad | null | undefined} */ notepad) =>
  Object.fromEntries((notepad?.hand ?? []).map((held) => [`${held}, ${notepad?.me}`, YES])),
);

/** @param {AtTable} state @returns {HandMarks} */
const handMarks = ({ stored, table }) =>
  stored.marks.find(({ owner }) => owner === ownerOf(table))?.marks ?? marksOfHand(table.setup?.notepad);

/** @param {AtTable} state @param {string} cell @param {number} mark */
function markByHand(state, cell, mark) {
  const own = { owner: ownerOf(state.table), marks: { ...handMarks(state), [cell]: mark } };
  const others = state.stored.marks.filter(({ owner }) => owner !== own.owner);
  return keep(state, { marks: [...others, own].slice(-MARKED_SHEETS_KEPT) });
}

/** @param {Notepad} notepad @param {Odds | null} report @param {HandMarks | null} marks @param {string} card @returns {Mark} */
function markFrom({ hand, players }, report, marks, card) {
  const holds = report?.holds.envelope[card];
  if (hand?.includes(card)) return "own";
  if (!marks) return holds === undefined ? null : holds ? "in" : "out";
  const isHeld = players.some(({ name }) => marks[`${card}, ${name}`] === YES);
  return marks[`${card}, envelope`] === YES ? "in" : isHeld || marks[`${card}, envelope`] === NO ? "out" : null;
}

/** @param {AtTable} state @param {Notepad} notepad @param {string} card */
export const markOf = (state, notepad, card) =>
  markFrom(notepad, state.table.report, isFilled(state) ? null : handMarks(state), card);

/** @param {AtTable} state @param {string} holder @param {string} card */
function explain(state, holder, card) {
  const notepad = notepadOf(state.table);
  return notepad
    ? openDialog(state, cellReason, { notepad, holder, card, naming: namingOf(notepad, state.table.cast) })
    : state;
}

/** @param {Notepad} blank @param {Player[]} cast @param {Odds | null} report @param {HandMarks | null} marks @param {boolean} hasPercentages */
function drawSheet(blank, cast, report, marks, hasPercentages) {
  const [holders, naming] = [holdersOf(blank), namingOf(blank, cast)];
  /** @param {string} holder @param {string} card */
  function cell(holder, card) {
    if (!marks) return markCell(report, holder, card, { hasPercentages, naming, onclick: to(explain, holder, card) });
    const [key, mark] = [`${card}, ${holder}`, marks[`${card}, ${holder}`] ?? 0];
    const { text, kind } = MARKS[mark];
    const label = t(`sheet.mark_${kind}`, { card, name: holderName(holder, naming) });
    return button(text, to(markByHand, key, (mark + 1) % MARKS.length), {
      class: kind,
      "aria-label": label,
      "data-repeats": true,
    });
  }
  const head = (/** @type {string} */ holder) =>
    h(
      "th",
      { scope: "col" },
      holder === "envelope" ? art("envelope", "portrait") : portrait(naming(holder)),
      h("span", { class: holder === "envelope" && "unseen" }, holderName(holder, naming)),
    );
  const row = (/** @type {string} */ card) =>
    h(
      "tr",
      { class: `card-${markFrom(blank, report, marks, card)}` },
      h("th", { scope: "row" }, h("div", {}, cardName(card))),
      holders.map((holder) => h("td", {}, cell(holder, card))),
    );
  return sheet(blank.categories, holders.map(head), row, !marks);
}
const sheetOf = remembered(drawSheet);

/** @param {AtTable} state @param {Notepad} blank */
export function notes(state, blank) {
  const [{ cast, report }, { percentages }, fills] = [state.table, settings(state), isFilled(state)];
  return h(
    "div",
    { class: analysis(state) === undefined ? "notes stale" : "notes" },
    sheetOf(blank, cast, report, fills ? null : handMarks(state), percentages),
    line(
      checkbox(t("notes.fill"), fills, (isOn) => to(setFilled, isOn)),
      fills && checkbox(t("sheet.percentages"), percentages, (percentages) => to(changeSettings, { percentages })),
    ),
    fills && percentages && report && soft(basisInWords(report)),
  );
}
