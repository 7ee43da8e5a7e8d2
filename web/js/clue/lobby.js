// A new game of Clue, and the list of those that are kept.

import { Refusal } from "../core/answers.js";
import { h } from "../core/nodes.js";
import { accepted, asking, goTo, tell, to } from "../core/state.js";
import { button, line, list, panel, QUIET } from "../ui/controls.js";
import { question, toShow } from "../ui/dialogs.js";
import { dateInWords, t } from "../words.js";
import { ALONE, playerAt } from "./cast.js";
import { gameInWords, newGame } from "./new-game.js";
import { forgetSeat, keepSeat, seatAt } from "./seats.js";
import { settings } from "./settings.js";

/** @import { State } from "../core/state.js" */
/** @import { News, Visitor } from "../service.js" */
/** @import { Seat } from "./seats.js" */

/** @param {State} state @param {unknown} answer @param {Visitor} host */
function deleted(state, answer, { table }) {
  accepted(answer);
  return forgetSeat(state, table);
}

/** @param {State} state @param {Visitor} host */
const deleteTable = (state, host) => tell(state, "clue_close", host, deleted);

/** `checked` are the tables that have been asked after on this visit. @typedef {State & {checked: string[]}} Listing */

/** @param {Listing} state @param {News | Refusal | null | undefined} news @param {Visitor} visitor */
function noteNextGame(state, news, { table }) {
  const hasGoneOn = news && !(news instanceof Refusal) && !news.ending && seatAt(state.stored.seats, table);
  return { ...(hasGoneOn ? keepSeat(state, table, { isOver: false }) : state), checked: [...state.checked, table] };
}

/** Somebody else may have dealt again at a table whose game was over. @param {Listing} state */
export const lobbyErrands = ({ stored, checked }) =>
  stored.seats
    .filter(({ table, isOver }) => isOver && !checked.includes(table))
    .map(({ table }) => ({
      ...asking("clue_table", { table, keys: [], seat: null, from: 2 ** 30, revision: null }, noteNextGame),
      isOptional: true,
    }));

/** @param {Seat} seat @param {boolean} isGuest */
function seatRow({ table, keys, isHost, isOver, game, players, names = [], title, opened }, isGuest) {
  const kind = isHost && !isGuest ? "delete" : "forget";
  const message = kind === "delete" ? to(deleteTable, { table, keys }) : to(forgetSeat, table);
  const doubt = { title: t(`lobby.${kind}_title`), text: t(`lobby.${kind}_text`), yes: t(`lobby.${kind}`), message };
  const others = players
    ?.filter(({ name, isBot }) => isBot || name !== ALONE)
    .map(({ suspect, name, isBot }) => playerAt(suspect, name, isBot ? "easy" : null).name);
  const name = game ? t("lobby.table", { game: gameInWords(game), names: others ?? names }) : title;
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
  const isGuest = Boolean(state.device.server?.isGuest);
  // A table that never gave this device a chair has neither.
  const tables = state.stored.seats.filter(({ game, title }) => game ?? title).reverse();
  const some = (/** @type {string} */ title, /** @type {Seat[]} */ seats) =>
    seats.length > 0 && panel(title, list(seats.map((seat) => seatRow(seat, isGuest))));
  return [
    h("h1", { class: "unseen" }, t("page.clue")),
    isTableGone &&
      h(
        "p",
        { class: "warning", role: "alert" },
        isGuest || state.device.server?.reach.kind === "anywhere" ? t("lobby.closed") : t("lobby.gone"),
      ),
    isGuest ? h("p", {}, t("refusal.not_invited")) : newGame(state, "play"),
    !isGuest && line(h("a", { class: "button", href: "#/clue/friends" }, t("home.friends"))),
    some(
      t("lobby.under_way"),
      tables.filter(({ isOver }) => !isOver),
    ),
    some(
      t("company.finished"),
      tables.filter(({ isOver }) => isOver),
    ),
    !isGuest && settings(state).isAuthor && line(h("a", { href: "#/watch" }, t("home.watch"))),
  ];
}
