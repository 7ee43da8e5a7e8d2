// What to ask, to show and to accuse.

import { h } from "../core/nodes.js";
import { button, readAs } from "../ui/controls.js";
import { t } from "../words.js";
import { provenSolution } from "./findings.js";
import { percent } from "./grid.js";

/** @import { Odds } from "../service.js" */

/** What stands in a room's row while advice is shown. The most telling has the number 1.
 * @param {Odds} report @param {string} room @param {(cards: string[]) => import("../core/state.js").Message} use */
export function adviceFor({ advice: { suggestions } }, room, use) {
  const rank = suggestions.findIndex((suggestion) => suggestion.room === room);
  if (rank < 0) return null;
  const { cards } = suggestions[rank];
  const text = h("span", {}, cards.filter((card) => card !== room).join(" · "));
  return button(readAs(t("advice.ask", { cards, rank: rank + 1 }), h("b", {}, rank + 1), text), use(cards), {
    class: "advice",
  });
}

/** @param {Odds} report */
export function likeliestInWords(report) {
  const { cards, odds } = report.advice.accusation;
  return provenSolution(report)
    ? t("advice.certain", { cards })
    : t("advice.likeliest", { cards, percent: percent(odds) });
}

/** @param {unknown} _ @param {Odds["advice"]} advice */
export function whatToShow(_, { show }) {
  const items = Object.entries(show).map(([name, cards]) =>
    h("li", {}, t("advice.to", { name, cards: cards.join(", ") })),
  );
  return { title: t("advice.what_to_show"), body: () => [h("p", {}, t("advice.first_that_fits")), h("ul", {}, items)] };
}
