// Choosing another game of Mastermind: a new one, today's, a friend's, or one that was left.

import { h } from "../core/nodes.js";
import { keep, to } from "../core/state.js";
import { iconButton } from "../ui/art.js";
import { button, details, field, form, line, list, PRIMARY, textBox } from "../ui/controls.js";
import { closing, editDialog, question, toShow } from "../ui/dialogs.js";
import { dayOf, t } from "../words.js";
import { blankDraft } from "./editor.js";
import { boardRow, scored, woodenBoard } from "./pegs.js";
import { playedSoFar, unfinishedGames, withoutUnfinished } from "./record.js";
import { example } from "./rules.js";
import { customFields } from "./size.js";
import { boardCode, WAY_NAMES, WAYS, wayOf } from "./ways.js";

/** @import { Playing } from "./game.js" */
/** @import { Size } from "./ways.js" */

/** Without those that can be taken for each other: 0 and O, 1 and I and L, 2 and Z, 5 and S, 6 and G, 8 and B, U and V. */
const SEED_LETTERS = "3479ACDEFHJKMNPRTWXY";
const SEED_LENGTH = 7;

/** Opens a game where it was left, or else from the start. @param {Playing} state @param {string} text a game code, or a link @returns {Playing} */
export function openGame(state, text) {
  const { code, pegs } = state.answers.need("mastermind_game", { code: text, guesses: [], gave_up: false });
  state.answers.need("mastermind_game", playedSoFar(state.stored.mastermind, code));
  if (code === state.stored.game?.code) return state;
  return keep({ ...state, pen: {}, remark: null, isNews: false }, { game: { code, draft: blankDraft(pegs) } });
}

/** @param {Playing} state @param {Size} size */
export function openNewGame(state, size) {
  const draws = (state.random[0].match(/..../g) ?? []).slice(0, SEED_LENGTH);
  const seed = draws.map((draw) => SEED_LETTERS[parseInt(draw, 16) % SEED_LETTERS.length]).join("");
  return openGame(state, `${boardCode(size)}-${seed}`);
}

/** A size that cannot be is refused in its own words, and not as a code. @param {Playing} state @param {Size} size */
function openCustomGame(state, size) {
  state.answers.need("mastermind_check", { ...size, rows: [] });
  return openNewGame(state, size);
}

/** @param {Playing} state @param {Size} size */
const openTodays = (state, size) =>
  openGame(state, state.answers.need("mastermind_daily", { ...size, date: Number(dayOf(state.now)) }));

/** @param {Playing} state @param {string} code */
const deleteGame = (state, code) => keep(state, { mastermind: withoutUnfinished(state.stored.mastermind, code) });

/** @param {(typeof WAY_NAMES)[0]} way @param {boolean} isCurrent */
function wayCard(way, isCurrent) {
  const { palette, row } = example(WAYS[way]);
  const picture = h("span", { "aria-hidden": "true" }, woodenBoard(WAYS[way], boardRow("", scored(palette, row))));
  const content = [h("strong", {}, t(`way.${way}`)), picture, h("span", { class: "soft" }, t(`way.about_${way}`))];
  return button(content, closing(to(openNewGame, WAYS[way])), { class: "way", "aria-current": isCurrent && "true" });
}

/** @param {Playing} state @param {{current: Size, size?: Size, typed?: string}} data */
export function gameChooser(state, { current, size = current, typed = "" }) {
  const left = unfinishedGames(state.stored.mastermind, state.stored.game?.code ?? "");
  const leftRow = (/** @type {(typeof left)[0]} */ [code, { guesses }]) =>
    h(
      "li",
      { key: code },
      h("span", {}, t("games.unfinished_row", { code, count: guesses.length })),
      button(t("games.go_on"), closing(to(openGame, code))),
      iconButton(
        "close",
        t("games.delete", { code }),
        toShow(question, {
          title: t("games.delete", { code }),
          text: t("games.delete_text"),
          yes: t("lobby.delete"),
          message: to(deleteGame, code),
        }),
      ),
    );
  const custom = [
    customFields(size, (size) => to(editDialog, { size }), { mayDodge: true }),
    line(button(t("games.start"), closing(to(openCustomGame, size)), PRIMARY)),
  ];
  const box = textBox(typed, (typed) => to(editDialog, { typed }), {
    required: true,
    size: 14,
    placeholder: "4x6c-D4K7HF3M",
    autocapitalize: "characters",
  });
  const body = () => [
    h(
      "div",
      { class: "ways" },
      WAY_NAMES.map((way) => wayCard(way, way === wayOf(current))),
    ),
    details(state, t("way.custom"), custom, !wayOf(current)),
    line(button(t("games.today"), closing(to(openTodays, size)))),
    form(closing(to(openGame, typed)), line(field(t("games.friends_code"), box), h("button", {}, t("games.open")))),
    left.length > 0 && [h("h3", {}, t("games.unfinished")), list(left.map(leftRow))],
  ];
  return { title: t("new_game"), body };
}
