// The score of a match for two: the guesses that each has needed, of which fewer is better.

import { h } from "../core/nodes.js";
import { button, soft } from "../ui/controls.js";
import { toShow } from "../ui/dialogs.js";
import { t } from "../words.js";
import { gameBoard } from "./board.js";

/** @import { Color, GameState } from "../service.js" */

/** The second player breaks the first code. @param {number} round from 0 */
export const breakerOf = (round) => 1 - (round % 2);

/** By player. @param {GameState[]} rounds */
export const guessesNeeded = (rounds) =>
  [0, 1].map((player) =>
    rounds.reduce((sum, { points }, round) => sum + (breakerOf(round) === player ? points : 0), 0),
  );

/** @param {string} name who broke it, or did not @param {GameState} round */
export const outcomeInWords = (name, { status, rows, points }) =>
  status === "won" ? t("duel.broke", { name, count: rows.length }) : t("duel.failed", { name, points });

/** @param {unknown} _ @param {{palette: Color[], name: string, round: GameState}} data */
export const pastRound = (_, { palette, name, round }) => ({
  title: outcomeInWords(name, round),
  body: () => gameBoard(palette, { ...round, turns: round.rows.length }),
});

/** @param {string[]} names @param {GameState[]} rounds */
export function winnerInWords(names, rounds) {
  const [first, second] = guessesNeeded(rounds);
  return first === second ? t("duel.draw") : t("duel.wins", { name: names[first < second ? 0 : 1] });
}

/** Each number opens its round's board. @param {Color[]} palette @param {string[]} names @param {GameState[]} rounds */
export function scoreTable(palette, names, rounds) {
  const row = (/** @type {number} */ player) => {
    const own = rounds.filter(({ status }, round) => breakerOf(round) === player && status !== "playing");
    const cell = (/** @type {GameState} */ round) =>
      button(round.points, toShow(pastRound, { palette, name: names[player], round }), {
        class: "round",
        "aria-label": outcomeInWords(names[player], round),
      });
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, names[player]),
      h("td", {}, own.map(cell)),
      h("td", { class: "sum" }, guessesNeeded(rounds)[player]),
    );
  };
  return [
    h("table", { class: "score" }, h("caption", {}, t("duel.needed")), row(1), row(0)),
    soft(t("duel.fewest_wins")),
  ];
}
