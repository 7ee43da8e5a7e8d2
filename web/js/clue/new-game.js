// Opening a table of Clue: in one tap as it was last time, or after changing it.

import { h } from "../core/nodes.js";
import { to } from "../core/state.js";
import { checkbox, chips, details, field, form, line, range, select, soft, textBox, unfold } from "../ui/controls.js";
import { colorInWords, t } from "../words.js";
import { ALONE, botInWords, PAWN_COLORS, portrait } from "./cast.js";
import { recordLine } from "./record.js";
import { choose, chooseFor, GAMES, HERE, knownGame, openTable, seating } from "./seating.js";

/** @import { Message, State } from "../core/state.js" */
/** @import { Option } from "../ui/controls.js" */
/** @import { Choices, Purpose } from "./seating.js" */
/** @typedef {ReturnType<typeof seating>} Seating */

const LONGEST_NAME = 20;

/** @param {string} game */
export const gameInWords = (game) => t(`variant.${knownGame(game)}`);

/** One that is missing must be in view to be asked for.
 * @param {string} label @param {string} name @param {(name: string) => Message} typed */
export const nameField = (label, name, typed) =>
  field(
    label,
    textBox(name, typed, {
      required: true,
      maxlength: LONGEST_NAME,
      size: 10,
      oninvalid: to(unfold, t("lobby.change"), true),
    }),
  );

/** @param {Seating} seating */
function preview({ game, cast }) {
  const figures = cast.map((player) =>
    h(
      "li",
      {},
      portrait(player),
      h("b", {}, player.name),
      player.level && h("span", { class: "soft" }, t(`level.${player.level}`)),
    ),
  );
  return h(
    "div",
    { class: "preview" },
    h("h2", {}, gameInWords(game)),
    h("p", {}, t(`variant.about_${game}`)),
    h("ul", {}, figures),
  );
}

/** @param {Seating} seating @param {number} seat */
function chairRow({ purpose, chosen, offered, suspects, players, hasCompany, cast }, seat) {
  const [player, suspect] = [players[seat], suspects[seat]];
  const color = colorInWords(PAWN_COLORS[suspect]);
  const options = /** @type {Option[]} */ ([
    ...offered.map(({ name, level }) => [name, purpose === "play" ? t(`level.${level}`) : botInWords(name)]),
    ...(purpose === "play" ? [[HERE, t("lobby.person_here")]] : []),
  ]);
  const change = (/** @type {"bots" | "names"} */ list) => (/** @type {string} */ value) =>
    to(chooseFor, purpose, list, suspect, value);
  const who =
    player === ALONE
      ? h("b", {}, t("you"))
      : select(options, typeof player === "string" ? player : player.name, change("bots"), {
          "aria-label": t("lobby.chair", { color }),
        });
  const label = player === ALONE ? t("lobby.your_name") : t("lobby.name_of", { color });
  const name =
    hasCompany &&
    (player === ALONE || player === HERE) &&
    nameField(label, chosen.names?.[suspect] ?? "", change("names"));
  return h("li", {}, portrait(cast[seat]), who, name);
}

/** @param {Seating} seating */
function choices(seating) {
  const { purpose, chosen, tokens, game, yours, offered, players, hasCompany } = seating;
  const change = (/** @type {Partial<Choices>} */ changes) => to(choose, purpose, changes);
  const rivals = new Set(players.flatMap((player) => (typeof player === "string" ? [] : player.name)));
  const setAll = (/** @type {string[]} */ [name]) =>
    change({ bots: tokens.map((_, seat) => (chosen.bots[seat] === HERE ? HERE : name)) });
  const pawns = select(
    tokens.map((token, seat) => [token, colorInWords(PAWN_COLORS[seat])]),
    tokens[yours],
    (you) => change({ you }),
  );
  const sizes = range(3, tokens.length);
  const count = select(sizes, players.length, (size) => change({ size: Number(size) }), { disabled: game === "race" });
  const isSeated = purpose === "play";
  return [
    chips(
      t("lobby.game"),
      "radio",
      GAMES.map((name) => [name, gameInWords(name)]),
      [game],
      ([game]) => change({ game }),
    ),
    isSeated &&
      chips(
        t("lobby.rivals"),
        "radio",
        offered.map(({ name, level }) => [name, t(`level.${level}`)]),
        rivals.size === 1 ? [...rivals] : [],
        setAll,
      ),
    line(field(t("clue.players"), count), isSeated && field(t("lobby.your_pawn"), pawns)),
    h(
      "ul",
      { class: "chairs" },
      players.map((_, seat) => chairRow(seating, seat)),
    ),
    isSeated && !hasCompany && soft(t("lobby.together_here")),
    hasCompany &&
      game !== "race" &&
      checkbox(t("lobby.shows_by_itself"), !chosen.asksToShow, (isOn) => change({ asksToShow: !isOn })),
  ];
}

/** @param {State} state @param {Purpose} purpose */
export function newGame(state, purpose) {
  const table = seating(state, purpose);
  const start = h("button", { class: "primary large" }, purpose === "play" ? t("play") : t("games.start"));
  const lacksName = table.cast.some(({ name }) => name === "?");
  const changes = details(state, t("lobby.change"), choices(table), purpose === "watch" || lacksName);
  return h(
    "section",
    { class: "panel" },
    form(to(openTable, purpose), preview(table), line(start), purpose === "play" && recordLine(state), changes),
  );
}
