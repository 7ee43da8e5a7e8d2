// One puzzle on the screen: its pencil marks, its hints and its answer.

import { h } from "../core/nodes.js";
import { keep, onDevice, set, to } from "../core/state.js";
import { say, stepList } from "../phrases.js";
import { CONFETTI, iconButton } from "../ui/art.js";
import { button, line } from "../ui/controls.js";
import { menuItem, menuLink, toShow } from "../ui/dialogs.js";
import { sharing } from "../ui/share.js";
import { sound, soundSwitch } from "../ui/sounds.js";
import { bar } from "../ui/stage.js";
import { catalogue, t } from "../words.js";
import { caseDesk } from "./case.js";
import { codeDesk } from "./code.js";
import { addressOf, nameOf, nextAt, puzzleNamed, withWork } from "./progress.js";

/** @import { PencilMark, PuzzleSeed, Step } from "../service.js" */
/** @import { Mark, Marks, Remark } from "./marks.js" */
/** A remark's `step` is the one that it points at, and has not told.
 * @typedef {import("../core/state.js").State & {name: string, isPencil: boolean, isJustSolved: boolean,
 *   remark: Remark & {isBad?: boolean, step?: number, supposed?: Marks} | null}} Puzzling */

/** So many fill a page. @param {PuzzleSeed} seed */
const onASheet = ({ game, level }) => (game === "mastermind" ? 6 : level < 4 ? 2 : 1);

/** @param {Puzzling} state */
function present(state) {
  const seed = /** @type {PuzzleSeed} */ (puzzleNamed(state.name));
  const puzzle = state.answers.need("puzzle", seed);
  const [name, { begun, solved }] = [nameOf(seed), state.stored.puzzles];
  const { marks, told } = begun[name] ?? { marks: {}, told: 0 };
  const desk = puzzle.game === "clue" ? caseDesk(state, puzzle.notepad) : codeDesk(state, puzzle);
  const isRight = desk.chosen(marks).join("") === (puzzle.game === "clue" ? puzzle.solution.join("") : puzzle.secret);
  return { seed, name, puzzle, desk, marks, told, isRight, isSolved: isRight && Boolean(solved[name]) };
}

/** @param {Puzzling} state @param {Marks} marks @param {number} told @returns {Puzzling} */
function setMarks(state, marks, told) {
  const puzzles = withWork(state.stored.puzzles, present(state).name, { marks, told });
  return keep({ ...state, remark: state.remark?.isBad ? null : state.remark }, { puzzles });
}

/** @param {Puzzling} state @param {Mark} mark */
function makeMark(state, mark) {
  const { desk, marks, told } = present(state);
  return setMarks(state, desk.withMark(marks, mark), told);
}

/** The first step that has neither been told nor been overtaken by the person's own marks. Once all are told, it is
 * the first whose marks have been rubbed out since. @param {Step[]} steps @param {number} told @param {Marks} marks */
function nextStep(steps, told, marks) {
  const isMade = (/** @type {PencilMark} */ { place, thing, is_there }) => marks[`${place} ${thing}`] === is_there;
  const isLacking = (/** @type {Step} */ step) => !step.marks.every(isMade);
  const lacking = steps.findIndex((step, index) => index >= told && isLacking(step));
  if (lacking < 0) return steps.findIndex(isLacking);
  return Math.max(told, steps.slice(0, lacking).findLastIndex((step) => step.marks.length > 0) + 1);
}

/** The first tap points, and the second tells. @param {Puzzling} state @returns {Puzzling} */
function hint(state) {
  const { puzzle, desk, marks, told } = present(state);
  const index = nextStep(puzzle.steps, told, marks);
  if (index < 0) return { ...state, remark: { text: t("puzzles.all_told"), pointed: [] } };
  const { uses: pointed, phrase, nudge, marks: made, is_in_case } = puzzle.steps[index];
  if (state.remark?.step !== index && !is_in_case)
    return { ...state, remark: { text: say(nudge, desk.setting), pointed, step: index } };
  const next = setMarks(state, made.reduce(desk.withMark, marks), Math.max(told, index + 1));
  const sofar = puzzle.steps.slice(0, index + 1);
  const inCase = sofar.slice(sofar.findLastIndex((step) => !step.is_in_case) + 1);
  const supposed = inCase.flatMap((step) => step.supposed).reduce(desk.withMark, {});
  return { ...next, remark: { text: say(phrase, desk.setting), pointed, supposed } };
}

