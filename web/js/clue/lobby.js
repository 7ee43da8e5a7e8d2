// Choosing a game of Clue to play or to watch.

import { ask, attempt, Refusal } from "../ask.js";
import {
  button,
  card,
  confirmed,
  field,
  filePicker,
  fill,
  form,
  h,
  heading,
  line,
  range,
  select,
  values,
} from "../dom.js";
import { howToPlayClue } from "../rules.js";
import { load, save } from "../storage.js";
import { IS_STATIC } from "../transport.js";
import { table } from "./table.js";

/** @import { Lobby } from "../service.js" */

/** @type {Record<string, string>} */
const GAMES = { "The full game": "full", "The room race": "race" };

/** @param {Lobby} lobby @param {boolean} seated whether a person takes part @param {(id: string) => unknown} opened */
function newGame({ bots, tokens }, seated, opened) {
  const name = seated ? "play" : "watch";
  /** @type {Record<string, {game: string, size: number, you: string, bots: string[]}>} */
  const stored = load("lobby", {});
  const chosen = stored[name] ?? { game: "", size: 4, you: "", bots: [] };
  const seats = h("div", { class: "line" });
  const game = select(Object.keys(GAMES), chosen.game, { onchange: change });
  const size = select(range(3, 6), chosen.size, { onchange: change });
  const you = select(tokens, chosen.you, { onchange: change });
  const remember = () => save("lobby", { ...stored, [name]: chosen });
  function change() {
    draw();
    Object.assign(chosen, { game: game.value, size: Number(size.value), you: you.value });
    remember();
  }
  /** @param {string} token @param {number} seat */
  function chair(token, seat) {
    const options = seated && seat === you.selectedIndex ? ["you"] : bots[GAMES[game.value]];
    const usual = seat === 1 ? "champion" : "sensible";
    const bot = select(options, options.includes(chosen.bots[seat]) ? chosen.bots[seat] : usual, { name: "player" });
    bot.addEventListener("change", () => {
      chosen.bots[seat] = bot.value;
      remember();
    });
    return field(token, bot);
  }
  function draw() {
    size.disabled = GAMES[game.value] === "race";
    size.value = size.disabled ? "6" : String(Math.max(Number(size.value), you.selectedIndex + 1));
    fill(seats, tokens.slice(0, Number(size.value)).map(chair));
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

/** @param {HTMLElement} root @param {string} _ @param {AbortSignal} left */
export async function play(root, _, left) {
  const switchTo = (/** @type {string} */ id) => {
    save("clue", id);
    dispatchEvent(new HashChangeEvent("hashchange"));
  };
  const leave = async () =>
    (await confirmed("Leave this game?", "You cannot come back to it.", "Leave")) && switchTo("");
  const [id, view] = [load("clue", ""), h("div")];
  fill(root, heading("Clue", line(howToPlayClue(), button("New game", leave))), view);
  if (id && (await table(view, id, left, null))) return;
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
      heading("Play Clue", howToPlayClue()),
      lost,
      card("A new game", newGame(await ask("clue_lobby", null), true, switchTo)),
    ),
  );
}

/** @param {HTMLElement} root @param {string} id @param {AbortSignal} left @param {string} moment */
export async function watch(root, id, left, moment) {
  const view = h("div");
  fill(root, heading("Watch", h("a", { href: "#/watch" }, "Another game")), view);
  if (id && (await table(view, id, left, { address: `#/watch/${id}`, moment }))) return;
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
