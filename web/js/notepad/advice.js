// What to ask, to show and to accuse.

import { dialog, h } from "../dom.js";
import { percent } from "./grid.js";

/** @param {import("../service.js").Advice} advice */
export const adviceDialog = ({ accusation, suggestions, show }) =>
  dialog(
    "Advice",
    h(
      "div",
      { tabindex: 0 },
      h("p", { class: "label" }, "Likeliest accusation"),
      h("p", {}, `${accusation.cards.join(", ")} (${accusation.odds > 1 - 1e-12 ? "100" : percent(accusation.odds)}%)`),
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
