// The Clue page: this tab's game, or else a new one and the list of those that are kept.

import { ask, attempt, Refusal } from "../ask.js";
import { confirmed } from "../dialogs.js";
import { button, fill, h, line, panel, QUIET } from "../dom.js";
import { whenSavedElsewhere } from "../storage/items.js";
import { loadOwn, saveOwn } from "../storage/tab.js";
import { dateInWords, t } from "../words.js";
import { gameInWords, newGame } from "./new-game.js";
import { forgetSeat, seatAt, seats } from "./seats.js";
import { sit } from "./sitting.js";

/** @import { Seat } from "./seats.js" */

/** In the place of a table's id, it asks for the lobby. */
const NEW = "new";

/** @param {string} table */
const goTo = (table) => location.assign(`#/clue/${table}`);

/** @param {Seat} seat @param {() => void} redraw */
function seatRow({ table, keys, isHost, isOver, game, names = [], title, opened }, redraw) {
  async function remove() {
    const kind = isHost ? "delete" : "forget";
    if (!(await confirmed(t(`lobby.${kind}_title`), t(`lobby.${kind}_text`), t(`lobby.${kind}`)))) return;
    if (isHost) await ask("clue_close", { table, keys });
    forgetSeat(table);
    redraw();
  }
  return h(
    "li",
    {},
    h(
      "span",
      {},
      game ? t("lobby.table", { game: gameInWords(game), names }) : title,
      h("br"),
      h("span", { class: "soft" }, dateInWords(opened)),
    ),
    button(isOver ? t("games.open") : t("games.go_on"), () => goTo(table)),
    button(isHost ? t("lobby.delete") : t("lobby.forget"), remove, QUIET),
  );
}

/** @param {HTMLElement} root @param {string} linked a table from the address @param {AbortSignal} left */
export async function play(root, linked, left) {
  const current = loadOwn("clue", "");
  const id = linked === NEW ? "" : linked || current;
  if (id) {
    // In the address, the table is this tab's own, whatever other tabs do.
    history.replaceState(null, "", `#/clue/${id}`);
    await sit(root, id, left);
    if (left.aborted) return;
    if (seatAt(id)) forgetSeat(id);
    if (loadOwn("clue", "") === id) saveOwn("clue", "");
    history.replaceState(null, "", `#/clue/${NEW}`);
  }
  const lobby = await attempt("clue_lobby", null);
  const lists = h("div");
  function drawLists() {
    // A table that never gave this device a chair has neither.
    const tables = seats()
      .filter(({ game, title }) => game ?? title)
      .reverse();
    const list = (/** @type {string} */ title, /** @type {Seat[]} */ some) =>
      some.length > 0 &&
      panel(
        title,
        h(
          "ul",
          { class: "list" },
          some.map((seat) => seatRow(seat, drawLists)),
        ),
      );
    fill(
      lists,
      list(
        t("lobby.under_way"),
        tables.filter(({ isOver }) => !isOver),
      ),
      list(
        t("company.finished"),
        tables.filter(({ isOver }) => isOver),
      ),
    );
  }
  drawLists();
  whenSavedElsewhere("seats", drawLists, left);
  fill(
    root,
    h("h1", { class: "unseen" }, t("page.clue")),
    id && h("p", { class: "warning", role: "alert" }, t("lobby.gone")),
    lobby instanceof Refusal
      ? h("p", { class: "warning" }, lobby.message)
      : h("section", { class: "panel" }, newGame(lobby, true, goTo)),
    lists,
    line(h("a", { href: "#/watch" }, t("home.watch"))),
  );
}
