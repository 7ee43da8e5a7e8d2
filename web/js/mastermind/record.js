// A player's games of Mastermind, which all tabs share.

/** @import { GameSoFar } from "../service.js" */

/** By game code. A game is unfinished while it has no result.
 * @typedef {object} Games
 * @property {Record<string, number>} results in the order in which they ended: the guesses taken, or 0 if not won
 * @property {Record<string, Omit<GameSoFar, "code">>} games those with any guess
 * @property {string[]} [hinted] those in which a hint has played a row
 */

const FINISHED_KEPT = 200;

/** A result ends the game, even if its guesses are not kept or its board has since got more turns.
 * @param {Games} record @param {string} code @returns {GameSoFar} */
export const playedSoFar = ({ results, games }, code) => ({
  code,
  guesses: games[code]?.guesses ?? [],
  gave_up: games[code] ? games[code].gave_up || results[code] === 0 : code in results,
});

/** @param {Games} record @param {GameSoFar} played @param {number | null} result if it has ended @returns {Games} */
export function withGame(record, { code, ...guesses }, result) {
  const results = result === null ? record.results : { ...record.results, [code]: record.results[code] ?? result };
  const old = new Set(Object.keys(results).slice(0, -FINISHED_KEPT));
  const games = Object.fromEntries(Object.entries(record.games).filter(([other]) => !old.has(other)));
  return { ...record, results, games: { ...games, [code]: guesses } };
}

/** @param {Games} record @param {string} code @returns {Games} */
export const withHint = (record, code) => ({ ...record, hinted: [...new Set([...(record.hinted ?? []), code])] });

/** Unless another tab has finished it. @param {Games} record @param {string} code @returns {Games} */
export function withoutUnfinished(record, code) {
  const { [code]: _, ...games } = record.games;
  return code in record.results ? record : { ...record, games };
}

/** Wins in a row with this one's rules. A win that hints played neither counts nor ends it. @param {Games} record @param {string} code */
export function streak({ results, hinted = [] }, code) {
  const own = Object.entries(results).filter(([other, guesses]) => guesses === 0 || !hinted.includes(other));
  const like = resultsLike({ results: Object.fromEntries(own), games: {} }, code);
  return like.length - 1 - like.lastIndexOf(0);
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
