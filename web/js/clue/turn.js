// What a person is asked on their turn. The legal choices come from the server.

import { button, card, chips, confirmed, field, fill, form, h, line, values } from "../dom.js";

/** @typedef {{kind: string, choices: string[], roll: number, room: string, to: number, cards: string[]}} Question */

/** @param {Question} question @param {import("./floor.js").Setup} setup @param {(choice: string) => unknown} answer */
export function turn(question, setup, answer) {
  const { kind, choices } = question;
  const categories = Object.entries(setup.notepad?.categories ?? {});
  const choice = (/** @type {string} */ text, /** @type {string} */ value, primary = false) =>
    choices.includes(value) && button(text, () => answer(value), { class: primary && "primary" });

  /** Starts blank, and is sent only when whole. @param {typeof categories} asked @param {string} verb @param {(cards: string) => unknown} send */
  function theory(asked, verb, send) {
    const groups = asked.map(([name, cards]) => chips(name, "radio", name, cards, []));
    for (const input of groups.flatMap((group) => [...group.querySelectorAll("input")])) input.required = true;
    return form(
      (filled) => send(asked.map(([name]) => values(filled, name)).join(", ")),
      groups,
      h("button", { class: "primary" }, verb),
    );
  }

  if (kind === "declare")
    return card(
      "Your turn",
      line(choice("Roll the dice", "roll", true), choice("Take the passage, or stay", "no-roll")),
    );
  if (kind === "show")
    return card(
      `Show ${setup.tokens[question.to]} a card`,
      h("p", {}, `The suggestion was ${question.cards.join(", ")}.`),
      line(choices.map((value) => choice(value.slice("show ".length), value))),
    );
  if (kind === "suggest") {
    return card(
      `Suggest, in the ${question.room}`,
      theory(categories.slice(0, 2), "Suggest", (cards) => answer(`suggest ${cards}, ${question.room}`)),
      line(choice("Make no suggestion", "pass")),
    );
  }
  if (kind === "accuse") {
    const accuse = async (/** @type {string} */ cards) =>
      (await confirmed("Accuse?", `${cards}. If that is wrong, you are out.`, "Yes, accuse")) &&
      answer(`accuse ${cards}`);
    const more = h("div");
    return card(
      "End of your turn",
      line(
        choice("End turn", "pass", true),
        button("Accuse…", () => fill(more, theory(categories, "Accuse", accuse))),
      ),
      more,
    );
  }
  const cells = choices.filter((place) => /\d/.test(place));
  const list = h(
    "select",
    { name: "cell" },
    cells.map((place) => h("option", { value: place }, place.replace(/\((\d+) (\d+)\)/, "row $1, column $2"))),
  );
  return card(
    question.roll ? `You rolled ${question.roll}` : "Where to?",
    h("p", { class: "soft" }, "Tap a lit place on the board, or choose here."),
    line(setup.rooms.map((room) => choice(`Enter ${room.name}`, `(${room.letter} V)`, true))),
    cells.length > 0 &&
      line(
        field("Corridor", list),
        button("Go there", () => answer(list.value)),
      ),
  );
}
