// Choosing a game of Clue to play or to watch.

import { ask, attempt, insist, pause, Refusal } from "../ask.js";
import { button, card, confirmed, field, filePicker, fill, form, h, line, range, select, values } from "../dom.js";
import { load, save } from "../storage.js";
import { IS_STATIC } from "../transport.js";
import { table } from "./table.js";

/** @import { Lobby } from "../service.js" */

/** @type {Record<string, string>} */
const GAMES = { "The full game": "full", "The room race": "race" };

/** @param {Lobby} lobby @param {boolean} seated whether a person takes part @param {(id: string) => unknown} opened */
function newGame({ bots, tokens }, seated, opened) {
  const seats = h("div", { class: "line" });
  const [game, size] = [select(Object.keys(GAMES), "", { onchange: draw }), select(range(3, 6), 4, { onchange: draw })];
  const you = select(tokens, "", { onchange: draw });
  function draw() {
    size.disabled = GAMES[game.value] === "race";
    size.value = size.disabled ? "6" : String(Math.max(Number(size.value), you.selectedIndex + 1));
    const options = (/** @type {number} */ seat) =>
      seated && seat === you.selectedIndex ? ["you"] : bots[GAMES[game.value]];
    const usual = (/** @type {number} */ seat) => (seat === 1 ? "champion" : "sensible");
    fill(
      seats,
      tokens
        .slice(0, Number(size.value))
        .map((token, seat) => field(token, select(options(seat), usual(seat), { name: "player" }))),
    );
  }
  draw();
  const start = async (/** @type {HTMLFormElement} */ filled) =>
    opened(await ask("clue_new", { game: GAMES[game.value], players: values(filled, "player") }));
  return form(
    start,
    line(field("Game", game), field("Players", size), seated && field("Your token", you)),
    seats,
    h(
      "p",
      { class: "soft" },
      "The full game is won by naming the three cards in the envelope, and the race by being first in all nine rooms. Bots are listed from weakest to strongest.",
    ),
    h("button", { class: "primary" }, "Start"),
  );
}

/** @param {string} title @param {import("../dom.js").Child} control */
const heading = (title, control) => h("div", { class: "line spread" }, h("h1", {}, title), control);

/** @param {HTMLElement} root @param {string} _ @param {AbortSignal} left */
export async function play(root, _, left) {
  const switchTo = (/** @type {string} */ id) => {
    save("clue", id);
    dispatchEvent(new HashChangeEvent("hashchange"));
  };
  const leave = async () =>
    (await confirmed("Leave this game?", "You cannot come back to it.", "Leave")) && switchTo("");
  const [id, view] = [load("clue", ""), h("div")];
  fill(root, heading("Clue", button("New game", leave)), view);
  if (id && (await table(view, id, left, false))) return;
  const lost =
    id &&
    h(
      "p",
      { class: "soft" },
      IS_STATIC
        ? "Your last game ended, and is not kept on this device."
        : "Your last game ended when the server stopped.",
    );
  fill(
    root,
    h(
      "div",
      { class: "narrow" },
      h("h1", {}, "Play Clue"),
      lost,
      card("A new game", newGame(await ask("clue_lobby", null), true, switchTo)),
    ),
  );
}

/** @param {HTMLElement} root @param {string} id @param {AbortSignal} left */
export async function watch(root, id, left) {
  const view = h("div");
  fill(root, heading("Watch", h("a", { href: "#/watch" }, "Another game")), view);
  if (id && (await table(view, id, left, true))) return;
  const open = (/** @type {string} */ chosen) => location.assign(`#/watch/${chosen}`);
  const number = h("input", { type: "number", min: 1, value: 1, style: "width: 6em" });
  const replay = async (/** @type {string} */ text) => {
    const games = text.split("\n").filter((game) => game.trim());
    const game = games[number.valueAsNumber - 1];
    const answer = game ? await attempt("clue_replay", game) : new Refusal(`that file has ${games.length} games`);
    if (answer instanceof Refusal) throw new Error(`Cannot replay: ${answer.message}.`);
    open(answer);
  };
  fill(
    root,
    h(
      "div",
      { class: "narrow" },
      h("h1", {}, "Watch"),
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

/** The games of `clue serve --gui` and `clue replay --gui`. @param {HTMLElement} root @param {string} id @param {AbortSignal} left */
export async function live(root, id, left) {
  const [list, view] = [
    h("div", { class: "line" }),
    h("div", {}, card("Waiting for players", h("p", {}, "The board appears once every seat is taken."))),
  ];
  fill(root, heading("The referee’s games", list), view);
  let [listed, shown] = ["", false];
  while (!left.aborted) {
    const { games } = await insist(() => ask("clue_lobby", null), left);
    const ids = games.map((game) => game.id).join();
    if (ids !== listed)
      fill(
        list,
        games.map((game) =>
          h(
            "a",
            { class: "chip", href: `#/live/${game.id}`, title: game.players.join(", "), "data-key": game.id },
            `Game ${game.number}`,
          ),
        ),
      );
    listed = ids;
    if (!shown && games.length > 0)
      shown = await table(view, (games.find((game) => game.id === id) ?? games[0]).id, left, true);
    await pause(500);
  }
}
