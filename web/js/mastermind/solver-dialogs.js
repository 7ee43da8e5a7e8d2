// What the solver's menu opens: the board's settings, the codes that are left, and the search for a wrong reply.

import { ask, attempt, Refusal } from "../ask.js";
import { dialog } from "../dialogs.js";
import {
  button,
  chips,
  details,
  field,
  fill,
  form,
  h,
  line,
  PRIMARY,
  problemLine,
  range,
  select,
  soft,
} from "../dom.js";
import { stepList } from "../phrases.js";
import { t } from "../words.js";
import { asTyped, loadPalette } from "./palette.js";
import { COLORS, colorInWords, pegs, replyInWords } from "./pegs.js";
import { sizeFields, sizeOf } from "./size.js";

/** @import { Color, Correction, Position } from "../service.js" */
/** @typedef {(corrections: Correction[]) => unknown} Mend */

const MOST_TURNS = 30;

/** @param {Correction} fix */
export const correctionInWords = (fix) => t("solver.row_was", { reply: replyInWords(fix), row: fix.row + 1 });

/** @param {Color[]} palette @param {string[]} codes */
export const showCandidates = (palette, codes) =>
  dialog(t("solver.candidates"), () =>
    h(
      "div",
      { class: "line candidates" },
      codes.map((code) => pegs(palette, code)),
    ),
  );

/** What the rows force, step by step. @param {Color[]} palette @param {Position} position */
export async function explainRows(palette, position) {
  const { steps, cut_short, remaining } = await ask("mastermind_explain", position);
  dialog(t("coach.why"), () => [
    stepList(steps, { palette }),
    cut_short ? soft(t("coach.cut_short")) : steps.length === 0 && soft(t("coach.no_step")),
    h("p", {}, t("game.remaining", { count: remaining })),
  ]);
}

/** @param {Position} position @param {Mend} mend */
export function findWrongReply(position, mend) {
  const findings = h("div", { role: "status" });
  const secret = h("input", { required: true, placeholder: t("solver.secret_form"), autocomplete: "off" });
  return dialog(t("solver.find_wrong"), (close) => {
    async function check() {
      const palette = asTyped(await loadPalette(position.palette));
      const wrong = await attempt("mastermind_wrong_replies", {
        position: { ...position, palette },
        secret: secret.value,
      });
      if (wrong instanceof Refusal) return fill(findings, h("p", { class: "bad" }, wrong.message));
      if (wrong.length === 0) return fill(findings, h("p", {}, t("solver.all_fit")));
      const mendAll = () => {
        close();
        return mend(wrong);
      };
      fill(
        findings,
        h(
          "ul",
          {},
          wrong.map((fix) => h("li", {}, correctionInWords(fix))),
        ),
        button(t("solver.mend_all"), mendAll, PRIMARY),
      );
    }
    return [form(check, line(field(t("solver.my_code"), secret), h("button", {}, t("solver.check")))), findings];
  });
}

/** The rows stay if only the number of guesses changes. @param {Position} position @param {number} usualTurns
 * @param {(next: Position) => unknown} moveTo */
export function chooseBoard(position, usualTurns, moveTo) {
  const size = sizeOf(position);
  let { palette, turns } = position;
  const sizes = h("div", {}, sizeFields(size, Boolean(palette)));
  const problem = problemLine();
  /** @param {string[]} names */
  function chooseColors(names) {
    palette = names.length > 0 ? names : undefined;
    size.colors = names.length || position.colors;
    fill(sizes, sizeFields(size, Boolean(palette)));
  }
  const swatch = (/** @type {string} */ name) =>
    /** @type {import("../dom.js").Option} */ ([name, [h("span", { class: `peg color-${name}` }), colorInWords(name)]]);
  const guesses = select(range(1, MOST_TURNS), turns ?? usualTurns, (chosen) => {
    turns = Number(chosen);
  });
  return dialog(t("solver.board"), (close) => {
    async function submit() {
      const isSame = JSON.stringify([sizeOf(size), palette]) === JSON.stringify([sizeOf(position), position.palette]);
      const next = { ...size, palette, turns, rows: isSame ? position.rows : [] };
      const checked = await attempt("mastermind_check", next);
      if (checked instanceof Refusal) return fill(problem, checked.message);
      close();
      moveTo(next);
    }
    return form(
      submit,
      sizes,
      line(field(t("solver.turns"), guesses)),
      details(
        t("solver.own_colors"),
        chips(t("solver.my_set"), "checkbox", COLORS.map(swatch), palette ?? [], chooseColors),
        Boolean(palette),
      ),
      problem,
      position.rows.length > 0 && soft(t("solver.board_clears")),
      h("button", PRIMARY, t("solver.use_board")),
    );
  });
}
