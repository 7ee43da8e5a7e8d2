// A new game of Clue, and the list of those that are kept.

import { Refusal } from "../core/answers.js";
import { h } from "../core/nodes.js";
import { accepted, goTo, tell, to } from "../core/state.js";
import { button, line, list, panel, QUIET } from "../ui/controls.js";
import { question, toShow } from "../ui/dialogs.js";
import { dateInWords, t } from "../words.js";
import { gameInWords, newGame } from "./new-game.js";
import { forgetSeat } from "./seats.js";

/** @import { State } from "../core/state.js" */
/** @import { Visitor } from "../service.js" */
/** @import { Seat } from "./seats.js" */

/** @param {State} state @param {unknown} answer @param {Visitor} host */
function deleted(state, answer, { table }) {
  accepted(answer);
  return forgetSeat(state, table);
}

/** @param {State} state @param {Visitor} host */
const deleteTable = (state, host) => tell(state, "clue_close", host, deleted);

/** @param {Seat} seat */
function seatRow({ table, keys, isHost, isOver, game, names = [], title, opened }) {
  const kind = isHost ? "delete" : "forget";
  const message = isHost ? to(deleteTable, { table, keys }) : to(forgetSeat, table);
  const doubt = { title: t(`lobby.${kind}_title`), text: t(`lobby.${kind}_text`), yes: t(`lobby.${kind}`), message };
  const name = game ? t("lobby.table", { game: gameInWords(game), names }) : title;
  return h(
    "li",
    { key: table },
    h("span", {}, name, h("br"), h("span", { class: "soft" }, dateInWords(opened))),
    button(isOver ? t("games.open") : t("games.go_on"), to(goTo, `#/clue/${table}`)),
    button(t(`lobby.${kind}`), toShow(question, doubt), QUIET),
  );
}

/** @param {State} state @param {boolean} isTableGone */
export function lobby(state, isTableGone) {
  // A guest is refused, and still has the list.
  const offer = state.answers.look("clue_lobby", null);
  // A table that never gave this device a chair has neither.
  const tables = state.stored.seats.filter(({ game, title }) => game ?? title).reverse();
  const some = (/** @type {string} */ title, /** @type {Seat[]} */ seats) =>
    seats.length > 0 && panel(title, list(seats.map(seatRow)));
  return [
    h("h1", { class: "unseen" }, t("page.clue")),
    isTableGone && h("p", { class: "warning", role: "alert" }, t("lobby.gone")),
    offer instanceof Refusal ? h("p", { class: "warning" }, offer.message) : newGame(state, "play"),
    some(
      t("lobby.under_way"),
      tables.filter(({ isOver }) => !isOver),
    ),
    some(
      t("company.finished"),
      tables.filter(({ isOver }) => isOver),
    ),
    line(h("a", { href: "#/watch" }, t("home.watch"))),
  ];
}