/** @param {Puzzling} state @param {string[]} shown which must still be the answer @returns {Puzzling} */
function check(state, shown) {
  const [{ name, desk, marks, isRight }, { puzzles }] = [present(state), state.stored];
  if (`${desk.chosen(marks)}` !== `${shown}`) return state;
  const solved = { ...puzzles.solved, [name]: true };
  if (isRight)
    return sound(keep({ ...state, remark: null, isJustSolved: true }, { puzzles: { ...puzzles, solved } }), "won");
  const fault = desk.isAnswered(marks) && desk.fault(marks);
  return fault ? { ...state, remark: { ...fault, isBad: true } } : state;
}

/** @param {Puzzling} state @param {PuzzleSeed} seed */
const printSheet = (state, seed) =>
  onDevice(
    state,
    "print",
    state.answers.need("puzzles_on_paper", { ...seed, count: onASheet(seed), words: catalogue() }),
  );

/** @param {Puzzling} state @param {{count?: number}} data */
function stepsSoFar(state, { count }) {
  const { puzzle, desk } = present(state);
  return { title: t("puzzles.steps"), body: () => stepList(puzzle.steps.slice(0, count), desk.setting) };
}

/** @param {Puzzling} state */
function menu(state) {
  const { seed, told } = present(state);
  return [
    menuLink(t("puzzles.all"), "#/puzzles"),
    told > 0 && menuItem(t("puzzles.steps"), toShow(stepsSoFar, { count: told })),
    menuItem(t("puzzles.restart"), to(setMarks, {}, 0)),
    menuItem(
      t("puzzles.share"),
      toShow(sharing, { title: t("puzzles.share"), label: t("page.puzzles"), page: addressOf(seed) }),
    ),
    menuItem(t("puzzles.print"), to(printSheet, seed)),
    soundSwitch(state),
  ];
}

/** @param {HTMLElement} paper */
const showPointed = (paper) => paper.querySelector(".pointed")?.scrollIntoView({ block: "nearest" });

/** @param {Puzzling} state */
export function puzzleView(state) {
  const { seed, desk, marks, isSolved } = present(state);
  const [{ game, level }, { remark, isPencil }] = [seed, state];
  const words = isSolved ? t("puzzles.right") : (remark?.text ?? t(`puzzles.about_${game}`));
  const next = addressOf(nextAt(state.stored.puzzles, game, level));
  const pencil = iconButton("pencil", t("puzzles.pencil"), to(set, { isPencil: !isPencil }), {
    "aria-pressed": `${isPencil}`,
  });
  const controls = isSolved
    ? [
        h("a", { class: "button primary wide", href: next }, t("puzzles.next")),
        button(t("puzzles.steps"), toShow(stepsSoFar), { class: "wide" }),
      ]
    : [
        game === "mastermind" && pencil,
        iconButton("hint", t("board.hint"), to(hint), { "data-repeats": true }),
        button(t("solver.check"), to(check, desk.chosen(marks)), {
          class: "primary wide",
          disabled: !desk.isAnswered(marks),
        }),
      ];
  const paper = desk.draw(marks, remark?.pointed ?? [], (mark) => to(makeMark, mark), remark?.supposed);
  return h(
    "div",
    { class: "sheet-page puzzle" },
    bar(t("page.puzzles"), h("strong", {}, t("puzzles.level", { level })), menu),
    h("div", { class: "problem", whenDrawn: { key: remark, run: showPointed } }, paper),
    h(
      "div",
      { class: "dock" },
      h(
        "p",
        { class: "words", role: "status" },
        h("span", { class: isSolved ? "outcome" : remark?.isBad && "bad" }, words),
      ),
      line(controls),
    ),
    isSolved && state.isJustSolved && CONFETTI,
  );
}
