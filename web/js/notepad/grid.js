// The familiar sheet: a row for each card and a column for each holder, with the reason for any mark one tap away.

import { art } from "../art.js";
import { ask } from "../ask.js";
import { pictureOf } from "../clue/cards.js";
import { dialog } from "../dialogs.js";
import { button, h, soft } from "../dom.js";
import { stepList } from "../phrases.js";
import { cardInWords, decimal, t } from "../words.js";
import { asWritten, person, statementInWords } from "./statements.js";

/** @import { Child } from "../dom.js" */
/** @import { HandSize, Notepad, Grounds, Odds } from "../service.js" */
/** @import { Naming } from "./statements.js" */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** Never 0 or 100, which would read as certain. @param {number} odds */
export const percent = (odds) => (odds < 0.01 ? "<1" : odds > 0.99 ? ">99" : String(Math.round(100 * odds)));

/** @param {HandSize} size */
export const sizeInWords = ({ fewest, most }) => (fewest === most ? `${most}` : t("sheet.either", { fewest, most }));

/** The players, then any leftovers, then the envelope. @param {Notepad} notepad */
export const holdersOf = ({ players, leftovers }) => [
  ...players.map(({ name }) => name),
  ...(leftovers ? ["leftovers"] : []),
  "envelope",
];

/** @param {string} holder @param {Naming} naming */
export const holderName = (holder, naming = asWritten) =>
  holder === "envelope" || holder === "leftovers" ? t(`sheet.${holder}`) : naming(holder).name;

/** @param {Grounds} reason @param {Notepad} notepad @param {Naming} naming */
export function reasonList({ entries, sizes, minimal }, { players }, naming = asWritten) {
  const fact = (/** @type {Grounds["entries"][0]} */ { entry, statement }) => {
    const words = statementInWords(statement, naming);
    return h("li", {}, entry === null ? words : t("sheet.numbered", { number: entry, words }));
  };
  const hands = players.map(({ name }, seat) =>
    t("sheet.size_of", { name: naming(name).name, size: sizeInWords(sizes[seat]) }),
  );
  return [
    h("ul", {}, entries.map(fact), h("li", {}, t("sheet.sizes", { hands }))),
    !minimal && soft(t("sheet.not_minimal")),
  ];
}

/** @param {Odds} report */
export const basisInWords = ({ deals, margin }) =>
  deals
    ? t("sheet.exact", { count: BigInt(deals) })
    : t("sheet.estimated", { margin: decimal(100 * (margin ?? 1), 1) });

/** @param {Notepad} notepad @param {string} holder @param {string} card @param {Naming} naming
 * @param {(close: () => void) => Child} more what is offered for a cell in doubt */
export async function explain(notepad, holder, card, naming = asWritten, more = () => null) {
  const { odds, holds, reason, steps } = await ask("notepad_why", { notepad, holder, card });
  const who = holder === "envelope" || holder === "leftovers" ? holder : person(naming(holder));
  const values = { name: holderName(holder, naming), cards: [card], card, percent: percent(odds) };
  if (reason)
    return dialog(t(holds ? `statement.holds.${who}` : `statement.lacks.${who}`, values), () => [
      stepList(steps, { holder: (name) => holderName(name, naming) }),
      h("p", {}, t("sheet.because")),
      reasonList(reason, notepad, naming),
    ]);
  return dialog(t("sheet.cell", values), (close) => [h("p", {}, t("sheet.odds", values)), more(close)]);
}

/** A tick, a cross, or else the odds for those who ask for them.
 * @param {Odds | null} report @param {string} holder @param {string} card
 * @param {{hasPercentages: boolean, naming?: Naming, onclick: () => unknown}} options */
export function markCell(report, holder, card, { hasPercentages, naming, onclick }) {
  const [holds, odds] = [report?.holds[holder]?.[card], report?.odds[holder]?.[card]];
  const chance = hasPercentages && odds !== undefined ? percent(odds) : "";
  const kind = holds === undefined ? (chance ? "odds" : "open") : holds ? "yes" : "no";
  const label = t(`sheet.mark_${kind}`, { card, name: holderName(holder, naming), percent: chance });
  const style = kind === "odds" && `--odds: ${Math.min(100, 150 * (odds ?? 0))}%`;
  return button({ yes: "✓", no: "✗", odds: chance, open: "" }[kind], onclick, {
    class: kind,
    style,
    "aria-label": label,
    "data-key": `${card} ${holder}`,
    disabled: !report,
  });
}

/** @param {string} card */
export function cardName(card) {
  const picture = pictureOf(card);
  return [picture && art(picture), h("span", {}, cardInWords(card))];
}

/** The cells are one stop for Tab, and the arrows move among them. @param {HTMLTableElement} table */
function steerByArrows(table) {
  const rows = [...table.querySelectorAll("tbody tr")].map((row) => [...row.querySelectorAll("button")]);
  for (const [index, cell] of [...table.querySelectorAll("td button")].entries())
    if (index > 0) cell.setAttribute("tabindex", "-1");
  table.addEventListener("keydown", (event) => {
    const focused = /** @type {HTMLButtonElement} */ (event.target);
    const row = rows.findIndex((cells) => cells.includes(focused));
    if (row < 0 || !(event.key in ARROWS)) return;
    const [down, right] = ARROWS[event.key];
    const cells = rows[row + down] ?? [];
    cells[Math.min(cells.length - 1, rows[row].indexOf(focused) + right)]?.focus();
    event.preventDefault();
  });
}

/** @param {Notepad["categories"]} categories @param {HTMLElement[]} heads one for each holder
 * @param {(card: string) => HTMLElement} row */
export function sheet(categories, heads, row) {
  const corner = h("th", { scope: "col" }, h("span", { class: "unseen" }, t("sheet.card")));
  const groups = Object.values(categories).map((cards) => h("tbody", {}, cards.map(row)));
  const table = h("table", { class: "sheet" }, h("thead", {}, h("tr", {}, corner, heads)), groups);
  steerByArrows(table);
  return table;
}
