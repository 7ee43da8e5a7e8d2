// The review of a game of Clue, from one seat: the moments that mattered, and trying them again.

import { ifAnswered } from "../core/answers.js";
import { h } from "../core/nodes.js";
import { to } from "../core/state.js";
import { say, stepList } from "../phrases.js";
import { asOwner, caseDesk } from "../puzzles/case.js";
import { button, details, line, soft, whenAnswered } from "../ui/controls.js";
import { editDialog, toShow } from "../ui/dialogs.js";
import { decimal, sentences, t } from "../words.js";
import { upTo } from "./findings.js";
import { entriesUsed, holderName, holdersOf } from "./grid.js";

/** @import { Child } from "../core/nodes.js" */
/** @import { State } from "../core/state.js" */
/** @import { Mark, Marks, Remark } from "../puzzles/marks.js" */
/** @import { ClueReview, GradedSuggestion, Notepad, Retry, Reviewed } from "../service.js" */
/** @import { Naming } from "./statements.js" */

/** A smaller difference, in bits, is within the error of the estimates. */
const ABOUT_EQUAL = 0.1;

/** All that was proven. @param {State} state @param {Notepad} notepad @returns {Marks} */
function provenMarks({ answers }, notepad) {
  const { report } = answers.need("notepad_analyse", notepad);
  const cards = Object.values(notepad.categories).flat();
  const column = (/** @type {string} */ holder, /** @type {number} */ place) =>
    Object.entries(report?.holds[holder] ?? {}).map(([card, holds]) => [`${place} ${cards.indexOf(card)}`, holds]);
  return Object.fromEntries(holdersOf(notepad).flatMap(column));
}

/** `asked` is the suggestion that is tried again, and `made` the person's own marks in their order.
 * @param {State} state @param {{game: Reviewed, retry: Retry, naming: Naming, asked?: GradedSuggestion,
 *   made?: Mark[], shown?: "verdict" | "answer"}} data */
function retrying(state, { game, retry, naming, asked, made = [], shown }) {
  const notepad = upTo(game.notepad, retry.entries);
  const desk = caseDesk(state, notepad, naming, Boolean(asked));

  /** @param {Marks} marks @returns {Remark} */
  function verdict(marks) {
    if (!asked) return desk.fault(marks) ?? { text: t("puzzles.right"), pointed: [] };
    const worth = state.answers.need("notepad_try", { notepad, cards: desk.chosen(marks) });
    const [isBest, isBetter] = [worth > asked.better_bits - ABOUT_EQUAL, worth > asked.bits + ABOUT_EQUAL];
    return { text: t(isBest ? "coach.as_good" : isBetter ? "coach.closer" : "coach.no_better"), pointed: [] };
  }

  function body() {
    const { place } = state.answers.need("notepad_outline", notepad);
    // On a board, the room is the one that the player was in.
    const room = asked && !game.has_no_board && asked.cards.find((card) => notepad.categories[place].includes(card));
    const fixed = room
      ? [
          {
            place: holdersOf(notepad).length,
            thing: Object.values(notepad.categories).flat().indexOf(room),
            is_there: true,
          },
        ]
      : [];
    const marks = [...made, ...fixed].reduce(desk.withMark, asked ? provenMarks(state, notepad) : {});
    const judged = shown === "verdict" ? ifAnswered(() => verdict(marks)) : null;
    const answer =
      retry.kind === "solution"
        ? t("statement.holds.envelope", { cards: retry.solution, count: retry.solution.length })
        : asked && t("coach.better", { cards: asked.better });
    const words = judged?.text ?? (shown === "answer" ? answer : asked ? t("coach.ask") : t("puzzles.about_clue"));
    const isReady = asked ? desk.chosen(marks).length === asked.cards.length : desk.isAnswered(marks);
    const paper = desk.draw(marks, judged?.pointed ?? [], (mark) =>
      to(editDialog, { made: [...made, mark], shown: undefined }),
    );
    const controls = line(
      button(t("coach.give_answer"), to(editDialog, { shown: "answer" })),
      button(t("solver.check"), to(editDialog, { shown: "verdict" }), { class: "primary wide", disabled: !isReady }),
    );
    const showSheet = (/** @type {HTMLElement} */ paper) => paper.querySelector(".sheet")?.scrollIntoView();
    return h(
      "div",
      { class: "retry" },
      h("div", { class: "problem", whenDrawn: asked && { run: showSheet } }, paper),
      h("div", { class: "dock" }, h("p", { class: "words", role: "status" }, words), controls),
    );
  }
  return { title: t("coach.retry"), body };
}

/** @param {GradedSuggestion} graded */
const inBits = ({ entry, bits, told, better, better_bits }) =>
  h(
    "li",
    {},
    t("coach.bits", {
      entry,
      bits: decimal(bits, 1),
      told: decimal(told, 1),
      best: decimal(better_bits, 1),
      cards: better,
    }),
  );

/** @param {State} state @param {Reviewed} game @param {Naming} naming */
function findings(state, game, naming) {
  state.answers.look("notepad_outline", game.notepad);
  const [review, { entries }] = [
    state.answers.need("notepad_review", game),
    state.answers.need("notepad_outline", game.notepad),
  ];
  if (!review) return null;
  const setting = { holder: (/** @type {string} */ holder) => holderName(holder, naming) };
  /** @param {ClueReview["moments"][0]} moment */
  function moment({ sentences: phrases, retry }) {
    const asked =
      retry?.kind === "suggestion" ? review?.suggestions.find(({ entry }) => entry === retry.entries + 1) : undefined;
    const again = retry && button(t("coach.retry"), toShow(retrying, { game, retry, naming, asked }));
    return h("li", {}, h("span", {}, sentences(...phrases.map((phrase) => say(phrase, setting)))), again);
  }
  const used = entriesUsed(entries, review.steps ?? [], naming);
  return [
    h("ul", { class: "list moments" }, review.moments.map(moment)),
    review.provable_after !== null && details(state, t("coach.how"), [stepList(review.steps, setting), used]),
    review.suggestions.length > 0 &&
      state.stored.table.isAuthor &&
      details(state, t("review.numbers"), [h("ul", {}, review.suggestions.map(inBits)), soft(t("coach.estimates"))]),
  ];
}

/** There is no `game` for a spectator. @param {State} state @param {{game: Reviewed | null, naming?: Naming, more?: Child}} data */
export const gameReview = (state, { game, naming, more }) => ({
  title: t("review.title"),
  body: () => [
    h("div", { role: "status" }, game && whenAnswered(() => findings(state, game, naming ?? asOwner(game.notepad)))),
    more,
  ],
});
