// How to play, for somebody who never has. Each fits one screen of a phone.

import { button, dialog, h } from "./dom.js";

/** @param {string} game @param {import("./dom.js").Children} paragraphs */
function howToPlay(game, ...paragraphs) {
  const text = () => paragraphs.map((paragraph) => h("p", {}, paragraph));
  return button("How to play", () => dialog(`How to play ${game}`, text(), ["Got it"], "rules"));
}

/** @param {string} text */
const term = (text) => h("strong", {}, text);

export const howToPlayMastermind = () =>
  howToPlay(
    "Mastermind",
    "A row of coloured pegs is hidden. Find it in ten guesses. A colour may be there more than once, unless you turn repeats off.",
    "Tap colours to fill a row, then Guess. The marks beside the row answer you:",
    [term("A filled square"), " for each peg of the right colour in the right place."],
    [term("A ring"), " for each other peg of a right colour, in a wrong place."],
    "The marks do not say which pegs they mean. If red, blue, green, green is hidden, then red, green, yellow, yellow gets one square and one ring.",
  );

export const howToPlayClue = () =>
  howToPlay(
    "Clue",
    "One suspect, one weapon and one room are in an envelope. All other cards are dealt. Find those three.",
    [term("Move."), " Roll, and tap a lit place. Corner rooms have secret passages."],
    [
      term("Suggest."),
      " In a room, name a suspect and a weapon. The next player who holds one of those, or that room, shows it only to you. So it is not in the envelope.",
    ],
    [term("Accuse"), " when you are sure. If you are right, you win. If not, you are out."],
    [term("Speed Clue"), " has no board: suggest any room."],
    [term("The room race"), " has no cards: be the first to visit all nine rooms."],
  );
