// Choosing another game of Mastermind: a new one, today's, a friend's, or one that was left.

import { ask, Refusal } from "../ask.js";
import { dialog } from "../dialogs.js";
import { button, details, field, fill, form, h, line, PRIMARY, problemLine, textBox } from "../dom.js";
import { t, today } from "../words.js";
import { boardRow, scored, woodenBoard } from "./pegs.js";
import { unfinishedGames } from "./record.js";
import { example } from "./rules.js";
import { boardCode, customFields, sizeOf, WAY_NAMES, WAYS, wayOf } from "./size.js";

/** @import { Size } from "./size.js" */

/** Without those that can be taken for each other: 0 and O, 1 and I and L, 2 and Z, 5 and S, 6 and G, 8 and B, U and V. */
const SEED_LETTERS = "3479ACDEFHJKMNPRTWXY";
const SEED_LENGTH = 7;

/** @param {Size} size */
export function freshCode(size) {
  const draws = crypto.getRandomValues(new Uint32Array(SEED_LENGTH));
  return `${boardCode(size)}-${Array.from(draws, (draw) => SEED_LETTERS[draw % SEED_LETTERS.length]).join("")}`;
}

/** @param {(typeof WAY_NAMES)[0]} way @param {boolean} isCurrent @param {() => unknown} start */
function wayCard(way, isCurrent, start) {
  const { palette, row } = example(WAYS[way]);
  const picture = h("span", { "aria-hidden": "true" }, woodenBoard(WAYS[way], boardRow("", scored(palette, row))));
  const content = [h("strong", {}, t(`way.${way}`)), picture, h("span", { class: "soft" }, t(`way.about_${way}`))];
  return button(content, start, { class: "way", "data-key": way, "aria-current": isCurrent && "true" });
}

/** @param {Size & {code: string}} current @param {(code: string) => Promise<void>} open */
export function chooseGame(current, open) {
  const size = sizeOf(current);
  const problem = problemLine();
  let typed = "";
  return dialog(t("new_game"), (close) => {
    /** @param {() => Promise<void>} opening */
    async function tryTo(opening) {
      try {
        await opening();
        close();
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        fill(problem, error.message);
      }
    }
    const openFresh = () =>
      tryTo(() => ask("mastermind_check", { ...size, rows: [] }).then(() => open(freshCode(size))));
    const openTodays = () => tryTo(() => ask("mastermind_daily", { ...size, date: Number(today()) }).then(open));
    const box = textBox(
      "",
      (text) => {
        typed = text;
      },
      { required: true, size: 14, placeholder: "4x6c-D4K7HF3M", autocapitalize: "characters" },
    );
    const left = unfinishedGames().filter(([code]) => code !== current.code);
    const leftRow = (/** @type {(typeof left)[0]} */ [code, { guesses }]) =>
      h(
        "li",
        {},
        h("span", {}, t("games.unfinished_row", { code, count: guesses.length })),
        button(t("games.go_on"), () => tryTo(() => open(code)), { "data-key": code }),
      );
    return [
      h(
        "div",
        { class: "ways" },
        WAY_NAMES.map((way) => wayCard(way, way === wayOf(current), () => tryTo(() => open(freshCode(WAYS[way]))))),
      ),
      details(
        t("way.custom"),
        [customFields(size, { mayDodge: true }), line(button(t("games.start"), openFresh, PRIMARY))],
        !wayOf(current),
      ),
      problem,
      line(button(t("games.today"), openTodays)),
      form(() => tryTo(() => open(typed)), line(field(t("games.friends_code"), box), h("button", {}, t("games.open")))),
      left.length > 0 && [h("h3", {}, t("games.unfinished")), h("ul", { class: "list" }, left.map(leftRow))],
    ];
  });
}
