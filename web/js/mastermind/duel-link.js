// A match for two as a link, which carries all of it to the other player's device.

import { t } from "../words.js";

/** @import { GameSoFar } from "../service.js" */
/** The first player hides in the first round. `length` is the number of rounds in all.
 * @typedef {{names: string[], rounds: GameSoFar[], length?: number}} Match */

const VERSION = "1";
const GAVE_UP = "gave-up";
export const MOST_ROUNDS = 40;
export const LONGEST_NAME = 30;

/** The link from its `#` on. @param {Match} match */
export function pageOf({ names, rounds, length = MOST_ROUNDS }) {
  const written = rounds.map(({ code, guesses, gave_up }) =>
    [code, ...guesses, ...(gave_up ? [GAVE_UP] : [])].join("."),
  );
  const fields = [...names.map((name) => ["name", name]), ...written.map((round) => ["round", round])];
  // The version comes last, so that a link that was cut short is noticed.
  return `#/duel/${new URLSearchParams([...fields, ["length", String(length)], ["version", VERSION]])}`;
}

/** The match, or else what is wrong with the link. @param {string} text what follows `#/duel/` @returns {Match | string} */
export function readLink(text) {
  const fields = new URLSearchParams(text);
  const names = fields.getAll("name");
  const rounds = fields.getAll("round").map((round) => {
    const [code, ...guesses] = round.split(".");
    return { code, guesses: guesses.filter((guess) => guess !== GAVE_UP), gave_up: guesses.includes(GAVE_UP) };
  });
  const version = parseInt(fields.get("version") ?? "", 10);
  if (version > Number(VERSION)) return t("duel.later_link");
  const length = Number(fields.get("length") ?? MOST_ROUNDS);
  const hasPlayers = names.length === 2 && names.every((name) => name && name.length <= LONGEST_NAME);
  if (!version || !hasPlayers || rounds.length === 0 || !(rounds.length <= length && length <= MOST_ROUNDS))
    return t("duel.damaged_link");
  return { names, rounds, length };
}

/** Whether `match` holds all that `other` does, and perhaps more. Ending a match early is something that it holds.
 * @param {Match} match @param {Match} other */
export const includes = (match, other) =>
  (other.rounds.length === 0 || (match.length ?? MOST_ROUNDS) <= (other.length ?? MOST_ROUNDS)) &&
  other.rounds.every(({ code, guesses, gave_up }, number) => {
    const round = match.rounds[number];
    return (
      round?.code === code && (round.gave_up || !gave_up) && guesses.every((guess, row) => round.guesses[row] === guess)
    );
  });
