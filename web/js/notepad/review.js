// The review of a game of Clue, from one seat: the moments that mattered, and trying them again.

import { ask, insist } from "../ask.js";
import { dialog } from "../dialogs.js";
import { button, details, fill, h, line, PRIMARY, soft } from "../dom.js";
import { say, stepList } from "../phrases.js";
import { asOwner, caseDesk } from "../puzzles/case.js";
import { decimal, sentences, t } from "../words.js";
import { upTo } from "./findings.js";
import { holderName, holdersOf } from "./grid.js";
import { statementInWords } from "./statements.js";

/** @import { Child } from "../dom.js" */
/** @import { Marks } from "../puzzles/progress.js" */
/** @import { ClueReview, GradedSuggestion, Notepad, Retry, Reviewed } from "../service.js" */
/** @import { Naming } from "./statements.js" */

/** A smaller difference, in bits, is within the error of the estimates. */
const ABOUT_EQUAL = 0.1;

/** All that was proven. @param {Notepad} notepad @returns {Promise<Marks>} */
async function provenMarks(notepad) {
  const { report } = await ask("notepad_analyse", notepad);
  const cards = Object.values(notepad.categories).flat();
  const column = (/** @type {string} */ holder, /** @type {number} */ place) =>
    Object.entries(report?.holds[holder] ?? {}).map(([card, holds]) => [`${place} ${cards.indexOf(card)}`, holds]);
  return Object.fromEntries(holdersOf(notepad).flatMap(column));
}

/** @param {Reviewed} game @param {ClueReview} review @param {Retry} retry @param {Naming} naming */
async function tryAgain(game, review, retry, naming) {
  const notepad = upTo(game.notepad, retry.entries);
  const asked = retry.kind === "suggestion" && review.suggestions.find(({ entry }) => entry === retry.entries + 1);
  const desk = await caseDesk({ notepad }, naming, Boolean(asked));
  const [paper, words, controls] = [
    h("div", { class: "problem" }),
    h("p", { class: "words", role: "status" }),
    h("div"),
  ];
  const { place } = await ask("notepad_outline", notepad);
  const room = asked && !game.has_no_board && asked.cards.find((card) => notepad.categories[place].includes(card));
  const thing = room ? Object.values(notepad.categories).flat().indexOf(room) : -1;
  let marks = asked ? await provenMarks(notepad) : {};

  /** @param {GradedSuggestion} asked */
  async function judge({ bits, better_bits }) {
    const worth = await ask("notepad_try", { notepad, cards: desk.chosen(marks) });
    return t(
      worth > better_bits - ABOUT_EQUAL
        ? "coach.as_good"
        : worth > bits + ABOUT_EQUAL
          ? "coach.closer"
          : "coach.no_better",
    );
  }

  async function check() {
    const fault = asked ? { text: await judge(asked), pointed: [] } : await desk.fault(marks);
    draw(marks, fault?.pointed);
    fill(words, fault?.text ?? t("puzzles.right"));
  }

  /** @param {Marks} next @param {number[]} pointed */
  function draw(next, pointed = []) {
    // On a board, the room is the one that the player was in.
    marks = room ? desk.withMark(next, { place: holdersOf(notepad).length, thing, is_there: true }) : next;
    const answer =
      retry.kind === "solution"
        ? t("statement.holds.envelope", { cards: retry.solution })
        : asked && t("coach.better", { cards: asked.better });
    const isReady = asked ? desk.chosen(marks).length === asked.cards.length : desk.isAnswered(marks);
    fill(paper, desk.draw(marks, pointed, draw));
    fill(words, asked ? t("coach.ask") : t("puzzles.about_clue"));
    fill(
      controls,
      line(
        button(t("coach.give_answer"), () => fill(words, answer)),
        button(t("solver.check"), check, { class: `${PRIMARY.class} wide`, disabled: !isReady }),
      ),
    );
  }

  draw(marks);
  dialog(t("coach.retry"), () => h("div", { class: "retry" }, paper, h("div", { class: "dock" }, words, controls)));
  if (asked) paper.querySelector(".sheet")?.scrollIntoView();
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

/** @param {Reviewed} game @param {Naming} naming */
async function findings(game, naming) {
  const [review, { entries }] = await Promise.all([ask("notepad_review", game), ask("notepad_outline", game.notepad)]);
  if (!review) return null;
  const setting = { holder: (/** @type {string} */ holder) => holderName(holder, naming) };
  const moment = (/** @type {ClueReview["moments"][0]} */ { sentences: phrases, retry }, /** @type {number} */ index) =>
    h(
      "li",
      {},
      h("span", {}, sentences(...phrases.map((phrase) => say(phrase, setting)))),
      retry && button(t("coach.retry"), () => tryAgain(game, review, retry, naming), { "data-key": index }),
    );
  const used = entries.map(
    ({ statement }, index) =>
      statement &&
      review.steps?.some(({ uses }) => uses.includes(index)) &&
      soft(t("sheet.numbered", { number: index + 1, words: statementInWords(statement, naming) })),
  );
  return [
    h("ul", { class: "list moments" }, review.moments.map(moment)),
    review.provable_after !== null && details(t("coach.how"), [stepList(review.steps, setting), used]),
    review.suggestions.length > 0 &&
      details(t("review.numbers"), [h("ul", {}, review.suggestions.map(inBits)), soft(t("coach.estimates"))]),
  ];
}

/** @param {Reviewed | null} game none for an onlooker @param {AbortSignal} left @param {Naming} [naming] @param {Child} more */
export function showReview(game, left, naming, more = null) {
  const body = h("div", { role: "status" }, game && soft(t("solver.thinking")));
  if (game)
    insist(() => findings(game, naming ?? asOwner(game.notepad)), left).then(
      (found) => fill(body, found),
      (error) => fill(body, h("p", { class: "bad" }, error.message)),
    );
  return dialog(t("review.title"), () => [body, more]);
}
