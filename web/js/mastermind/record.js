// A player's games of Mastermind, which all tabs share, and which of them this tab has open.

import { load, save } from "../storage/items.js";
import { loadOwn, saveOwn } from "../storage/tab.js";

/** @import { GameSoFar } from "../service.js" */
/** @import { Draft } from "./editor.js" */
/** @typedef {Omit<GameSoFar, "code">} Guesses */

/** By game code. A game is unfinished while it has no result.
 * @typedef {object} Games
 * @property {Record<string, number>} results in the order in which they ended: the guesses taken, or 0 if not won
 * @property {Record<string, Guesses>} games those with any guess
 */
/** Earlier releases had one open game for all tabs, and no guesses of finished ones.
 * @typedef {Partial<Games> & {played?: GameSoFar, draft?: Draft, unfinished?: Record<string, string[]>}} Stored */

const FINISHED_KEPT = 200;

/** @param {Stored} stored @returns {Games} */
export function upgraded({ results = {}, games = {}, played, unfinished = {} }) {
  const left = Object.entries(unfinished).map(([code, guesses]) => [code, { guesses, gave_up: false }]);
  const open = played?.guesses.length ? { [played.code]: { guesses: played.guesses, gave_up: played.gave_up } } : {};
  return { results, games: { ...Object.fromEntries(left), ...games, ...open } };
}

/** Read anew each time, as another tab may have played. */
export function record() {
  const stored = load("mastermind", /** @type {Stored} */ ({}));
  if (stored.played) {
    saveOwn("game", stored.draft && { code: stored.played.code, draft: stored.draft });
    save("mastermind", upgraded(stored));
  }
  return upgraded(stored);
}

/** @returns {{code: string, draft: Draft} | null} */
export function openGame() {
  record();
  return loadOwn("game", null);
}

/** @param {string} code @returns {GameSoFar} */
export function playedSoFar(code) {
  const { results, games } = record();
  // A result whose guesses are not kept still ends the game.
  return { code, ...(games[code] ?? { guesses: [], gave_up: code in results }) };
}

/** @param {GameSoFar} played @param {number | null} result if it has ended */
export function keepGame({ code, ...guesses }, result) {
  const { results, games } = record();
  if (result !== null) results[code] ??= result;
  games[code] = guesses;
  for (const old of Object.keys(results).slice(0, -FINISHED_KEPT)) if (old !== code) delete games[old];
  save("mastermind", { results, games });
}

/** The latest first. */
export function unfinishedGames() {
  const { results, games } = record();
  return Object.entries(games)
    .filter(([code]) => !(code in results))
    .reverse();
}

/** The finished games of the same size as this one. A game that was only left counts for nothing. @param {string} code */
export function resultsLike(code) {
  const size = `${code.split("-")[0]}-`;
  return Object.entries(record().results).flatMap(([other, guesses]) => (other.startsWith(size) ? guesses : []));
}
