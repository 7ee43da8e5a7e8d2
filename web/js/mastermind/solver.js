// The program cracks a player's code, or helps with a game on a real board.
//
// The rows are the person's record of a real game, so they are stored before the service is asked, and every
// change to them can be undone.

import { ask, attempt, insist, Refusal } from "../ask.js";
import { button, card, fill, h, line, range, select } from "../dom.js";
import { load, save } from "../storage.js";
import { blankDraft, editor } from "./editor.js";
import { keyQueue } from "./keys.js";
import { boardRow, pegs } from "./pegs.js";
import { boardForm, secretForm, verdictCard } from "./solver-cards.js";

/** @import { Correction, Position, Row, Verdict } from "../service.js" */
/** @typedef {{correct: number | null, misplaced: number | null}} PartReply */

/** @typedef {object} Entering What is being entered beside the position.
 * @property {string[]} [own] the next row's pegs, once they differ from those advised
 * @property {PartReply} [reply] to the next row
 * @property {Position[]} [before] earlier positions, for Undo
 */

const UNDO_DEPTH = 20;
const NOT_CHOSEN = "–";
const KINDS = /** @type {const} */ (["correct", "misplaced"]);

/** @param {HTMLElement} root @param {string} _ @param {AbortSignal} left */
export async function solver(root, _, left) {
  /** @type {Position & Entering} */
  const stored = load("solver", { pegs: 4, colors: 6, repeats: true, rows: [] });
  let { own, reply = { correct: null, misplaced: null }, before = [], ...position } = stored;
  const keep = () => left.aborted || save("solver", { ...position, own, reply, before });
  const queue = keyQueue(take, left);
  const setColors = await insist(() => ask("set_colors", null), left);
  let palette = await insist(() => ask("palette", position.palette ?? null), left);
  /** Nothing while the service is being asked. @type {Verdict | Refusal | null} */
  let verdict = null;
  /** The past row whose pegs are being changed. @type {number | null} */
  let mending = null;
  /** @type {ReturnType<typeof editor> | null} */
  let editing = null;
  const problem = h("p", { class: "bad", role: "alert" });

  async function refresh() {
    const asked = position;
    const consult = () => Promise.all([ask("palette", asked.palette ?? null), attempt("mastermind_hint", asked)]);
    const answers = await insist(consult, left);
    if (position !== asked) return;
    [palette, verdict] = answers;
    draw();
  }

  /** @param {Position} next @param {Position[]} history */
  async function moveTo(next, history = [...before, position].slice(-UNDO_DEPTH)) {
    const isSameBoard = next.pegs === position.pegs && next.colors === position.colors;
    if (!isSameBoard || next.rows.length !== position.rows.length) {
      own = undefined;
      reply = { correct: null, misplaced: null };
    }
    position = next;
    before = history;
    mending = null;
    keep();
    await refresh();
  }

  /** Takes a change only if the service does, and otherwise says why not.
   * @param {Position} next @param {HTMLElement} refusals */
  async function propose(next, refusals = problem, showsTheRow = true) {
    const checked = await attempt("mastermind_check", next).catch(() => null);
    fill(refusals, checked instanceof Refusal && checked.message);
    if (checked instanceof Refusal) return false;
    await moveTo(next);
    if (showsTheRow) root.querySelector(".dock")?.scrollIntoView({ block: "nearest" });
    return true;
  }

  /** @param {Correction[]} corrections */
  function mend(corrections) {
    const corrected = (/** @type {Row} */ row, /** @type {number} */ index) => {
      const { correct, misplaced } = corrections.find((fix) => fix.row === index) ?? row;
      return { ...row, correct, misplaced };
    };
    return moveTo({ ...position, rows: position.rows.map(corrected) });
  }

  /** @param {string} guess */
  async function submit(guess) {
    const { rows } = position;
    if (mending !== null) return propose({ ...position, rows: rows.with(mending, { ...rows[mending], guess }) });
    if (reply.correct === null && reply.misplaced === null) {
      fill(problem, "Choose the reply first. If no peg is right, choose 0.");
      return false;
    }
    const row = { guess, correct: reply.correct ?? 0, misplaced: reply.misplaced ?? 0 };
    return propose({ ...position, rows: [...rows, row] });
  }

  /** @param {string} key */
  function take(key) {
    const guess = editing?.guess();
    fill(problem);
    if (key === "enter") return guess ? submit(guess) : undefined;
    // Once the row is full, digits are its reply.
    if (!guess || mending !== null || !/^\d$/.test(key)) return editing?.press(key);
    if (Number(key) > position.pegs) return;
    const isSecond = reply.correct !== null && reply.misplaced === null;
    reply = isSecond ? { ...reply, misplaced: Number(key) } : { correct: Number(key), misplaced: null };
    keep();
    draw();
  }

  /** @param {PartReply} shown @param {number} number @param {(kind: keyof PartReply, count: number | null) => void} changed */
  const replyFields = (shown, number, changed) =>
    KINDS.map((kind) => {
      const name = `${kind} in row ${number}`;
      const counts = [...(number > position.rows.length ? [NOT_CHOSEN] : []), ...range(0, position.pegs)];
      const control = select(counts, shown[kind] ?? NOT_CHOSEN, { "aria-label": name, "data-key": name });
      control.addEventListener("change", () =>
        changed(kind, control.value === NOT_CHOSEN ? null : Number(control.value)),
      );
      return h("span", {}, kind === "correct" ? "■ " : "○ ", control);
    });

  /** @param {number | null} row */
  function startMending(row) {
    mending = row;
    draw();
    editing?.focus();
  }

  /** @param {Row} row @param {number} index */
  function drawPastRow(row, index) {
    const isAtFault = !(verdict instanceof Refusal) && verdict?.kind === "conflict" && verdict.rows.includes(index);
    const changePegs = h(
      "button",
      {
        type: "button",
        class: "plain",
        title: `Change the pegs of row ${index + 1}`,
        onclick: () => startMending(index),
      },
      pegs(palette, row.guess),
    );
    const fields = replyFields(row, index + 1, (kind, count) =>
      mend([{ ...position.rows[index], row: index, [kind]: count }]),
    );
    return boardRow(index + 1, [changePegs, h("span", { class: "pegs" }, fields)], isAtFault ? "wrong" : "");
  }

  /** @param {string} advised */
  function newEditor(advised) {
    const start = mending === null ? (own ?? advised) : position.rows[mending].guess;
    const draft = { ...blankDraft(position.pegs), pegs: [...start] };
    const changed = () => {
      if (mending === null) own = draft.pegs.join("") === advised ? undefined : draft.pegs;
      keep();
    };
    return editor({
      draft,
      palette: palette.slice(0, position.colors),
      number: (mending ?? position.rows.length) + 1,
      holds: false,
      verb: mending === null ? "Enter reply" : "Save the pegs",
      more: mending !== null && button("Cancel", () => startMending(null)),
      changed,
      tapped: queue.add,
    });
  }

  function drawDock() {
    const chooseReply = (/** @type {keyof PartReply} */ kind, /** @type {number | null} */ count) => {
      reply = { ...reply, [kind]: count };
      fill(problem);
      keep();
    };
    const replyRow = () =>
      boardRow("", ["Its reply:", replyFields(reply, position.rows.length + 1, chooseReply)], "reply");
    return editing && h("div", { class: "dock" }, editing.row, mending === null && replyRow(), problem, editing.tray);
  }

  function draw() {
    if (!verdict) return;
    const { rows } = position;
    const advised = !(verdict instanceof Refusal) && verdict.kind === "hint" ? verdict.guess : "";
    const isSolved = advised !== "" && rows.some((row) => row.correct === position.pegs);
    editing = mending !== null || (advised && !isSolved) ? newEditor(advised) : null;
    const useAdvice = button("Put it in the row", () => editing?.setAll([...advised]));
    const history = line(
      button("Take back the last row", () => moveTo({ ...position, rows: rows.slice(0, -1) }), {
        disabled: rows.length === 0,
      }),
      button("Undo", () => moveTo(before[before.length - 1], before.slice(0, -1)), { disabled: before.length === 0 }),
    );
    fill(
      root,
      h("h1", {}, "Mastermind solver"),
      h(
        "p",
        { class: "soft" },
        "Think of a code and answer each guess: ■ right colour and place, ○ right colour only. At a real board, change the pegs to what you played. Tap a past row’s pegs to mend them. With a keyboard, type the two numbers and press Enter.",
      ),
      h(
        "div",
        { class: "columns" },
        h("div", { class: `board solver ${position.pegs > 6 ? "wide" : ""}` }, rows.map(drawPastRow), drawDock()),
        h(
          "div",
          {},
          h(
            "div",
            { "aria-live": "polite" },
            verdictCard({ verdict, palette, isSolved, rows: rows.length, useAdvice, mend }),
          ),
          rows.length > 0 && secretForm(position, mend),
          card("The board", history, boardForm(position, setColors, propose)),
        ),
      ),
    );
  }

  await refresh();
  queue.start();
}
