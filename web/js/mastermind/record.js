// A player's games of Mastermind, which all tabs share.

/** @import { GameSoFar } from "../service.js" */

/** By game code. A game is unfinished while it has no result.
 * @typedef {object} Games
 * @property {Record<string, number>} results in the order in which they ended: the guesses taken, or 0 if not won
 * @property {Record<string, Omit<GameSoFar, "code">>} games those with any guess
 */

const FINISHED_KEPT = 200;

/** A result whose guesses are not kept still ends the game. @param {Games} record @param {string} code @returns {GameSoFar} */
export const playedSoFar = ({ results, games }, code) => ({
  code,
  ...(games[code] ?? { guesses: [], gave_up: code in results }),
});

/** @param {Games} record @param {GameSoFar} played @param {number | null} result if it has ended @returns {Games} */
export function withGame(record, { code, ...guesses }, result) {
  const results = result === null ? record.results : { ...record.results, [code]: record.results[code] ?? result };
  const old = new Set(Object.keys(results).slice(0, -FINISHED_KEPT));
  const games = Object.fromEntries(Object.entries(record.games).filter(([other]) => !old.has(other)));
  return { results, games: { ...games, [code]: guesses } };
}

/** The latest first. @param {Games} record @param {string} open which is left out */
export const unfinishedGames = ({ results, games }, open) =>
  Object.entries(games)
    .filter(([code]) => !(code in results) && code !== open)
    .reverse();

/** The finished games of the same size as this one. A game that was only left counts for nothing.
 * @param {Games} record @param {string} code */
export function resultsLike({ results }, code) {
  const size = `${code.split("-")[0]}-`;
  return Object.entries(results).flatMap(([other, guesses]) => (other.startsWith(size) ? guesses : []));
}
