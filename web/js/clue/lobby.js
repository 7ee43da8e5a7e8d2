// Choosing a game of Clue to play or to watch.

import { ask } from "../ask.js";
import { button, card, confirmed, field, filePicker, fill, h, heading, line } from "../dom.js";
import { howToPlayClue } from "../rules.js";
import { load } from "../storage.js";
import { newGame } from "./new-game.js";
import { forgetSeat, goTo, seats } from "./seats.js";
import { sit } from "./sitting.js";
import { watchGame } from "./table.js";

/** @import { Seat } from "./seats.js" */

/** @param {Seat} seat */
async function remove({ table, keys, isHost }) {
  const isSure = isHost
    ? await confirmed("Delete this table?", "Its games are gone, for everybody who sits there.", "Delete")
    : await confirmed("Forget this table?", "You cannot take your chair again.", "Forget");
  if (!isSure) return;
  if (isHost) await ask("clue_close", { table, keys });
  forgetSeat(table);
  goTo("");
}

/** @param {Seat} seat */
function seatRow(seat) {
  const date = new Date(seat.opened).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return h(
    "li",
    { class: "entry" },
    h("span", {}, seat.title, h("br"), h("span", { class: "soft" }, date, seat.isOver && " · finished")),
    button(seat.isOver ? "Open" : "Go on", () => goTo(seat.table)),
    button(seat.isHost ? "Delete" : "Forget", () => remove(seat)),
  );
}

/** @param {string} title @param {Seat[]} tables */
const list = (title, tables) =>
  tables.length > 0 && card(title, h("ul", { class: "history tables" }, tables.map(seatRow)));

/** @param {HTMLElement} root @param {string} linked a table from the address @param {AbortSignal} left */
export async function play(root, linked, left) {
  const id = linked || load("clue", "");
  if (id) {
    const view = h("div");
    fill(
      root,
      heading(
        "Clue",
        line(
          howToPlayClue(),
          button("New game", () => goTo("")),
        ),
      ),
      view,
    );
    await sit(view, id, left);
    if (left.aborted) return;
  }
  const tables = seats()
    .filter((seat) => seat.table !== id)
    .reverse();
  fill(
    root,
    h(
      "div",
      { class: "narrow" },
      heading("Play Clue", howToPlayClue()),
      id &&
        h(
          "p",
          { class: "warning" },
          "That game is not kept here. Its host may have deleted it, or it was played with another Deduce.",
        ),
      list(
        "Games under way",
        tables.filter(({ isOver }) => !isOver),
      ),
      card("A new game", newGame(await ask("clue_lobby", null), true, goTo)),
      list(
        "Finished games",
        tables.filter(({ isOver }) => isOver),
      ),
    ),
  );
}

/** @param {HTMLElement} root @param {string} id @param {AbortSignal} left @param {string} moment */
export async function watch(root, id, left, moment) {
  const view = h("div");
  fill(root, heading("Watch", h("a", { href: "#/watch" }, "Another game")), view);
  if (id && (await watchGame(view, id, left, `#/watch/${id}`, moment))) return;
  const open = (/** @type {string} */ chosen) => location.assign(`#/watch/${chosen}`);
  const number = h("input", { type: "number", min: 1, value: 1, style: "width: 6em" });
  const replay = async (/** @type {string} */ text) => {
    const games = text.split("\n").filter((game) => game.trim());
    const game = games[number.valueAsNumber - 1];
    if (!game) throw new Error(`That file has ${games.length} games.`);
    open(await ask("clue_replay", game));
  };
  fill(
    root,
    h(
      "div",
      { class: "narrow" },
      h("h1", {}, "Watch"),
      id && h("p", { class: "warning" }, "That game is not open here: only the latest games on this device are kept."),
      card("Bots against bots", newGame(await ask("clue_lobby", null), false, open)),
      card(
        "A logged game",
        line(field("Which game", number), filePicker("Open a log…", replay, 200)),
        h(
          "p",
          { class: "soft" },
          "“deduce clue arena --log FILE” writes logs. To watch your own bot live, run “deduce clue serve --gui”.",
        ),
      ),
    ),
  );
}
