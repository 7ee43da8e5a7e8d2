// The review of a game, and a player's record.

import { h } from "../core/nodes.js";
import { to } from "../core/state.js";
import { checkbox, details, range, soft, whenAnswered } from "../ui/controls.js";
import { editDialog } from "../ui/dialogs.js";
import { decimal, rich, sentences, t } from "../words.js";
import { bestGuesses } from "./best.js";
import { paletteOf } from "./palette.js";
import { pegs, playedRow, woodenBoard } from "./pegs.js";

/** @import { State } from "../core/state.js" */
/** @import { Color, Grade, GameSoFar } from "../service.js" */
/** @import { Size } from "./ways.js" */

/** In expected guesses. Smaller differences are nothing that a person could have seen. */
const WORTH_BLAME = 0.1;
const WORTH_LUCK = 0.5;

/** Either praise or blame. @param {Color[]} palette @param {Grade} grade */
function verdict(palette, { correct, guess, better, cost, contradicts }) {
  if (correct === guess.length) return t("review.cracked");
  if (!better || cost < WORTH_BLAME) return contradicts === null ? t("review.good") : t("review.good_question");
  if (contradicts !== null) return t("review.ruled_out", { row: contradicts });
  return rich("review.better", { code: pegs(palette, better) });
}

/** @param {Grade} grade */
function figures({ cost, luck, exact }) {
  const values = { cost: decimal(cost, 2), luck: decimal(Math.abs(luck), 2) };
  return sentences(
    t("review.cost", values),
    t(luck < 0 ? "review.luck_cost" : "review.luck_saved", values),
    !exact && t("review.estimated"),
  );
}

/** @param {State} state @param {{size: Size, played: GameSoFar, hasFigures?: boolean}} data */
export function review(state, { size, played, hasFigures = false }) {
  /** They are worked out only once they are opened. @param {Grade[]} rows those before the guess */
  function alternatives(rows) {
    const name = `${played.code} ${rows.length}`;
    const best = state.unfolded[name] && whenAnswered(() => bestGuesses(state, { ...size, rows }));
    return details(state, t("best.title"), best, false, name);
  }
  /** @param {Grade} grade @param {number} index @param {Grade[]} grades */
  function item(grade, index, grades) {
    const [palette, isWin] = [paletteOf(state, size), grade.correct === grade.guess.length];
    const luck =
      !size.dodges && Math.abs(grade.luck) >= WORTH_LUCK && t(grade.luck > 0 ? "review.lucky" : "review.unlucky");
    return [
      woodenBoard(size, playedRow(palette, grade, index)),
      h("p", { class: "verdict" }, verdict(palette, grade)),
      soft(sentences(luck, !isWin && t("review.left", { count: grade.after }))),
      hasFigures && [soft(figures(grade)), alternatives(grades.slice(0, index))],
    ];
  }
  const body = () => [
    h("div", { class: "review" }, state.answers.need("mastermind_review", played).guesses.map(item)),
    checkbox(t("review.numbers"), hasFigures, (hasFigures) => to(editDialog, { hasFigures })),
  ];
  return { title: t("review.title"), body };
}

/** @param {number[]} results the guesses taken, or 0 for a loss */
export const streak = (results) => results.length - 1 - results.lastIndexOf(0);

/** @param {number[]} results */
export function statistics(results) {
  const wins = results.filter((guesses) => guesses > 0);
  const mean = wins.reduce((sum, guesses) => sum + guesses, 0) / wins.length;
  const tallies = range(1, Math.max(0, ...wins)).map((guesses) => wins.filter((taken) => taken === guesses).length);
  const bar = (/** @type {number} */ times, /** @type {number} */ index) => [
    h("span", {}, index + 1),
    h("div", { class: "tally", style: `width: ${(100 * times) / Math.max(...tallies)}%` }),
    h("span", {}, times),
  ];
  return [
    h(
      "p",
      {},
      sentences(
        t("record.won", { wins: wins.length, count: results.length }),
        t("record.streak", { streak: streak(results) }),
      ),
    ),
    wins.length > 0 && [
      soft(t("record.mean", { mean: decimal(mean, 1) })),
      h("div", { class: "tallies" }, tallies.map(bar)),
    ],
  ];
}
