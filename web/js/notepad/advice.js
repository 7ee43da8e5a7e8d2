// What to ask, to show and to accuse.

import { dialog, h } from "../dom.js";
import { provenSolution } from "./findings.js";
import { percent } from "./grid.js";

/** @param {import("../service.js").Report} report */
export function adviceDialog(report) {
  const { accusation, suggestions, show } = report.advice;
  const solution = provenSolution(report);
  return dialog(
    "Advice",
    h(
      "div",
      { tabindex: 0 },
      h("p", { class: "label" }, solution ? "Time to accuse" : "Likeliest accusation"),
      h(
        "p",
        {},
        solution ? `${solution}. That is certain.` : `${accusation.cards.join(", ")} (${percent(accusation.odds)}%)`,
      ),
      !solution &&
        suggestions.length > 0 && [
          h("p", { class: "label" }, "Best suggestion for each room, most telling first"),
          h(
            "ol",
            {},
            suggestions.map(({ cards }) => h("li", {}, cards.join(", "))),
          ),
        ],
      Object.keys(show).length > 0 && [
        h("p", { class: "label" }, "Show the first card that fits"),
        h(
          "ul",
          {},
          Object.entries(show).map(([rival, cards]) => h("li", {}, `To ${rival}: ${cards.join(", ")}`)),
        ),
      ],
    ),
  );
}
