// What a person is asked on their turn. The legal choices come from the service.

import { button, card, chips, confirmed, field, fill, form, h, line, values } from "../dom.js";
import { roomName } from "./events.js";

/** @import { Choice, Question, Setup, Spot } from "../service.js" */
/** @typedef {(choice: Choice) => unknown} Decide */

const PRIMARY = { class: "primary" };

/** One card of each category. It starts blank, and is sent only when whole.
 * @param {[string, string[]][]} categories @param {string} verb @param {(cards: string[]) => unknown} send */
function theoryForm(categories, verb, send) {
  const groups = categories.map(([name, cards]) => chips(name, "radio", name, cards, []));
  for (const input of groups.flatMap((group) => [...group.querySelectorAll("input")])) input.required = true;
  const submit = (/** @type {HTMLFormElement} */ filled) => send(categories.flatMap(([name]) => values(filled, name)));
  return form(submit, groups, h("button", PRIMARY, verb));
}

/** @param {number} roll @param {Spot[]} destinations @param {Setup} setup @param {Decide} decide */
function whereTo(roll, destinations, setup, decide) {
  const go = (/** @type {Spot} */ to) => decide({ kind: "move", to });
  const rooms = destinations.filter((spot) => spot.kind === "room");
  const squares = destinations.filter((spot) => spot.kind === "corridor");
  const list = h(
    "select",
    { name: "cell" },
    squares.map(({ row, column }) => h("option", {}, `row ${row}, column ${column}`)),
  );
  return card(
    roll ? `You rolled ${roll}` : "Where to?",
    h("p", { class: "soft" }, "Tap a lit place on the board, or choose here."),
    line(rooms.map((spot) => button(`Enter ${roomName(setup.floor.rooms[spot.room])}`, () => go(spot), PRIMARY))),
    squares.length > 0 &&
      line(
        field("Corridor", list),
        button("Go there", () => go(squares[list.selectedIndex])),
      ),
  );
}

/** @param {[string, string[]][]} categories @param {Decide} decide */
function endOfTurn(categories, decide) {
  const accuse = async (/** @type {string[]} */ cards) =>
    (await confirmed("Accuse?", `${cards.join(", ")}. If that is wrong, you are out.`, "Yes, accuse")) &&
    decide({ kind: "accuse", cards });
  const accusation = h("div");
  return card(
    "End of your turn",
    line(
      button("End turn", () => decide({ kind: "pass" }), PRIMARY),
      button("Accuse…", () => fill(accusation, theoryForm(categories, "Accuse", accuse))),
    ),
    accusation,
  );
}

/** @param {Question} question @param {Setup} setup @param {Decide} decide */
export function turn(question, setup, decide) {
  const categories = Object.entries(setup.notepad?.categories ?? {});
  switch (question.kind) {
    case "declare":
      return card(
        "Your turn",
        line(
          question.may_roll && button("Roll the dice", () => decide({ kind: "roll" }), PRIMARY),
          question.may_go_without_roll && button("Take the passage, or stay", () => decide({ kind: "no_roll" })),
        ),
      );
    case "move":
      return whereTo(question.roll, question.destinations, setup, decide);
    case "suggest": {
      const { room } = question;
      if (!room)
        return card(
          "Suggest",
          theoryForm(categories, "Suggest", (cards) => decide({ kind: "suggest", cards })),
        );
      return card(
        `Suggest, in the ${room}`,
        theoryForm(categories.slice(0, 2), "Suggest", (cards) => decide({ kind: "suggest", cards: [...cards, room] })),
        line(button("Make no suggestion", () => decide({ kind: "pass" }))),
      );
    }
    case "show":
      return card(
        `Show ${setup.tokens[question.to]} a card`,
        h("p", {}, `The suggestion was ${question.suggestion.join(", ")}.`),
        line(question.held.map((held) => button(held, () => decide({ kind: "show", card: held }), PRIMARY))),
      );
    case "accuse":
      return endOfTurn(categories, decide);
  }
}
