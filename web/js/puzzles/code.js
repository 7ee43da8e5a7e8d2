// A Mastermind puzzle: its rows, and under each peg the colours to choose from or to cross off.

import { h } from "../core/nodes.js";
import { paletteOf } from "../mastermind/palette.js";
import { boardRow, keyPegs, peg, pegs, playedRow, replyInWords, woodenBoard } from "../mastermind/pegs.js";
import { keyLegend } from "../mastermind/rules.js";
import { range } from "../ui/controls.js";
import { colorInWords, t } from "../words.js";
import { marked } from "./marks.js";

/** @import { Desk, Marks } from "./marks.js" */

/** @param {import("./solving.js").Puzzling} state @param {import("../service.js").MastermindPuzzle} puzzle @returns {Desk} */
export function codeDesk(state, puzzle) {
  const [palette, places] = [paletteOf(state, puzzle), range(0, puzzle.pegs - 1)];
  /** @param {Marks} marks */
  const chosen = (marks) => places.map((place) => palette.find((_, color) => marks[`${place} ${color}`])?.digit ?? "");

  /** A chosen colour stays until another is chosen, as a hint may just have named it. @type {Desk["draw"]} */
  function draw(marks, pointed, mark) {
    const choice = (/** @type {number} */ place, /** @type {number} */ thing) => {
      const [now, color] = [marks[`${place} ${thing}`], colorInWords(palette[thing].name)];
      return peg(palette, palette[thing].digit, {
        class: now === false ? "crossed" : now && "selected",
        "aria-label": t(now === false ? "puzzles.crossed" : "peg.slot", { number: place + 1, color }),
        "aria-pressed": `${now === true}`,
        onclick: mark({ place, thing, is_there: state.isPencil && now === false ? undefined : !state.isPencil }),
      });
    };
    const choices = palette.map((_, thing) => {
      const row = h(
        "span",
        { class: "pegs" },
        places.map((place) => choice(place, thing)),
      );
      return boardRow("", [row, keyPegs(puzzle.pegs)], "choices-row");
    });
    const rows = puzzle.rows.map((row, index) =>
      playedRow(palette, row, index, pointed.includes(index) ? "pointed" : ""),
    );
    const secret = boardRow("?", [pegs(palette, chosen(marks)), keyPegs(puzzle.pegs)], "secret");
    const board = woodenBoard(puzzle, [rows, secret, choices], "", `--lines: ${rows.length + 1 + palette.length}`);
    return [board, h("p", { class: "remark" }, keyLegend(puzzle))];
  }

  /** @type {Desk["fault"]} */
  function fault(marks) {
    const [wrong] = state.answers.need("mastermind_wrong_replies", {
      position: puzzle,
      secret: chosen(marks).join(""),
    });
    return wrong
      ? { text: t("puzzles.wrong_row", { row: wrong.row + 1, reply: replyInWords(wrong) }), pointed: [wrong.row] }
      : null;
  }

  /** A peg has one tick at most. @type {Desk["withMark"]} */
  const withMark = (marks, mark) => marked(marks, mark, (cell) => cell.startsWith(`${mark.place} `));
  return { draw, withMark, fault, chosen, isAnswered: (marks) => !chosen(marks).includes(""), setting: { palette } };
}
