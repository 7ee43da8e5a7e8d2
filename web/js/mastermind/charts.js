// The review of a game, and a player's record.

import { card, count, h, range } from "../dom.js";
import { pegs } from "./pegs.js";

/** @import { Color, Grade } from "../service.js" */

/** @param {number} share */
const bar = (share) => h("div", { class: "bar", style: `width: ${100 * share}%` });

/** @param {Color[]} palette @param {Grade[]} grades */
export function reviewChart(palette, grades) {
  const row = (/** @type {Grade} */ grade, /** @type {number} */ index) => {
    const amount = (/** @type {number} */ guesses) => `${grade.exact ? "" : "about "}${Math.abs(guesses).toFixed(2)}`;
    return [
      h("strong", {}, index + 1),
      bar(Math.log(grade.after) / Math.log(Math.max(2, grades[0].before))),
      h("span", {}, `${grade.before.toLocaleString("en")} → ${grade.after.toLocaleString("en")}`),
      h(
        "p",
        { class: "soft", style: "--peg: 20px" },
        ["You played ", pegs(palette, grade.guess), ". "],
        grade.better
          ? [pegs(palette, grade.better), ` was better by ${amount(grade.cost)}. `]
          : grade.exact
            ? "A perfect guess. "
            : "As good as our own guess. ",
        Math.abs(grade.luck) >= 0.005 && `Luck ${grade.luck > 0 ? "saved" : "cost"} ${amount(grade.luck)}. `,
        grade.contradicts !== null && `Reply ${grade.contradicts} had ruled it out.`,
      ),
    ];
  };
  const key =
    "Bars show the codes left, on a log scale. Skill and luck are in expected guesses; “about” marks an estimate.";
  return card("Review", h("div", { class: "bars" }, grades.map(row)), h("p", { class: "soft" }, key));
}

/** @param {Record<string, number>} results guesses taken by game code, or 0 for a loss @param {string} code */
export function statistics(results, code) {
  const size = code.split("-")[0];
  const games = Object.entries(results)
    .filter(([other]) => other.startsWith(`${size}-`))
    .map(([, guesses]) => guesses);
  if (games.length === 0) return false;
  const wins = games.filter((guesses) => guesses > 0);
  const mean =
    wins.length > 0 &&
    `, in ${(wins.reduce((sum, guesses) => sum + guesses) / wins.length).toFixed(1)} guesses on average`;
  const tallies = range(1, Math.max(0, ...wins)).map((guesses) => wins.filter((taken) => taken === guesses).length);
  return card(
    "Your record at this size",
    h(
      "p",
      {},
      `Won ${wins.length} of ${count(games.length, "game")}`,
      mean,
      `. Streak: ${games.length - 1 - games.lastIndexOf(0)}.`,
    ),
    h(
      "div",
      { class: "bars" },
      tallies.map((times, index) => [
        h("span", {}, index + 1),
        bar(times / Math.max(...tallies)),
        h("span", {}, times),
      ]),
    ),
  );
}
