// A Mastermind puzzle: its rows, and under each peg the colours to choose from or to cross off.

import { iconButton } from "../art.js";
import { ask } from "../ask.js";
import { h, range } from "../dom.js";
import { loadPalette } from "../mastermind/palette.js";
import {
  boardRow,
  colorInWords,
  keyPegs,
  peg,
  pegs,
  playedRow,
  replyInWords,
  woodenBoard,
} from "../mastermind/pegs.js";
import { keyLegend } from "../mastermind/rules.js";
import { t } from "../words.js";

/** @import { MastermindPuzzle } from "../service.js" */
/** @import { Marks } from "./progress.js" */
/** @import { Desk } from "./solving.js" */

/** @param {MastermindPuzzle} puzzle @returns {Promise<Desk>} */
export async function codeDesk(puzzle) {
  const palette = (await loadPalette()).slice(0, puzzle.colors);
  const places = range(0, puzzle.pegs - 1);
  let isPencil = false;
  /** @param {Marks} marks */
  const answer = (marks) => places.map((place) => palette.find((_, color) => marks[`${place} ${color}`])?.digit ?? "");

  /** A peg has one tick at most. @type {Desk["withMark"]} */
  function withMark(marks, { place, thing, is_there }) {
    const kept = Object.entries(marks).filter(
      ([cell, isTick]) => !(is_there && isTick && cell.startsWith(`${place} `)),
    );
    return { ...Object.fromEntries(kept), [`${place} ${thing}`]: is_there };
  }

  /** @type {Desk["draw"]} */
  function draw(marks, pointed, set) {
    const choice = (/** @type {number} */ place, /** @type {number} */ thing) => {
      const { [`${place} ${thing}`]: mark, ...others } = marks;
      return peg(palette, palette[thing].digit, {
        class: mark === false ? "crossed" : mark && "selected",
        "aria-label": t(mark === false ? "puzzles.crossed" : "peg.slot", {
          number: place + 1,
          color: colorInWords(palette[thing].name),
        }),
        "aria-pressed": `${mark === true}`,
        "data-key": `${place} ${thing}`,
        onclick: () => set(mark === !isPencil ? others : withMark(marks, { place, thing, is_there: !isPencil })),
      });
    };
    const choices = (/** @type {unknown} */ _, /** @type {number} */ thing) =>
      boardRow(
        "",
        [
          h(
            "span",
            { class: "pegs" },
            places.map((place) => choice(place, thing)),
          ),
          keyPegs(puzzle.pegs),
        ],
        "choices-row",
      );
    const rows = puzzle.rows.map((row, index) =>
      playedRow(palette, row, index, pointed.includes(index) ? "pointed" : ""),
    );
    const secret = boardRow("?", [pegs(palette, answer(marks)), keyPegs(puzzle.pegs)], "secret");
    const board = woodenBoard(puzzle, [rows, secret, palette.map(choices)]);
    board.style.setProperty("--lines", `${rows.length + 1 + palette.length}`);
    return [board, h("p", { class: "remark" }, keyLegend(puzzle))];
  }

  /** @type {Desk["fault"]} */
  async function fault(marks) {
    const [wrong] = await ask("mastermind_wrong_replies", { position: puzzle, secret: answer(marks).join("") });
    return wrong
      ? { text: t("puzzles.wrong_row", { row: wrong.row + 1, reply: replyInWords(wrong) }), pointed: [wrong.row] }
      : null;
  }

  /** @type {Desk["tools"]} */
  const tools = (redraw) =>
    iconButton(
      "pencil",
      t("puzzles.pencil"),
      () => {
        isPencil = !isPencil;
        redraw();
      },
      { "aria-pressed": `${isPencil}` },
    );

  return { draw, withMark, fault, tools, isAnswered: (marks) => !answer(marks).includes(""), setting: { palette } };
}
