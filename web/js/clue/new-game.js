// The form that opens a table of Clue. Its choices are stored for the next time.

import { attempt, Refusal } from "../ask.js";
import { field, fill, form, h, line, range, select } from "../dom.js";
import { load, save } from "../storage.js";
import { IS_STATIC } from "../transport.js";
import { t } from "../words.js";
import { keepSeat, newKey } from "./seats.js";

/** @import { Chair, Lobby } from "../service.js" */
/** @typedef {{game: string, size: number, you: string, bots: string[], names?: string[]}} Choices */

/** By the service's names for them. @type {Record<string, string>} */
export const GAMES = { full: "The full game", speed: "Speed Clue", race: "The room race" };
export const LONGEST_NAME = 20;
const YOU = "you";
const HERE = "a person here";
const GUEST = "a guest";

/** @param {string} label @param {string} name @param {(name: string) => void} typed */
export function nameField(label, name, typed) {
  const attributes = { value: name, required: true, maxlength: LONGEST_NAME, size: 10, autocomplete: "off" };
  const input = h("input", { ...attributes, "data-key": label });
  input.addEventListener("input", () => typed(input.value.trim()));
  return field(label, input);
}

/** @param {Lobby} lobby @param {boolean} seated whether a person takes part @param {(id: string) => unknown} opened */
export function newGame({ bots, tokens }, seated, opened) {
  const page = seated ? "play" : "watch";
  /** @type {Record<string, Choices>} */
  const stored = load("lobby", {});
  const chosen = { names: [], ...(stored[page] ?? { game: "", size: 4, you: "", bots: [] }) };
  /** @type {string[]} */
  const names = chosen.names;
  const remember = () => save("lobby", { ...stored, [page]: chosen });
  const [chairs, nameFields] = [line(), line()];
  const legend = h("ul", { class: "legend soft" });
  const problem = h("p", { class: "bad", role: "alert" });
  const game = select(Object.values(GAMES), chosen.game, { onchange: change });
  const size = select(range(3, 6), chosen.size, { onchange: change });
  const you = select(tokens, chosen.you, { onchange: change });
  const variant = () => Object.keys(GAMES)[game.selectedIndex];
  const people = !seated ? [] : IS_STATIC ? [HERE] : [HERE, GUEST];

  /** @param {number} seat */
  const optionsFor = (seat) =>
    seated && seat === you.selectedIndex ? [YOU] : [...bots[variant()].map(({ name }) => name), ...people];
  const players = () =>
    range(0, Number(size.value) - 1).map((seat) => {
      const wishes = [chosen.bots[seat], seat === 1 ? "champion" : "sensible"];
      return wishes.find((wish) => optionsFor(seat).includes(wish)) ?? YOU;
    });
  const hasCompany = () => players().some((player) => people.includes(player));

  function change() {
    draw();
    Object.assign(chosen, { game: game.value, size: Number(size.value), you: you.value });
    remember();
  }
  /** @param {string} player @param {number} seat */
  function chairField(player, seat) {
    const list = select(optionsFor(seat), player, { "data-key": tokens[seat] });
    for (const option of list.options) {
      const bot = bots[variant()].find(({ name }) => name === option.value);
      if (bot) option.text = `${t(`level.${bot.level.kind}`)}: ${bot.name}`;
    }
    list.addEventListener("change", () => {
      chosen.bots[seat] = list.value;
      change();
    });
    return field(tokens[seat], list);
  }
  /** @param {string} player @param {number} seat */
  function nameFieldIfNeeded(player, seat) {
    if (!hasCompany() || ![YOU, HERE].includes(player)) return null;
    return nameField(player === YOU ? "Your name" : `Who plays ${tokens[seat]}?`, names[seat] ?? "", (name) => {
      names[seat] = name;
      remember();
    });
  }
  function draw() {
    size.disabled = variant() === "race";
    size.value = size.disabled ? "6" : String(Math.max(Number(size.value), you.selectedIndex + 1));
    fill(chairs, players().map(chairField));
    fill(nameFields, players().map(nameFieldIfNeeded));
    fill(
      legend,
      bots[variant()].map(({ name, level, style }) =>
        h("li", {}, h("strong", {}, `${t(`level.${level.kind}`)}: ${name} `), t(`style.${style.kind}`)),
      ),
    );
    fill(problem);
  }
  /** @param {string} player @param {number} seat @returns {Chair} */
  function chair(player, seat) {
    if (player === GUEST) return { kind: "open" };
    if (player !== YOU && player !== HERE) return { kind: "bot", name: player };
    return { kind: "person", name: hasCompany() ? names[seat] : YOU, key: newKey(), is_lent: false };
  }
  async function start() {
    const table = { game: variant(), host: seated ? newKey() : null, chairs: players().map(chair) };
    const id = await attempt("clue_new", table);
    if (id instanceof Refusal) return fill(problem, id.message);
    const keys = table.chairs.flatMap((taken) => (taken.kind === "person" ? taken.key : []));
    if (table.host) keepSeat(id, { keys: [table.host, ...keys], isHost: true });
    opened(id);
  }
  draw();
  return form(
    start,
    line(field("Game", game), field("Players", size), seated && field("Your token", you)),
    chairs,
    nameFields,
    seated &&
      h(
        "p",
        { class: "soft" },
        `To play together, choose “${HERE}” and pass this device round`,
        IS_STATIC ? "." : `, or “${GUEST}” for somebody with a phone of their own.`,
      ),
    h(
      "p",
      { class: "soft" },
      "The full game is won by naming the three cards in the envelope. Speed Clue is the same without a board. The race goes to the first in all nine rooms.",
    ),
    problem,
    h("button", { class: "primary" }, "Start"),
    legend,
  );
}
