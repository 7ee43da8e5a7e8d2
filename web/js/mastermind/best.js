// The best few guesses of a position, with their exact means.

import { ask, insist } from "../ask.js";
import { fill, h, soft } from "../dom.js";
import { decimal, t } from "../words.js";
import { pegs } from "./pegs.js";

/** @import { Color, Position } from "../service.js" */

/** @param {Color[]} palette @param {Position} position @param {AbortSignal} left */
export function bestGuesses(palette, position, left) {
  const element = h("div", { role: "status" }, soft(t("solver.thinking")));
  insist(() => ask("mastermind_best_guesses", position), left).then((ranking) => {
    if (!ranking) return fill(element, soft(t("best.too_many")));
    const rows = ranking.guesses.map(({ guess, total }) =>
      h("li", {}, h("span", {}, pegs(palette, guess)), decimal(total / ranking.remaining, 3)),
    );
    fill(element, soft(t("best.about")), h("ol", { class: "list" }, rows));
  });
  return element;
}
