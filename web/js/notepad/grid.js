// The familiar grid, with the reason for any cell one tap away.

import { ask } from "../ask.js";
import { button, dialog, fill, h } from "../dom.js";
import { statementInWords } from "./statements.js";

/** @import { Analysis, Notepad, Reason } from "../service.js" */

const COLUMNS_ON_A_PHONE = 5;

/** Never 0 or 100, which would read as certain. @param {number} odds */
export const percent = (odds) => (odds < 0.01 ? "<1" : odds > 0.99 ? ">99" : String(Math.round(100 * odds)));

/** @param {Reason} reason */
export const reasonList = (reason) => [
  h(
    "ul",
    {},
    reason.entries.map(({ entry, statement }) =>
      h("li", {}, entry !== null && `Entry ${entry}: `, statementInWords(statement)),
    ),
    h("li", { class: "soft" }, "The size of each hand."),
  ),
  !reason.minimal && h("p", { class: "soft" }, "Some of these may not be needed."),
];

/** @param {Notepad} notepad @param {string} holder @param {string} card */
async function explain(notepad, holder, card) {
  const { odds, holds, reason } = await ask("notepad_why", { notepad, holder, card });
  const where = holder === "envelope" ? "in the envelope" : `with ${holder}`;
  if (reason)
    return dialog(`${card} is ${holds ? "" : "not "}${where}`, [h("p", {}, "That follows from:"), reasonList(reason)]);
  return dialog(`${card} may be ${where}`, h("p", {}, `It is in ${percent(odds)}% of the deals that fit all entries.`));
}

/** A row for each card and a column for each holder.
 * @param {Notepad["categories"]} categories @param {string[]} holders
 * @param {(holder: string, card: string) => Node} cell @param {(card: string) => boolean} isSolved */
export function sheet(categories, holders, cell, isSolved) {
  const row = (/** @type {string} */ card) =>
    h(
      "tr",
      { class: isSolved(card) && "solved" },
      h("th", { scope: "row" }, card),
      holders.map((holder) => h("td", {}, cell(holder, card))),
    );
  const groups = Object.entries(categories).map(([name, cards]) =>
    h(
      "tbody",
      {},
      h("tr", {}, h("th", { class: "label", scope: "rowgroup", colspan: holders.length + 1 }, h("span", {}, name))),
      cards.map(row),
    ),
  );
  const head = h(
    "thead",
    {},
    h(
      "tr",
      {},
      h("th", { class: "label" }, "Card"),
      holders.map((holder) => h("th", { scope: "col" }, h("span", {}, holder))),
    ),
  );
  return h(
    "div",
    { class: "scroll", tabindex: 0, role: "group", "aria-label": "The grid" },
    h("table", { class: `grid ${holders.some((holder) => holder.length > 5) ? "crowded" : ""}` }, head, groups),
  );
}

/** Replaces the sheet in `parent`, which stays scrolled as it was. @param {Element} parent @param {import("../dom.js").Children} children */
export function fillWithSheet(parent, ...children) {
  const { scrollTop = 0, scrollLeft = 0 } = parent.querySelector(".scroll") ?? {};
  fill(parent, children);
  parent.querySelector(".scroll")?.scrollTo(scrollLeft, scrollTop);
}

/** @param {Notepad} notepad @param {Analysis} analysis */
export function grid(notepad, { holders, findings: report }) {
  if (report.kind !== "odds") return false;
  /** @param {string} holder @param {string} card */
  const cell = (holder, card) => {
    const [holds, odds] = [report.holds[holder][card], report.odds[holder][card]];
    const [text, said, kind] =
      holds === true
        ? ["✓", "yes", "yes"]
        : holds === false
          ? ["✗", "no", "no"]
          : [percent(odds), `${percent(odds)}%`, ""];
    const attributes = {
      class: kind,
      style: `--odds: ${Math.min(100, 150 * odds)}%`,
      "aria-label": `${card}, ${holder}: ${said}`,
      "data-key": `${card} ${holder}`,
    };
    return button(text, () => explain(notepad, holder, card), attributes);
  };
  const basis = report.deals
    ? `Exact percentages, over ${BigInt(report.deals).toLocaleString("en")} possible deals.`
    : `Estimated percentages, each within ${(100 * (report.margin ?? 1)).toFixed(1)} points 19 times in 20.`;
  const swipe = holders.length > COLUMNS_ON_A_PHONE ? " Swipe the grid for any player out of view." : "";
  return [
    sheet(notepad.categories, holders, cell, (card) => report.holds.envelope[card] === true),
    h("p", { class: "soft" }, `${basis} Tap a cell to see why.${swipe}`),
  ];
}
