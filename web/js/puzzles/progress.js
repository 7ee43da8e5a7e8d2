// Which puzzles are solved, and the pencil marks of those that were begun.

/** @import { PuzzleSeed } from "../service.js" */
/** @import { Marks } from "./marks.js" */
/** `told` is the number of steps that hints have given. @typedef {{marks: Marks, told: number}} Work */
/** Both are by a puzzle's name, the oldest first. @typedef {{solved: Record<string, boolean>, begun: Record<string, Work>}} Progress */

const BEGUN_KEPT = 20;

/** As in its link. @param {PuzzleSeed} puzzle */
export const nameOf = ({ game, level, seed }) => `${game}-${level}-${seed}`;

/** @param {string} name @returns {PuzzleSeed | null} */
export function puzzleNamed(name) {
  const [, game, level, seed] = name.match(/^(mastermind|clue)-([1-5])-(\d+)$/) ?? [];
  return Number.isSafeInteger(Number(seed))
    ? { game: game === "clue" ? game : "mastermind", level: Number(level), seed: Number(seed) }
    : null;
}

/** @param {PuzzleSeed} puzzle */
export const addressOf = (puzzle) => `#/puzzles/${nameOf(puzzle)}`;

/** @param {Progress} progress @param {PuzzleSeed["game"]} game @param {number} level */
export const solvedAt = ({ solved }, game, level) =>
  Object.keys(solved).filter((name) => name.startsWith(`${game}-${level}-`)).length;

/** A level's puzzles come in the order of their seeds. @param {Progress} progress @param {PuzzleSeed["game"]} game @param {number} level */
export function nextAt({ solved }, game, level) {
  const next = { game, level, seed: 1 };
  while (solved[nameOf(next)]) next.seed++;
  return next;
}

/** @param {Progress} progress @param {string} name @param {Work} work @returns {Progress} */
export function withWork({ solved, begun }, name, work) {
  const others = Object.entries(begun).filter(([other]) => other !== name);
  return { solved, begun: Object.fromEntries([...others, [name, work]].slice(-BEGUN_KEPT)) };
}

/** At the level of the puzzle that the person solved last, unless they have begun the day's at another.
 * @param {Progress} progress @param {PuzzleSeed["game"]} game @param {string} day such as 20261231 @returns {PuzzleSeed} */
export function dailyPuzzle({ solved, begun }, game, day) {
  const ofGame = (/** @type {object} */ byName) =>
    Object.keys(byName).flatMap((name) => (name.startsWith(game) && puzzleNamed(name)) || []);
  const todays = [...ofGame(solved), ...ofGame(begun)].find(({ seed }) => seed === Number(day));
  return todays ?? { game, level: ofGame(solved).at(-1)?.level ?? 1, seed: Number(day) };
}
