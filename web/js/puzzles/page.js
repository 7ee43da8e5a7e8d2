// The Puzzles page: the levels of both games, or else the puzzle of the address.

import { icon } from "../art.js";
import { fill, h, range } from "../dom.js";
import { t, today } from "../words.js";
import { addressOf, nameOf, nextAt, progress, puzzleNamed, solvedAt } from "./progress.js";
import { solving } from "./solving.js";

const [LEVELS, DAILY_LEVEL] = [5, 3];

/** @param {"mastermind" | "clue"} game */
function shelf(game) {
  const daily = { game, level: DAILY_LEVEL, seed: Number(today()) };
  const level = (/** @type {number} */ level) => {
    const count = solvedAt(game, level);
    const label = `${t("puzzles.level", { level })}, ${t("puzzles.solved", { count })}`;
    return h(
      "a",
      {
        class: `button level ${count > 0 ? "begun" : ""}`,
        href: addressOf(nextAt(game, level)),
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
      progress().solved[nameOf(daily)] && icon("tick"),
      t("puzzles.today"),
    ),
  );
}

/** @param {HTMLElement} root @param {string} name @param {AbortSignal} left */
export function puzzles(root, name, left) {
  const puzzle = puzzleNamed(name);
  if (puzzle) return solving(root, puzzle, left);
  fill(
    root,
    h("h1", {}, t("page.puzzles")),
    name && h("p", { class: "bad" }, t("puzzles.no_such")),
    shelf("mastermind"),
    shelf("clue"),
  );
}
