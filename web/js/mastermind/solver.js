// The program cracks a player's code, or helps with a game on a real board.

import { ask, attempt, Refusal } from "../ask.js";
import { button, card, count, fill, form, h, line, range, select } from "../dom.js";
import { load, save } from "../storage.js";
import { blankDraft, editor } from "./editor.js";
import { boardRow, hintText, pegs, readSize, sizeFields } from "./pegs.js";

/** @import { Correction, Position, Row, Verdict } from "../service.js" */

/** @param {HTMLElement} root @param {string} _ @param {AbortSignal} left */
export async function solver(root, _, left) {
  /** @type {Position} */
  let position = load("solver", { pegs: 4, colors: 6, repeats: true, rows: [] });
  const palette = await ask("palette", null);
  /** @type {ReturnType<typeof editor> | null} */
  let editing = null;

  /** @param {Position} next */
  async function change(next) {
    position = next;
    save("solver", position);
    const answer = await attempt("mastermind_hint", next);
    if (position === next) draw(answer);
  }
  const withRows = (/** @type {Row[]} */ rows) => change({ ...position, rows });
  const mend = (/** @type {Correction} */ { row, correct, misplaced }) =>
    withRows(position.rows.with(row, { ...position.rows[row], correct, misplaced }));

  /** @param {{correct: number, misplaced: number}} reply @param {number} number @param {() => void} changed */
  const replyFields = (reply, number, changed) =>
    /** @type {const} */ (["correct", "misplaced"]).map((kind) => {
      const name = `${kind} in row ${number}`;
      const control = select(range(0, position.pegs), reply[kind], { "aria-label": name, "data-key": name });
      control.addEventListener("change", () => {
        reply[kind] = Number(control.value);
        changed();
      });
      return h("span", {}, kind === "correct" ? "■ " : "○ ", control);
    });

  /** @param {Verdict | Refusal} answer @param {boolean} solved */
  function verdict(answer, solved) {
    if (answer instanceof Refusal) return card("That cannot be", h("p", { class: "bad" }, answer.message));
    if (answer.kind === "hint") {
      if (solved) return card(`Found in ${count(position.rows.length, "guess")}`, pegs(palette, answer.guess));
      return card(`${count(answer.remaining, "code")} can still be the secret`, hintText(palette, answer));
    }
    const fixes = answer.corrections
      .slice(0, 8)
      .map((fix) =>
        button(`Row ${fix.row + 1} was ${fix.correct} correct, ${fix.misplaced} misplaced`, () => mend(fix)),
      );
    return card(
      "A reply must be wrong",
      h("p", { class: "bad" }, `No secret fits row ${answer.rows.map((row) => row + 1).join(" and row ")}.`),
      h(
        "p",
        {},
        fixes.length > 0
          ? "Change a marked reply, or take one of the smallest corrections:"
          : "No single correction mends it: check each marked reply.",
      ),
      line(fixes),
    );
  }

  /** @param {Verdict | Refusal} answer */
  function draw(answer) {
    const { rows } = position;
    const found = answer instanceof Refusal ? null : answer;
    const guess = found?.kind === "hint" ? found.guess : "";
    const atFault = found?.kind === "conflict" ? found.rows : [];
    const solved = Boolean(guess) && rows.some((row) => row.correct === position.pegs);
    const [reply, number] = [{ correct: 0, misplaced: 0 }, rows.length + 1];
    const submit = (/** @type {string} */ guess) => withRows([...rows, { guess, ...reply }]);
    const draft = { ...blankDraft(position.pegs), pegs: [...guess] };
    editing =
      guess && !solved
        ? editor({
            draft,
            palette: palette.slice(0, position.colors),
            number,
            holds: false,
            verb: "Enter reply",
            changed() {},
            submit,
          })
        : null;
    const past = rows.map((row, index) =>
      boardRow(
        index + 1,
        [
          pegs(palette, row.guess),
          h(
            "span",
            { class: "pegs" },
            replyFields(row, index + 1, () => withRows(rows)),
          ),
        ],
        atFault.includes(index) ? "wrong" : "",
      ),
    );
    const next = editing && [
      editing.row,
      boardRow("", ["Its reply:", replyFields(reply, number, () => {})]),
      editing.tray,
    ];
    const restart = form(
      (filled) => change({ ...readSize(filled), rows: [] }),
      sizeFields(position),
      line(
        button("Take back the last row", () => withRows(rows.slice(0, -1)), { disabled: rows.length === 0 }),
        h("button", {}, "Start again"),
      ),
    );
    fill(
      root,
      h("h1", {}, "Mastermind solver"),
      h(
        "p",
        { class: "soft" },
        "Think of a code and answer each guess: ■ right colour and place, ○ right colour only. At a real board, change the pegs to what you played.",
      ),
      h(
        "div",
        { class: "columns" },
        h("div", { class: `board solver ${position.pegs > 6 ? "wide" : ""}` }, past, next),
        h("div", {}, h("div", { "aria-live": "polite" }, verdict(answer, solved)), card("The board", restart)),
      ),
    );
  }

  addEventListener("keydown", (event) => editing?.press(event), { signal: left });
  await change(position);
}
