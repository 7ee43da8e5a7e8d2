// What to ask, to show and to accuse.

import { dialog } from "../dialogs.js";
import { button, h, readAs } from "../dom.js";
import { t } from "../words.js";
import { provenSolution } from "./findings.js";
import { percent } from "./grid.js";

/** @import { Odds } from "../service.js" */

/** What stands in a room's row while advice is shown. The most telling has the number 1.
 * @param {Odds} report @param {string} room @param {(cards: string[]) => void} use */
export function adviceFor({ advice: { suggestions } }, room, use) {
  const rank = suggestions.findIndex((suggestion) => suggestion.room === room);
  if (rank < 0) return null;
  const { cards } = suggestions[rank];
  const text = h("span", {}, cards.filter((card) => card !== room).join(" · "));
  return button(readAs(t("advice.ask", { cards, rank: rank + 1 }), h("b", {}, rank + 1), text), () => use(cards), {
    class: "advice",
    "data-key": `advice ${room}`,
  });
}

/** @param {Odds} report */
export function likeliestInWords(report) {
  const { cards, odds } = report.advice.accusation;
  return provenSolution(report)
    ? t("advice.certain", { cards })
    : t("advice.likeliest", { cards, percent: percent(odds) });
}

/** @param {Odds} report */
export const showingDialog = ({ advice: { show } }) =>
  dialog(t("advice.what_to_show"), () => [
    h("p", {}, t("advice.first_that_fits")),
    h(
      "ul",
      {},
      Object.entries(show).map(([name, cards]) => h("li", {}, t("advice.to", { name, cards: cards.join(", ") }))),
    ),
  ]);
