// The end of a game of Clue: who won, and its review with every hand.

import { h } from "../core/nodes.js";
import { to } from "../core/state.js";
import { gameReview } from "../notepad/review.js";
import { person } from "../notepad/statements.js";
import { button, chips } from "../ui/controls.js";
import { editDialog, toShow } from "../ui/dialogs.js";
import { rich, t } from "../words.js";
import { cardFace } from "./cards.js";
import { castOf, mention, nameTag, namingOf } from "./cast.js";
import { ownSeats } from "./following.js";

/** @import { Ending } from "../service.js" */
/** @import { AtTable, Table } from "./following.js" */

/** Why the game ended, and how the winner knew. @param {Table} table @param {Ending} ending */
function reason({ cast, frames }, { winner, knew_by, solution }) {
  if (winner === null) return frames.at(-1)?.out.every(Boolean) ? t("ending.all_out") : t("ending.too_long");
  const who = person(cast[winner]);
  const values = { name: cast[winner].name };
  if (knew_by) return t(`ending.${knew_by}.${who}`, values);
  return solution || frames.at(-1)?.out.filter((isOut) => !isOut).length === 1
    ? t("ending.others_out")
    : t(`ending.all_rooms.${who}`, values);
}

/** @param {Table} table @param {Ending} ending */
export function endingInWords(table, ending) {
  const [{ cast }, { winner, solution }] = [table, ending];
  const title =
    winner === null
      ? t("clue.nobody_wins")
      : cast[winner].isYou
        ? t("clue.you_win")
        : rich("clue.wins", { name: mention(cast[winner]) });
  return [
    h("h2", { class: "outcome" }, title),
    solution && h("p", { class: "centred revealed" }, t("clue.solution", { cards: solution })),
    h("p", { class: "centred soft" }, reason(table, ending)),
  ];
}

/** Of any finished game of the table, for each person who shares this device. A spectator is shown only the hands.
 * @param {AtTable} state @param {{number: number | null, seat?: number}} data */
export function review(state, { number, seat = ownSeats(state.table)[0] }) {
  const { id, keys, page } = state.table;
  const look = { table: id, keys, number, seat: seat ?? null, from: 0, revision: null };
  function body() {
    const { setup, ending, party = null } = state.answers.need("clue_table", look) ?? {};
    if (!setup || !ending) return t("refusal.no_such_game");
    const [cast, game, seats] = [castOf(setup, party, page), ending.to_review, ownSeats(state.table)];
    const hand = (/** @type {string[]} */ cards, /** @type {number} */ seat) =>
      h(
        "div",
        { class: "shown-hand" },
        nameTag(cast[seat]),
        h(
          "div",
          {},
          cards.map((card) => cardFace(card)),
        ),
      );
    const more = [h("h3", {}, t("coach.hands")), ending.hands.map(hand)];
    const choose = (/** @type {string[]} */ [chosen]) => to(editDialog, { seat: Number(chosen) });
    return [
      seats.length > 1 &&
        chips(
          t("company.review_of"),
          "radio",
          seats.map((own) => [`${own}`, cast[own].name]),
          [seat],
          choose,
        ),
      gameReview(state, { game, naming: game ? namingOf(game.notepad, cast) : undefined, more }).body(),
    ];
  }
  return { title: t("review.title"), body };
}

/** @param {Table} table */
export const reviewButton = (table) =>
  table.news?.ending?.solution &&
  button(ownSeats(table).length > 0 ? t("review.title") : t("coach.hands"), toShow(review, { number: table.number }), {
    autofocus: true,
  });
