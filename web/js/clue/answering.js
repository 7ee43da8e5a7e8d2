// A person's answers in a game of Clue. Each names its prompt, so it cannot be taken for the answer to another.

import { Refusal } from "../core/answers.js";
import { tell, withTrouble } from "../core/state.js";
import { alter, cover } from "./following.js";
import { noteTaught } from "./rules.js";

/** @import { Choice } from "../service.js" */
/** @import { AtTable, Picking, Table } from "./following.js" */

/** The questions with which a person's part ends. */
const LAST_QUESTIONS = ["accuse", "show"];

/** @param {Table} table @param {number} prompt */
export const isOpen = ({ news, answered }, prompt) => news?.asked?.prompt === prompt && answered?.prompt !== prompt;

/** An answer that is sent twice is refused the second time, and then the news tells what happened.
 * @param {AtTable} state @param {unknown} answer @param {{prompt: number}} decision */
function answerTaken(state, answer, { prompt }) {
  if (!(answer instanceof Refusal) || state.table.answered?.prompt !== prompt) return state;
  const isLate = answer.reason.kind === "rule" && answer.reason.phrase.key === "refusal.old_prompt";
  return isLate ? state : withTrouble(alter(state, { answered: null }), answer.message);
}

/** @param {AtTable} state @param {number} prompt @param {Choice} choice */
export function decide(state, prompt, choice) {
  const { id, keys, news, number, seat } = state.table;
  if (!news?.asked || number === null || !isOpen(state.table, prompt)) return state;
  const { question } = news.asked;
  // Whoever answers wants to see what follows.
  const answered = alter(noteTaught(state, question), {
    answered: { prompt, revision: news.revision },
    isMoving: false,
  });
  const sent = tell(answered, "clue_act", { table: id, keys, number, prompt, choice }, answerTaken);
  // Cards leave a shared screen as soon as their owner's part is over, even if the next question is theirs too.
  const isLast =
    LAST_QUESTIONS.includes(question.kind) ||
    ["pass", "accuse"].includes(choice.kind) ||
    ("to" in choice && choice.to.kind === "corridor");
  return seat !== null && isLast ? cover(sent) : sent;
}

/** @param {Table} table @param {number} prompt @returns {Picking} */
export const pickingFor = ({ picking }, prompt) => (picking?.prompt === prompt ? picking : { prompt, cards: [] });

/** @param {AtTable} state @param {Picking} picking */
export const pick = (state, picking) => (isOpen(state.table, picking.prompt) ? alter(state, { picking }) : state);
