// The program cracks a player's code, or helps with a game on a real board.
//
// The rows are the person's record of a real game, so they are stored before the service is asked, and every
// change to them can be undone.

import { confetti, iconButton } from "../art.js";
import { attempt, insist, Refusal } from "../ask.js";
import { dialog, menuItem } from "../dialogs.js";
import { button, fill, h, line, PRIMARY, QUIET } from "../dom.js";
import { bar, stage } from "../stage.js";
import { loadOwn, saveOwn } from "../storage/tab.js";
import { t } from "../words.js";
import { bestGuesses } from "./best.js";
import { board, emptyRows } from "./board.js";
import { blankDraft, editor } from "./editor.js";
import { keyQueue } from "./keys.js";
import { loadPalette } from "./palette.js";
import { keyPegs, playedRow } from "./pegs.js";
import { NO_REPLY, replyKeys, whole, withDigit } from "./reply-keys.js";
import { howToPlay } from "./rules.js";
import { boardCode, CLASSIC, paletteFor } from "./size.js";
import { chooseBoard, correctionInWords, explainRows, findWrongReply, showCandidates } from "./solver-dialogs.js";

/** @import { Correction, Position, Row, Verdict } from "../service.js" */
/** @import { Editor } from "./editor.js" */
/** @import { PartReply } from "./reply-keys.js" */

/** @typedef {object} Entering What is being entered beside the position.
 * @property {string[]} [own] the next row's pegs, once they differ from those advised
 * @property {PartReply} [reply] to the next row
 * @property {Position[]} [before] earlier positions, for Undo
 */

const UNDO_DEPTH = 20;
const CORRECTIONS_SHOWN = 3;

/** @param {Position} position */
async function paletteOf(position) {
  const colors = await loadPalette(position.palette);
  return position.palette ? colors : paletteFor(colors, position);
}

