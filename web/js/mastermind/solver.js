// The program cracks a player's code, or helps with a game on a real board.

import { Refusal } from "../core/answers.js";
import { h } from "../core/nodes.js";
import { set, to } from "../core/state.js";
import { CONFETTI, iconButton } from "../ui/art.js";
import { button, line, PRIMARY, QUIET } from "../ui/controls.js";
import { menuItem, toShow } from "../ui/dialogs.js";
import { bar, stage } from "../ui/stage.js";
import { t } from "../words.js";
import { board } from "./board.js";
import { colorChoices, editedRow, eraser } from "./editor.js";
import { paletteOf } from "./palette.js";
import { keyPegs, playedRow } from "./pegs.js";
import { NO_REPLY, replyKeys, whole } from "./reply-keys.js";
import { howToPlay } from "./rules.js";
import {
  allCorrections,
  best,
  boardChooser,
  candidates,
  correctionInWords,
  explanation,
  wrongReplyFinder,
} from "./solver-dialogs.js";
import {
  AT_REST,
  applyFixes,
  changeEntry,
  entryIn,
  hintIn,
  isSolved,
  positionIn,
  rowOf,
  setRows,
  startFixing,
  submit,
  takeKey,
  undo,
  verdictIn,
} from "./solving.js";
import { sizeOf } from "./ways.js";

/** @import { Page } from "../core/state.js" */
/** @import { Correction, Row } from "../service.js" */
/** @import { Entry, Solving } from "./solving.js" */

const CORRECTIONS_SHOWN = 3;

/** @param {string} key */
const press = (key) => to(takeKey, key);

/** @param {Solving} state @param {Entry} entry */
function choosingPegs(state, { pegs }) {
  const advice = !state.fixing && state.stored.solver.own && hintIn(state);
  return [
    h("p", { class: "remark" }, t("solver.your_pegs")),
    colorChoices(paletteOf(state, positionIn(state)), press),
    line(
      eraser(press),
      advice && iconButton("hint", t("solver.use_advice"), to(changeEntry, { pegs: [...advice.guess] })),
      button(t("solver.pegs_done"), to(set, { showsColors: false }), { ...PRIMARY, disabled: pegs.includes("") }),
    ),
  ];
}

/** Even "none" has to be chosen, so that a second tap on the last button records nothing. @param {Solving} state @param {Entry} entry */
function replying(state, entry) {
  const [{ fixing, problem }, position] = [state, positionIn(state)];
  const row = rowOf(position, entry);
  const advice = fixing
    ? t("solver.fixing", { row: entry.index + 1 })
    : t(entry.index === 0 ? "solver.first_move" : "solver.next_move");
  const choose = (/** @type {Entry["reply"]} */ reply) => to(changeEntry, { reply });
  const isNone = row !== null && !row.correct && !row.misplaced;
  return [
    h("p", { class: "remark", role: "status" }, problem ? h("span", { class: "bad" }, problem) : advice),
    replyKeys(position, whole(position, entry.reply), choose),
    line(
      button(t("solver.none_right"), choose(whole(position, NO_REPLY)), { "aria-pressed": `${isNone}` }),
      fixing && button(t("cancel"), to(startFixing, null)),
      button(t(fixing ? "solver.save_row" : "solver.enter"), to(submit, entry), { ...PRIMARY, disabled: !row }),
    ),
  ];
}

