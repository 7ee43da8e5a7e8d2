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

/** In expected guesses. A smaller cost is nothing that a person could have seen. */
const GOOD = 0.15;
/** A guess that cost less than this still did most of what the best would have. */
const FAIR = 0.45;
/** Luck that gains or loses less than this part of a guess is not worth a remark. */
const NOTABLE_LUCK = 0.1;
/** A guess that costs less than this part of a turn counts as the best. */
const LEAST_COST = 0.005;

/** @param {Grade} grade */
const isWin = ({ correct, guess }) => correct === guess.length;

/** By what the guess cost, whatever came of it. @param {Color[]} palette @param {Grade} grade */
function verdict(palette, grade) {
  const { better, cost, contradicts, before, after } = grade;
  if (isWin(grade)) return t("review.cracked");
  if (!better || cost < GOOD) return contradicts === null ? t("review.good") : t("review.good_question");
  if (cost < FAIR) return t("review.fair");
  return [after === before && `${t("review.told_nothing")} `, rich("review.better", { code: pegs(palette, better) })];
}

/** What went well, par, and the one guess to learn from. @param {State} state @param {Size} size @param {Grade[]} grades */
function summary(state, size, grades) {
  const par = size.dodges ? null : state.answers.need("mastermind_par", size);
  const questions = grades.filter((grade) => !isWin(grade));
  const [best] = questions.toSorted((one, other) => other.before / other.after - one.before / one.after);
  const [worst] = questions.toSorted((one, other) => other.cost - one.cost);
  const row = (/** @type {Grade} */ grade) => grades.indexOf(grade) + 1;
  const praise = sentences(
    grades.some(isWin) && t("game.won", { count: grades.length }),
    best && best.after < best.before && t("review.best", { ...best, row: row(best) }),
    par !== null && t("review.par", { par }),
  );
  const lesson =
    worst?.better && worst.cost >= FAIR
      ? [
          rich("review.lesson", { row: row(worst), code: pegs(paletteOf(state, size), worst.better) }),
          worst.contradicts !== null && ` ${t("review.ruled_out", { row: worst.contradicts })}`,
        ]
      : grades.some(isWin) && t("review.no_lesson");
  return h("div", { class: "summary" }, h("p", {}, praise), h("p", { class: "verdict" }, lesson));
}

/** A part of a turn is hard to picture, so it is given as a whole turn in so many games. @param {number} cost */
function costInWords(cost) {
  if (cost < LEAST_COST) return t("review.no_cost");
  const games = Math.round(1 / cost);
  return games > 1 ? t("review.cost_sometimes", { games }) : t("review.cost_each_time", { count: Math.round(cost) });
}

/** @param {Grade} grade */
function figures({ cost, luck, exact }) {
  return sentences(
    costInWords(cost),
    Math.abs(luck) >= NOTABLE_LUCK && t(luck < 0 ? "review.unlucky" : "review.lucky"),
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
    const palette = paletteOf(state, size);
    return [
      woodenBoard(size, playedRow(palette, grade, index)),
      h("p", { class: "verdict" }, verdict(palette, grade)),
      soft(!isWin(grade) && t("review.left", { count: grade.after })),
      hasFigures && [soft(figures(grade)), alternatives(grades.slice(0, index))],
    ];
  }
  const grades = () => state.answers.need("mastermind_review", played).guesses;
  const body = () => [
    summary(state, size, grades()),
    h("div", { class: "review" }, grades().map(item)),
    checkbox(t("review.numbers"), hasFigures, (hasFigures) => to(editDialog, { hasFigures })),
  ];
  return { title: t("review.title"), body };
}

/** @param {number[]} results the guesses taken, or 0 for a loss @param {number} streak */
export function statistics(results, streak) {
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
      sentences(t("record.won", { wins: wins.length, count: results.length }), t("record.streak", { streak })),
    ),
    wins.length > 0 && [
      soft(t("record.mean", { mean: decimal(mean, 1) })),
      h("div", { class: "tallies" }, tallies.map(bar)),
    ],
  ];
}
