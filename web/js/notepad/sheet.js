// The sheet of a game under way, on which entries are made too.

import { h, remembered } from "../core/nodes.js";
import { to } from "../core/state.js";
import { art } from "../ui/art.js";
import { button, line, readAs } from "../ui/controls.js";
import { closing, openDialog } from "../ui/dialogs.js";
import { t } from "../words.js";
import { adviceFor } from "./advice.js";
import { choose, chooseCard, noteFact, useAdvice, withoutEntries } from "./entering.js";
import { cardName, cellReason, holderName, holdersOf, markCell, sheet, sizeInWords } from "./grid.js";
import { shortNames } from "./table.js";

/** @import { Notepad, Odds } from "../service.js" */
/** @import { Noting } from "./page.js" */

/** About how many fit on a phone, in two lines. */
const LETTERS_OF_A_CARD = 24;

/** @param {Noting} state @param {string} holder @param {string} card */
function explain(state, holder, card) {
  const note = (/** @type {"has" | "lacks"} */ type) =>
    closing(to(noteFact, state.stored.notepad.game, { type, player: holder, card }));
  const more =
    state.moment === null &&
    line(button(t("sheet.it_is_so"), note("has")), button(t("sheet.it_is_not"), note("lacks")));
  return state.found ? openDialog(state, cellReason, { notepad: state.found.counted, holder, card, more }) : state;
}

/** By card. They are by far the dearest part of the page, and a tap seldom changes them.
 * @param {string} table its JSON @param {Odds | null} report @param {Odds | null | undefined} before the last entry @param {boolean} hasPercentages */
function markRows(table, report, before, hasPercentages) {
  /** @type {Notepad} */
  const notepad = JSON.parse(table);
  const cell = (/** @type {string} */ holder, /** @type {string} */ card) => {
    const isFresh = before && report && before.holds[holder]?.[card] !== report.holds[holder]?.[card];
    const mark = markCell(report, holder, card, { hasPercentages, onclick: to(explain, holder, card) });
    return h("td", { class: isFresh ? "fresh" : null }, mark);
  };
  const [cards, holders] = [Object.values(notepad.categories).flat(), holdersOf(notepad)];
  return new Map(cards.map((card) => [card, holders.map((holder) => cell(holder, card))]));
}
const marksOf = remembered(markRows);

/** @param {Noting} state @param {Notepad} notepad @param {import("./entry.js").Chosen} chosen
 * @param {(name: string) => string} short */
export function gameSheet(state, notepad, chosen, short) {
  const [report, holders, isLive] = [state.found?.report ?? null, holdersOf(notepad), state.moment === null];
  const { sizes, classic_cards } = state.answers.peek("notepad_outline", withoutEntries(notepad)) ?? {};
  const marks = marksOf(JSON.stringify(withoutEntries(notepad)), report, state.before, state.stored.percentages);
  const cards = Object.values(notepad.categories).flat();
  const labels = shortNames(cards, LETTERS_OF_A_CARD);
  /** A name that is only cut off is left to the style sheet, which knows how much room there is. @param {string} card */
  const labelOf = (card) => (card.startsWith(labels[cards.indexOf(card)]) ? card : labels[cards.indexOf(card)]);
  /** @param {string} holder @param {number} column */
  function head(holder, column) {
    const size = sizes?.[column];
    const label = size ? t("sheet.column", { name: holderName(holder), size: sizeInWords(size) }) : holderName(holder);
    const name = holder === "envelope" ? art("envelope") : holder === "leftovers" ? art("magnifier") : short(holder);
    const count = size && (size.fewest === size.most ? size.most : `${size.fewest}–${size.most}`);
    const control = button(
      readAs(label, h("span", {}, h("b", {}, name), count)),
      to(choose, holder, { by: [holder] }),
      {
        title: label,
        disabled: !isLive || !chosen.holders.includes(holder),
        "aria-pressed": `${isLive && holder === chosen.by}`,
      },
    );
    return h("th", { scope: "col", class: holder === notepad.me && "own" }, control);
  }
  /** @param {string} card */
  function row(card) {
    const name = button(cardName(classic_cards?.[card] ?? card, labelOf(card)), to(chooseCard, chosen.by, card), {
      title: card,
      disabled: !isLive,
      "aria-pressed": `${isLive && chosen.cards.includes(card)}`,
    });
    const advice = state.showsAdvice && report && adviceFor(report, card, (cards) => to(useAdvice, cards));
    const holds = report?.holds.envelope[card];
    return h(
      "tr",
      { class: holds === undefined ? null : holds ? "card-in" : "card-out" },
      h("th", { scope: "row" }, name),
      advice ? h("td", { colspan: holders.length }, advice) : marks.get(card),
    );
  }
  return sheet(notepad.categories, holders.map(head), row, state.showsAdvice && report !== null);
}