/** The button that comes where the reply was sent from changes no row. @param {Solving} state */
function outcome(state) {
  const [verdict, { rows, pegs }] = [verdictIn(state), positionIn(state)];
  if (verdict instanceof Refusal) return h("p", { class: "bad", role: "alert" }, verdict.message);
  if (!verdict) return h("p", { class: "remark" }, t("solver.thinking"));
  if (verdict.kind === "hint")
    return [
      h("p", { role: "alert", class: "outcome" }, t("solver.found", { count: rows.length })),
      line(
        button(t("solver.again"), to(setRows, []), PRIMARY),
        button(t("solver.change_row", { row: rows.length }), to(startFixing, rows.length - 1)),
      ),
    ];
  const numbers = verdict.rows.map((row) => String(row + 1));
  const fix = (/** @type {Correction} */ correction) =>
    button([t("solver.row", { row: correction.row + 1 }), keyPegs(pegs, correction)], to(applyFixes, [correction]), {
      class: "fix",
      "aria-label": correctionInWords(correction),
    });
  return [
    h("p", { class: "bad", role: "alert" }, t("solver.conflict", { rows: numbers, count: numbers.length })),
    h("p", { class: "remark" }, verdict.corrections.length > 0 ? t("solver.fixes") : t("solver.no_fix")),
    line(verdict.corrections.slice(0, CORRECTIONS_SHOWN).map(fix)),
    line(
      verdict.corrections.length > CORRECTIONS_SHOWN && button(t("fix.more"), toShow(allCorrections)),
      button(t("solver.find_wrong"), toShow(wrongReplyFinder)),
    ),
  ];
}

/** @param {Solving} state */
function menu(state) {
  const [position, hint] = [positionIn(state), hintIn(state)];
  const { rows, palette, turns } = position;
  const keys = position.replies === "positions" ? t("rules.marks_keys") : t("rules.solver_keys");
  return [
    menuItem(t("solver.board"), toShow(boardChooser, { size: sizeOf(position), palette, turns })),
    hint && menuItem(t("best.title"), toShow(best)),
    hint?.candidates && menuItem(t("solver.candidates"), toShow(candidates)),
    rows.length > 0 && [
      menuItem(t("solver.find_wrong"), toShow(wrongReplyFinder)),
      menuItem(t("solver.take_back"), to(setRows, rows.slice(0, -1))),
      menuItem(t("solver.again"), to(setRows, [])),
    ],
    menuItem(t("how_to_play"), toShow(howToPlay, { size: position, keys })),
  ];
}

/** @param {Solving} state */
function view(state) {
  const [position, entry, verdict] = [positionIn(state), entryIn(state), verdictIn(state)];
  const usualTurns = Number(state.answers.look("mastermind_check", { ...sizeOf(position), rows: [] })) || 0;
  const [palette, remaining] = [paletteOf(state, position), hintIn(state)?.remaining];
  const wrong = verdict && "rows" in verdict ? verdict.rows : [];
  const pastRow = (/** @type {Row} */ row, /** @type {number} */ index) => {
    const label = t("solver.change_row", { row: index + 1 });
    const change = button(null, to(startFixing, index), { class: "whole-row", "aria-label": label });
    return playedRow(palette, row, index, wrong.includes(index) ? "wrong" : "", change);
  };
  const rows = position.rows.map(pastRow);
  if (entry) {
    const editor = { ...state.pen, pegs: entry.pegs, held: [] };
    rows[entry.index] = editedRow(editor, palette, entry.index + 1, press, whole(position, entry.reply));
  }
  const title = h("strong", {}, remaining ? t("solver.remaining", { count: remaining }) : t("page.solver"));
  const mayExplain = Boolean(remaining) && position.rows.length > 0 && !isSolved(state);
  const tools = [
    mayExplain && button(t("coach.why"), toShow(explanation), QUIET),
    iconButton("undo", t("undo"), to(undo), { disabled: !state.stored.solver.before?.length, "data-repeats": true }),
  ];
  const isChoosingPegs = entry && (state.showsColors || entry.pegs.includes(""));
  return stage(
    "pegged",
    bar(t("page.solver"), title, menu, tools),
    board({ ...position, turns: position.turns ?? usualTurns }, null, rows),
    h(
      "div",
      { class: "tray" },
      !entry ? outcome(state) : isChoosingPegs ? choosingPegs(state, entry) : replying(state, entry),
    ),
    isSolved(state) && !entry && CONFETTI,
  );
}

/** @type {Page<Solving>} */
export const solver = {
  stores: ["solver"],
  initial: AT_REST,
  view,
  key: (state, key) => (key === "enter" ? to(submit, entryIn(state)) : press(key)),
};
