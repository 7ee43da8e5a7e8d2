// What stands beside the board: the players, the history, the ending and a person's own cards.

import { card, h } from "../dom.js";
import { happeningInWords, playerName, roomName } from "./events.js";
import { TOKEN_COLORS } from "./floor.js";

/** @import { Ending, Frame, Notepad, Party, Question, Setup } from "../service.js" */

const LONGEST_HISTORY = 200;

/** @param {string} token @param {number} seat */
export const tokenPeg = (token, seat) =>
  h("span", { class: `peg color-${TOKEN_COLORS[seat]}`, "aria-hidden": "true" }, token.slice(0, 2));

/** @param {Setup} setup @param {Frame} frame @param {number | null} awaited @param {Party | null} party */
export const playerRows = (setup, { visited, out }, awaited, party) =>
  setup.players.map((_, seat) => {
    const { rooms } = setup.floor;
    const remaining = rooms.filter((_, room) => !visited[seat].includes(room)).map(roomName);
    const progress = `${visited[seat].length}/${rooms.length} rooms`;
    const sitter = party?.sitters[seat];
    const notes = [
      out[seat] && "out",
      seat === awaited && "awaited",
      sitter?.is_away && "away",
      sitter?.is_lent && "a bot plays",
    ];
    return h(
      "li",
      { class: seat === awaited && "awaited" },
      tokenPeg(setup.tokens[seat], seat),
      playerName(setup, seat),
      h("span", { class: "soft" }, notes.filter(Boolean).join(" · ")),
      setup.game === "race" && [
        h("strong", { class: "progress" }, progress),
        remaining.length > 0 && h("span", { class: "soft remaining" }, `To go: ${remaining.join(", ")}`),
      ],
    );
  });

/** Latest first. A person with cards is spared the moves, which would bury the suggestions.
 * @param {Setup} setup @param {Frame[]} frames */
export const historyRows = (setup, frames) =>
  frames
    .filter((frame) => frame.happening.kind !== "walk" || !setup.notepad)
    .slice(-LONGEST_HISTORY)
    .reverse()
    .map(({ happening }) =>
      h("li", { class: happening.kind === "forfeit" && "bad" }, happeningInWords(setup, happening)),
    );

/** @param {number} roll */
const die = (roll) => roll > 0 && h("span", { class: "dice", "aria-hidden": "true" }, roll);

/** What just happened. While a person is asked, the only die on show is their own.
 * @param {Setup} setup @param {Frame} frame @param {Question | undefined} question @param {boolean} withCoordinates */
export function caption(setup, { happening }, question, withCoordinates) {
  const walk = happening.kind === "walk" ? happening : null;
  if (question?.kind === "move" && question.roll > 0) return [die(question.roll), "Your roll."];
  const end = walk?.path.at(-1);
  const square = withCoordinates && end?.kind === "corridor" && ` Row ${end.row}, column ${end.column}.`;
  return [walk && !question && die(walk.roll), happeningInWords(setup, happening), square];
}

/** What came of a person's own suggestion or accusation. It stays until they move again.
 * @param {Setup} setup @param {Frame[]} frames @param {boolean} isOver */
export function outcome({ you }, frames, isOver) {
  if (you === null) return false;
  const isOwn = (/** @type {Frame} */ { happening }) => "seat" in happening && happening.seat === you;
  const entry = frames.filter(isOwn).at(-1)?.entry;
  if (entry?.type === "wrong_accusation")
    return h(
      "p",
      { class: "bad" },
      "Your accusation was wrong, and you are out.",
      !isOver && " You still show cards when asked.",
    );
  if (entry?.type !== "suggestion" || isOver) return false;
  const news = entry.shown
    ? [`${entry.refuted_by} showed you `, h("strong", {}, entry.shown), "."]
    : "nobody could show you a card.";
  return h("p", { class: "solved-notice" }, "Your last suggestion: ", news);
}

/** @param {Setup} setup @param {Ending} ending @param {import("../dom.js").Child} more */
export function endingCard(setup, { winner, solution }, more) {
  const answer = solution && h("p", {}, `It was ${solution.join(", ")}.`);
  if (winner === null) return card("Nobody wins", answer, more);
  return card(winner === setup.you ? "You win!" : `${playerName(setup, winner)} wins`, answer, more);
}

/** @param {Notepad} notepad */
export const handCard = ({ hand = [] }) =>
  card(
    "Your hand",
    h(
      "div",
      { class: "line hand" },
      hand.map((held) => h("span", {}, held)),
    ),
  );
