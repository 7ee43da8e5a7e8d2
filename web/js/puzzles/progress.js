// Which puzzles are solved, and the pencil marks of those that were begun.

import { load, save } from "../storage/items.js";

/** @import { PuzzleSeed } from "../service.js" */
/** By place and thing, as "2 5": a tick or a cross. @typedef {Record<string, boolean>} Marks */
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

/** @returns {Progress} */
export const progress = () => load("puzzles", { solved: {}, begun: {} });

/** @param {PuzzleSeed["game"]} game @param {number} level */
export const solvedAt = (game, level) =>
  Object.keys(progress().solved).filter((name) => name.startsWith(`${game}-${level}-`)).length;

/** A level's puzzles come in the order of their seeds. @param {PuzzleSeed["game"]} game @param {number} level */
export function nextAt(game, level) {
  const [{ solved }, next] = [progress(), { game, level, seed: 1 }];
  while (solved[nameOf(next)]) next.seed++;
  return next;
}

/** @param {string} name @param {Work} work @param {boolean} isSolved */
export function keep(name, work, isSolved) {
  const { solved, begun } = progress();
  const others = Object.entries(begun).filter(([other]) => other !== name);
  save("puzzles", {
    solved: isSolved ? { ...solved, [name]: true } : solved,
    begun: Object.fromEntries([...others, [name, work]].slice(-BEGUN_KEPT)),
  });
}
