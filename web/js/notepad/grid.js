// The familiar sheet: a row for each card and a column for each holder, with the reason for any mark one tap away.

import { pictureOf } from "../clue/cards.js";
import { h } from "../core/nodes.js";
import { stepList } from "../phrases.js";
import { art } from "../ui/art.js";
import { button, soft } from "../ui/controls.js";
import { cardInWords, decimal, t } from "../words.js";
import { asWritten, person, statementInWords } from "./statements.js";

/** @import { Child } from "../core/nodes.js" */
/** @import { Message, State } from "../core/state.js" */
/** @import { HandSize, Notepad, Grounds, Odds, Outline, Step } from "../service.js" */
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
    t(`sheet.size_of.${person(naming(name))}`, { name: naming(name).name, size: sizeInWords(sizes[seat]) }),
  );
  return [
    h("ul", {}, entries.map(fact), h("li", {}, t("sheet.sizes", { hands }))),
    !minimal && soft(t("sheet.not_minimal")),
  ];
}

/** Each entry that any of `steps` rests on. @param {Outline["entries"]} entries @param {Step[]} steps @param {Naming} naming */
export const entriesUsed = (entries, steps, naming) =>
  entries.map(
    ({ statement }, index) =>
      statement &&
      steps.some(({ uses }) => uses.includes(index)) &&
      soft(t("sheet.numbered", { number: index + 1, words: statementInWords(statement, naming) })),
  );

/** @param {Odds} report */
export const basisInWords = ({ deals, margin }) =>
  deals
    ? t("sheet.exact", { count: BigInt(deals) })
    : t("sheet.estimated", { margin: decimal(100 * (margin ?? 1), 1) });

/** `more` is what is offered for a cell in doubt.
 * @param {State} state @param {{notepad: Notepad, holder: string, card: string, naming?: Naming, more?: Child}} data */
export function cellReason({ answers }, { notepad, holder, card, naming = asWritten, more }) {
  const question = { notepad, holder, card };
  const [known, values] = [
    answers.look("notepad_why", question),
    { name: holderName(holder, naming), cards: [card], card, count: 1 },
  ];
  const who = holder === "envelope" || holder === "leftovers" ? holder : person(naming(holder));
  function body() {
    const { odds, reason, steps } = answers.need("notepad_why", question);
    if (!reason) return [h("p", {}, t("sheet.odds", { percent: percent(odds) })), more];
    const because = [h("p", {}, t("sheet.because")), reasonList(reason, notepad, naming)];
    return [stepList(steps, { holder: (name) => holderName(name, naming) }), because];
  }
  const holds = known && "holds" in known ? known.holds : null;
  return {
    title: t(holds === null ? "sheet.cell" : holds ? `statement.holds.${who}` : `statement.lacks.${who}`, values),
    body,
  };
}

/** A tick, a cross, or else the odds for those who ask for them.
 * @param {Odds | null} report @param {string} holder @param {string} card
 * @param {{hasPercentages: boolean, naming?: Naming, onclick: Message}} options */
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
    disabled: !report,
  });
}

/** A name of more letters needs smaller ones to fit in two lines. */
const LONG_NAME = 20;

/** @param {string} card as games name it, if it is to have a picture */
export function cardName(card, label = cardInWords(card)) {
  const picture = pictureOf(card);
  return [picture && art(picture), h("span", { class: label.length > LONG_NAME ? "long" : null }, label)];
}

/** The cells are one stop for Tab, and the arrows move among them. @param {HTMLElement} table */
function steerByArrows(table) {
  for (const [index, cell] of [...table.querySelectorAll("td button")].entries())
    cell.setAttribute("tabindex", index > 0 ? "-1" : "0");
  table.onkeydown = (event) => {
    const rows = [...table.querySelectorAll("tbody tr")].map((row) => [...row.querySelectorAll("button")]);
    const focused = /** @type {HTMLButtonElement} */ (event.target);
    const row = rows.findIndex((cells) => cells.includes(focused));
    if (row < 0 || !(event.key in ARROWS)) return;
    const [down, right] = ARROWS[event.key];
    const cells = rows[row + down] ?? [];
    cells[Math.min(cells.length - 1, rows[row].indexOf(focused) + right)]?.focus();
    event.preventDefault();
  };
}

/** @param {Notepad["categories"]} categories @param {Child[]} heads one for each holder
 * @param {(card: string) => Child} row @param {unknown} kind of its cells, where that can change
 * @param {Child} tool for the corner, which is always in view */
export function sheet(categories, heads, row, kind = null, tool = null) {
  const corner = h("th", { scope: "col" }, h("span", { class: "unseen" }, t("sheet.card")), tool);
  const groups = Object.values(categories).map((cards) => h("tbody", {}, cards.map(row)));
  const whenDrawn = { key: JSON.stringify([categories, heads.length, kind]), run: steerByArrows };
  return h("table", { class: "sheet", whenDrawn }, h("thead", {}, h("tr", {}, corner, heads)), groups);
}
