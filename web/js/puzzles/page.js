// The Puzzles page: the levels of both games, or else the puzzle of the address.

import { h } from "../core/nodes.js";
import { icon } from "../ui/art.js";
import { range } from "../ui/controls.js";
import { dayOf, t } from "../words.js";
import { addressOf, dailyPuzzle, nameOf, nextAt, puzzleNamed, solvedAt } from "./progress.js";
import { puzzleView } from "./solving.js";

/** @import { Puzzling } from "./solving.js" */

const LEVELS = 5;

/** @param {Puzzling} state @param {"mastermind" | "clue"} game */
function shelf({ stored: { puzzles: progress }, now }, game) {
  const daily = dailyPuzzle(progress, game, dayOf(now));
  const level = (/** @type {number} */ level) => {
    const count = solvedAt(progress, game, level);
    const label = `${t("puzzles.level", { level })}, ${t("puzzles.solved", { count })}`;
    return h(
      "a",
      {
        class: `button level ${count > 0 ? "begun" : ""}`,
        href: addressOf(nextAt(progress, game, level)),
        "aria-label": label,
        title: label,
      },
      h("strong", {}, level),
      h("span", {}, count > 0 && [icon("tick"), count]),
    );
  };
  return h(
    "section",
    { class: `shelf ${game}-lid` },
    h("h2", {}, t(`page.${game}`)),
    h("p", {}, t(`home.${game}_puzzle`)),
    h("div", { class: "levels" }, range(1, LEVELS).map(level)),
    h(
      "a",
      { class: "button daily", href: addressOf(daily) },
      progress.solved[nameOf(daily)] && icon("tick"),
      t("puzzles.today"),
    ),
  );
}

/** @param {Puzzling} state */
function view(state) {
  if (puzzleNamed(state.name)) return puzzleView(state);
  const damage = state.name !== "" && h("p", { class: "bad" }, t("puzzles.no_such"));
  return [h("h1", {}, t("page.puzzles")), damage, shelf(state, "mastermind"), shelf(state, "clue")];
}

/** @type {import("../core/state.js").Page<Puzzling>} */
export const puzzles = {
  stores: ["puzzles", "sounds"],
  initial: { name: "", remark: null, isPencil: false, isJustSolved: false },
  open: (state, name) => ({ ...state, name }),
  view,
};
