// What the solver's menu opens: the board's settings, the codes that are left, and the search for a wrong reply.

import { h } from "../core/nodes.js";
import { to } from "../core/state.js";
import { stepList } from "../phrases.js";
import {
  button,
  chips,
  details,
  field,
  form,
  line,
  PRIMARY,
  range,
  select,
  soft,
  textBox,
  whenAnswered,
} from "../ui/controls.js";
import { closing, editDialog, menuItem } from "../ui/dialogs.js";
import { colorInWords, t } from "../words.js";
import { bestGuesses } from "./best.js";
import { asTyped, paletteOf } from "./palette.js";
import { COLORS, pegs, replyInWords } from "./pegs.js";
import { sizeFields } from "./size.js";
import { applyFixes, hintIn, moveTo, positionIn, verdictIn } from "./solving.js";
import { sizeOf } from "./ways.js";

/** @import { Correction } from "../service.js" */
/** @import { Solving } from "./solving.js" */
/** @typedef {{size: import("./ways.js").Size, isCustom?: boolean, palette?: string[], turns?: number}} Board */

const MOST_TURNS = 30;

/** @param {Correction} fix */
export const correctionInWords = (fix) => t("solver.row_was", { reply: replyInWords(fix), row: fix.row + 1 });

/** @param {Solving} state */
export function allCorrections(state) {
  const verdict = verdictIn(state);
  const fixes =
    verdict && "corrections" in verdict ? verdict.corrections.toSorted((one, other) => one.row - other.row) : [];
  const rows = fixes.map((fix) => menuItem(correctionInWords(fix), to(applyFixes, [fix])));
  return { title: t("fix.more"), body: () => h("div", { class: "menu" }, rows) };
}

/** @param {Solving} state */
export const best = (state) => ({ title: t("best.title"), body: () => bestGuesses(state, positionIn(state)) });

/** @param {Solving} state */
export function candidates(state) {
  const codes = () => hintIn(state)?.candidates?.map((code) => pegs(paletteOf(state, positionIn(state)), code));
  return { title: t("solver.candidates"), body: () => h("div", { class: "line candidates" }, codes()) };
}

/** What the rows force, step by step. @param {Solving} state */
export function explanation(state) {
  function body() {
    const { steps, cut_short, remaining } = state.answers.need("mastermind_explain", positionIn(state));
    return [
      stepList(steps, { palette: paletteOf(state, positionIn(state)) }),
      cut_short ? soft(t("coach.cut_short")) : steps.length === 0 && soft(t("coach.no_step")),
      h("p", {}, t("game.remaining", { count: remaining })),
    ];
  }
  return { title: t("coach.why"), body };
}

/** `secret` is what was typed when Check was last pressed. @param {Solving} state @param {{typed?: string, secret?: string}} data */
export function wrongReplyFinder(state, { typed = "", secret }) {
  /** @param {string} secret */
  function findings(secret) {
    const position = positionIn(state);
    const colors = paletteOf(state, position);
    const palette = colors.every(({ name, digit }) => name === digit) ? undefined : asTyped(colors);
    const wrong = state.answers.need("mastermind_wrong_replies", { position: { ...position, palette }, secret });
    if (wrong.length === 0) return h("p", {}, t("solver.all_fit"));
    const items = wrong.map((fix) => h("li", {}, correctionInWords(fix)));
    return [h("ul", {}, items), button(t("solver.fix_all"), closing(to(applyFixes, wrong)), PRIMARY)];
  }
  const box = textBox(typed, (typed) => to(editDialog, { typed }), {
    required: true,
    placeholder: t("solver.secret_form"),
  });
  const body = () => [
    form(to(editDialog, { secret: typed }), line(field(t("solver.my_code"), box), h("button", {}, t("solver.check")))),
    h("div", { role: "status" }, secret !== undefined && whenAnswered(() => findings(secret))),
  ];
  return { title: t("solver.find_wrong"), body };
}

/** The rows stay if only the number of guesses changes. @param {Solving} state @param {Board} board */
function useBoard(state, { size, palette, turns }) {
  const position = positionIn(state);
  const isSame = JSON.stringify([sizeOf(size), palette]) === JSON.stringify([sizeOf(position), position.palette]);
  const next = { ...size, palette, turns, rows: isSame ? position.rows : [] };
  state.answers.need("mastermind_check", next);
  paletteOf(state, next);
  return moveTo(state, next);
}

/** @param {Solving} state @param {Board} board */
export function boardChooser(state, board) {
  const [{ size, palette, turns }, position] = [board, positionIn(state)];
  const change = (/** @type {Partial<Board>} */ changes) => to(editDialog, changes);
  const chooseColors = (/** @type {string[]} */ names) =>
    change({
      palette: names.length > 0 ? names : undefined,
      size: { ...size, colors: names.length || position.colors },
    });
  const swatch = (/** @type {string} */ name) =>
    /** @type {import("../ui/controls.js").Option} */ ([
      name,
      [h("span", { class: `peg color-${name}` }), colorInWords(name)],
    ]);
  const usualTurns = () => state.answers.need("mastermind_check", { ...sizeOf(position), rows: [] });
  const guesses = () =>
    select(range(1, MOST_TURNS), turns ?? usualTurns(), (count) => change({ turns: Number(count) }));
  const ownColors = chips(t("solver.my_set"), "checkbox", COLORS.map(swatch), palette ?? [], chooseColors);
  const body = () =>
    form(
      closing(to(useBoard, board)),
      sizeFields(state, board, change, Boolean(palette)),
      line(field(t("solver.turns"), whenAnswered(guesses))),
      details(state, t("solver.own_colors"), ownColors, Boolean(palette)),
      position.rows.length > 0 && soft(t("solver.board_clears")),
      h("button", PRIMARY, t("solver.use_board")),
    );
  return { title: t("solver.board"), body };
}
