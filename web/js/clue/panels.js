// What stands beside the board: the players, the history, the ending and a person's own cards.

import { ask } from "../ask.js";
import { card, fill, h } from "../dom.js";
import { grid } from "../notepad/grid.js";
import { TOKEN_COLORS } from "./floor.js";

/** @import { Ending, Frame, Notepad, Setup } from "../service.js" */

const LONGEST_HISTORY = 200;

/** @param {Setup} setup @param {number} seat */
const playerName = (setup, seat) => `${setup.tokens[seat]} (${setup.players[seat]})`;

/** @param {Setup} setup @param {Frame} frame @param {number | null} awaited */
export const playerRows = (setup, { visited, out }, awaited) =>
  setup.players.map((_, seat) => {
    const rooms = setup.floor.rooms.map(({ letter }, room) => (visited[seat].includes(room) ? letter : "·"));
    return h(
      "li",
      { class: seat === awaited && "awaited" },
      h("span", { class: `peg color-${TOKEN_COLORS[seat]}`, "aria-hidden": "true" }, setup.tokens[seat].slice(0, 2)),
      playerName(setup, seat),
      h("span", { class: "soft" }, out[seat] ? "out" : seat === awaited && "awaited"),
      setup.game === "race" && h("span", { class: "rooms" }, `${rooms.join("")} ${visited[seat].length}/9`),
    );
  });

/** Latest first. A person with cards is spared the moves, which would bury the suggestions.
 * @param {Setup} setup @param {Frame[]} frames */
export const historyRows = (setup, frames) =>
  frames
    .filter((frame) => !frame.walk || !setup.notepad)
    .slice(-LONGEST_HISTORY)
    .reverse()
    .map(({ text, foul }) => h("li", { class: foul && "bad" }, text, foul && `: ${foul}`));

/** @param {Frame} frame */
export const caption = ({ walk, text }) => [
  walk && walk.roll > 0 && h("span", { class: "dice", "aria-hidden": "true" }, walk.roll),
  text,
];

/** @param {Setup} setup @param {Ending} ending */
export function endingCard(setup, { winner, solution }) {
  const answer = solution && h("p", {}, `It was ${solution}.`);
  if (winner === null) return card("Nobody wins", answer);
  return card(winner === setup.you ? "You win!" : `${playerName(setup, winner)} wins`, answer);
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

/** A notepad that fills itself in. @param {Notepad} blank */
export function autoNotepad(blank) {
  const element = h("div");
  /** How many entries it was last asked to show, or null if it is empty. @type {number | null} */
  let wanted = null;
  return {
    element,
    clear() {
      wanted = null;
      fill(element);
    },
    /** @param {Frame[]} frames */
    async show(frames) {
      const events = frames.flatMap((frame) => frame.entry ?? []);
      if (events.length === wanted) return;
      wanted = events.length;
      const notepad = { ...blank, events };
      const analysis = await ask("notepad_analyse", notepad);
      if (events.length === wanted) fill(element, grid(notepad, analysis));
    },
  };
}