/** @param {HTMLElement} root @param {string} _ @param {AbortSignal} left */
export async function solver(root, _, left) {
  /** @type {Position & Entering} */
  const stored = loadOwn("solver", { ...CLASSIC, rows: [] });
  let { own, reply = NO_REPLY, before = [], ...position } = stored;
  const keep = () => left.aborted || saveOwn("solver", { ...position, own, reply, before });
  const queue = keyQueue(take, left);
  let palette = await paletteOf(position);
  let usualTurns = 0;
  /** Nothing while the service is being asked. @type {Verdict | Refusal | null} */
  let verdict = null;
  /** The past row that is being changed. Its editor outlasts a verdict that comes late.
   * @type {{row: number, reply: PartReply, editor?: Editor} | null} */
  let mending = null;
  /** @type {Editor | undefined} */
  let editing;
  let showsColors = false;
  const tray = h("div", { class: "tray" });
  const hint = () => (verdict instanceof Refusal || verdict?.kind !== "hint" ? null : verdict);
  const conflict = () => (verdict instanceof Refusal || verdict?.kind !== "conflict" ? null : verdict);
  const isSolved = () => hint() !== null && position.rows.some((row) => row.correct === position.pegs);
  const shownReply = () => mending?.reply ?? reply;

  async function refresh() {
    const asked = position;
    verdict = null;
    draw();
    const answers = await insist(
      () => Promise.all([paletteOf(asked), attempt("mastermind_hint", asked), attempt("mastermind_check", asked)]),
      left,
    );
    if (position !== asked) return;
    const hasOtherColors = JSON.stringify(answers[0]) !== JSON.stringify(palette);
    if (mending && hasOtherColors) mending.editor = undefined;
    [palette, verdict] = answers;
    usualTurns = Number(answers[2]) || 0;
    draw();
  }

  /** @param {Position} next @param {Position[]} history */
  async function moveTo(next, history = [...before, position].slice(-UNDO_DEPTH)) {
    const isSameBoard = boardCode(next) === boardCode(position);
    if (!isSameBoard || next.rows.length !== position.rows.length) [own, reply] = [undefined, NO_REPLY];
    [position, before, mending, showsColors] = [next, history, null, false];
    keep();
    await refresh();
  }

  /** @param {Correction[]} corrections */
  function mend(corrections) {
    const corrected = (/** @type {Row} */ row, /** @type {number} */ index) => {
      const { correct, misplaced, marks } = corrections.find((fix) => fix.row === index) ?? row;
      return { ...row, correct, misplaced, marks };
    };
    return moveTo({ ...position, rows: position.rows.map(corrected) });
  }

  /** Says whether the row was taken. @param {string} guess */
  async function submit(guess) {
    const { rows } = position;
    const next = {
      ...position,
      rows: rows.toSpliced(mending?.row ?? rows.length, 1, { guess, ...whole(position, shownReply()) }),
    };
    // The row is kept even if the service cannot be reached.
    const checked = await attempt("mastermind_check", next).catch(() => "unreachable");
    if (checked instanceof Refusal) {
      drawTray(checked.message);
      return false;
    }
    // Keys that came before the next guess is on show were not meant for it.
    if (checked === "unreachable") moveTo(next);
    else await moveTo(next);
    return hint() !== null;
  }

  /** @param {PartReply} next */
  function setReply(next) {
    const { correct, misplaced } = whole(position, next);
    if (correct + (misplaced ?? 0) > position.pegs) return;
    if (mending) mending.reply = next;
    else reply = next;
    keep();
    drawTray();
  }

  /** @param {string} key */
  function take(key) {
    const guess = editing?.guess();
    const now = shownReply();
    if (key === "enter") return guess && (now.correct !== null || now.misplaced !== null) ? submit(guess) : undefined;
    if (key === "send") return guess ? submit(guess) : undefined;
    // Once the row is full, digits are its reply.
    if (!guess || !/^\d$/.test(key)) return editing?.press(key);
    setReply(withDigit(position, now, Number(key)));
  }

  /** @param {number | null} row */
  function startMending(row) {
    mending = row === null ? null : { row, reply: whole(position, position.rows[row]) };
    showsColors = false;
    draw();
  }

  /** @param {boolean} isOn */
  function showColors(isOn) {
    showsColors = isOn;
    drawTray();
  }

  function newEditor() {
    const advised = hint()?.guess ?? "";
    const draft = {
      ...blankDraft(position.pegs),
      pegs: [...(mending ? position.rows[mending.row].guess : (own ?? advised))],
    };
    const changed = () => {
      if (!mending) own = draft.pegs.join("") === advised ? undefined : draft.pegs;
      keep();
      drawTray();
    };
    const number = (mending?.row ?? position.rows.length) + 1;
    return editor({
      draft,
      palette: palette.slice(0, position.colors),
      number,
      changed,
      tapped: queue.add,
      touched: () => showColors(true),
    });
  }

  /** @param {Editor} editing @param {string} problem */
  function entering({ colors, eraser, guess, reply: keys, setAll }, problem) {
    const now = whole(position, shownReply());
    fill(keys, keyPegs(position.pegs, now));
    const advice = hint();
    if (showsColors || !guess()) {
      const useAdvice =
        !mending && advice && own && iconButton("hint", t("solver.use_advice"), () => setAll([...advice.guess]));
      return [
        h("p", { class: "remark" }, t("solver.your_pegs")),
        colors,
        line(
          eraser,
          useAdvice,
          button(t("solver.pegs_done"), () => showColors(false), { ...PRIMARY, disabled: !guess() }),
        ),
      ];
    }
    const first = position.rows.length === 0 ? t("solver.first_move") : t("solver.next_move");
    const verb = mending
      ? t("solver.save_row")
      : !now.correct && !now.misplaced
        ? t("solver.none_right")
        : t("solver.enter");
    return [
      h(
        "p",
        { class: "remark", role: "status" },
        problem
          ? h("span", { class: "bad" }, problem)
          : mending
            ? t("solver.mending", { row: mending.row + 1 })
            : first,
      ),
      replyKeys(position, now, setReply),
      line(
        iconButton("erase", t("solver.clear_reply"), () => setReply(NO_REPLY)),
        mending && button(t("cancel"), () => startMending(null)),
        button(verb, () => queue.add("send"), { ...PRIMARY, "data-key": "send" }),
      ),
    ];
  }

  function outcome() {
    const clash = conflict();
    if (verdict instanceof Refusal) return h("p", { class: "bad", role: "alert" }, verdict.message);
    if (!verdict) return h("p", { class: "remark" }, t("solver.thinking"));
    if (!clash)
      return [
        h("p", { role: "alert", class: "outcome" }, t("solver.found", { count: position.rows.length })),
        line(button(t("solver.again"), () => moveTo({ ...position, rows: [] }), PRIMARY)),
      ];
    const rows = clash.rows.map((row) => String(row + 1));
    const fix = (/** @type {Correction} */ correction) =>
      button(
        [t("solver.row", { row: correction.row + 1 }), keyPegs(position.pegs, correction)],
        () => mend([correction]),
        { class: "fix", "aria-label": correctionInWords(correction) },
      );
    return [
      h("p", { class: "bad", role: "alert" }, t("solver.conflict", { rows, count: rows.length })),
      h("p", { class: "remark" }, clash.corrections.length > 0 ? t("solver.fixes") : t("solver.no_fix")),
      line(clash.corrections.slice(0, CORRECTIONS_SHOWN).map(fix)),
    ];
  }

  const drawTray = (problem = "") => fill(tray, editing ? entering(editing, problem) : outcome());

  /** @param {Row} row @param {number} index */
  function pastRow(row, index) {
    if (index === mending?.row) return editing?.row;
    const element = playedRow(palette, row, index, conflict()?.rows.includes(index) ? "wrong" : "");
    element.append(
      button("", () => startMending(index), {
        class: "whole-row",
        "data-key": `row ${index}`,
        "aria-label": t("solver.change_row", { row: index + 1 }),
      }),
    );
    return element;
  }

  function menu() {
    const candidates = hint()?.candidates;
    const { rows } = position;
    return [
      menuItem(t("solver.board"), () => chooseBoard(position, usualTurns, moveTo)),
      hint() && menuItem(t("best.title"), () => dialog(t("best.title"), () => bestGuesses(palette, position, left))),
      candidates && menuItem(t("solver.candidates"), () => showCandidates(palette, candidates)),
      rows.length > 0 && [
        menuItem(t("solver.find_wrong"), () => findWrongReply(position, mend)),
        menuItem(t("solver.take_back"), () => moveTo({ ...position, rows: rows.slice(0, -1) })),
        menuItem(t("solver.again"), () => moveTo({ ...position, rows: [] })),
      ],
      menuItem(t("how_to_play"), () =>
        howToPlay(position, position.replies === "positions" ? t("rules.marks_keys") : t("rules.solver_keys")),
      ),
    ];
  }

  function draw() {
    const { rows, pegs, turns = usualTurns } = position;
    if (mending) mending.editor ??= newEditor();
    editing = mending?.editor ?? (hint() && !isSolved() ? newEditor() : undefined);
    const next = editing && !mending ? editing.row : null;
    const remaining = hint()?.remaining;
    const title = h("strong", {}, remaining ? t("solver.remaining", { count: remaining }) : t("page.solver"));
    const why =
      remaining && rows.length > 0 && !isSolved()
        ? button(t("coach.why"), () => explainRows(palette, position), QUIET)
        : null;
    const undo = iconButton("undo", t("undo"), () => void moveTo(before[before.length - 1], before.slice(0, -1)), {
      disabled: before.length === 0,
    });
    const firstEmpty = rows.length + (next ? 2 : 1);
    drawTray();
    fill(
      root,
      stage(
        "pegged",
        bar(t("page.solver"), title, menu, [why, undo]),
        board(position, null, [rows.map(pastRow), next, emptyRows(pegs, firstEmpty, Math.max(turns, firstEmpty - 1))]),
        tray,
        isSolved() && !mending && confetti(),
      ),
    );
  }

  await refresh();
  queue.start();
}
