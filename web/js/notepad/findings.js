// What follows from a notepad. A contradiction does not end that: the entries in doubt are left out.

import { ask, insist } from "../ask.js";
import { t } from "../words.js";
import { asRead, without } from "./table.js";

/** @import { Analysis, Notepad, Outline, Reason, Report } from "../service.js" */

/** @typedef {object} Findings
 * @property {Reason | null} clash entries that cannot all be right
 * @property {number[]} doubted the numbers of all entries that are left out for that
 * @property {Notepad} counted what the report is of
 * @property {Report | null} report
 */

const ANSWERS_KEPT = 60;
/** Each round leaves out the entries of one more contradiction. */
const ROUNDS = 6;

/** @param {Notepad} notepad @param {number} entries @returns {Notepad} */
export const upTo = (notepad, entries) => ({ ...notepad, events: notepad.events.slice(0, entries) });

/** The solution, once it is proven. @param {Report} report */
export function provenSolution({ solution }) {
  const cards = Object.values(solution).filter((card) => card !== null);
  return cards.length === Object.keys(solution).length ? cards : null;
}

/** What `after` proves that `before` did not. A card's crosses go without saying once it has a tick.
 * @param {Report} before @param {Report} after */
export function newlyProved(before, after) {
  const isPlaced = (/** @type {string} */ card) => Object.values(after.holds).some((cells) => cells[card]);
  return Object.entries(after.holds).flatMap(([name, cells]) => {
    const fresh = Object.keys(cells).filter((card) => before.holds[name]?.[card] !== cells[card]);
    const [held, lacked] = [fresh.filter((card) => cells[card]), fresh.filter((card) => !isPlaced(card))];
    const who = name === "envelope" || name === "leftovers" ? name : "player";
    return [
      held.length > 0 ? t(`statement.holds.${who}`, { name, cards: held }) : [],
      lacked.length > 0 ? t(`statement.lacks.${who}`, { name, cards: lacked }) : [],
    ].flat();
  });
}

/** Asks the service about notepads, each only once. @param {AbortSignal} left */
export function analyst(left) {
  /** @template Answer @param {(notepad: Notepad) => Promise<Answer>} question */
  function remembered(question) {
    /** The oldest first. @type {Map<string, Promise<Answer>>} */
    const answers = new Map();
    return (/** @type {Notepad} */ notepad) => {
      const key = JSON.stringify(notepad);
      const answer = answers.get(key) ?? insist(() => question(notepad), left);
      answers.set(key, answer);
      if (answers.size > ANSWERS_KEPT) answers.delete([...answers.keys()][0]);
      return answer;
    };
  }
  /** @type {(notepad: Notepad) => Promise<Analysis>} */
  const analyse = remembered((notepad) => ask("notepad_analyse", notepad));
  /** @type {(notepad: Notepad) => Promise<Outline>} */
  const outline = remembered((notepad) => ask("notepad_outline", asRead(notepad)));

  /** @param {Notepad} notepad @returns {Promise<Findings>} */
  async function findings(notepad) {
    /** @type {Findings} */
    const found = { clash: null, doubted: [], counted: asRead(notepad), report: null };
    for (let round = 0; round < ROUNDS; round++) {
      const { findings } = await analyse(found.counted);
      if (findings.kind !== "contradiction") return { ...found, report: findings.kind === "odds" ? findings : null };
      const numbers = findings.entries.flatMap(({ entry }) => entry ?? []);
      found.clash ??= findings;
      found.doubted.push(...numbers);
      found.counted = without(found.counted, numbers);
    }
    return found;
  }

  return { outline, findings };
}

/** @typedef {ReturnType<typeof analyst>} Analyst */
