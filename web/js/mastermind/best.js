// The best few guesses of a position, with their exact means.

import { h } from "../core/nodes.js";
import { list, soft } from "../ui/controls.js";
import { decimal, t } from "../words.js";
import { paletteOf } from "./palette.js";
import { pegs } from "./pegs.js";

/** @param {import("../core/state.js").State} state @param {import("../service.js").Position} position */
export function bestGuesses(state, position) {
  const [palette, ranking] = [paletteOf(state, position), state.answers.need("mastermind_best_guesses", position)];
  if (!ranking) return soft(t("best.too_many"));
  const rows = ranking.guesses.map(({ guess, total }) =>
    h("li", {}, h("span", {}, pegs(palette, guess)), decimal(total / ranking.remaining, 3)),
  );
  return [soft(t("best.about")), list(rows, "ol")];
}
