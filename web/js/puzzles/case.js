// A notepad to be worked by hand: its entries, and a sheet for pencil marks. A puzzle of Clue is one, and so is a
// moment of a review that is tried again.

import { h } from "../core/nodes.js";
import { cardName, holderName, holdersOf, sheet } from "../notepad/grid.js";
import { statementInWords } from "../notepad/statements.js";
import { art } from "../ui/art.js";
import { button, readAs } from "../ui/controls.js";
import { cardInWords, sentences, t } from "../words.js";
import { marked } from "./marks.js";

/** @import { Notepad } from "../service.js" */
/** @import { Naming } from "../notepad/statements.js" */
/** @import { Desk, Marks } from "./marks.js" */

/** @param {Notepad} notepad @returns {Naming} */
export const asOwner =
  ({ me }) =>
  (name) =>
    name === me ? { name: t("you"), isYou: true } : { name, isYou: false };

/** The chosen cards are the ticks in the envelope's column. Those of a suggestion have an unseen column after it.
 * @param {import("../core/state.js").State} state @param {Notepad} notepad @param {Naming} naming @returns {Desk} */
export function caseDesk({ answers }, notepad, naming = asOwner(notepad), isSuggestion = false) {
  const [holders, kinds] = [holdersOf(notepad), Object.values(notepad.categories)];
  const [cards, answer] = [kinds.flat(), isSuggestion ? holders.length : holders.length - 1];
  /** @param {Marks} marks */
  const chosen = (marks) => cards.filter((_, thing) => marks[`${answer} ${thing}`]);

  /** The answer has one card of each kind. @type {Desk["withMark"]} */
  function withMark(marks, { place, thing, is_there }) {
    const kind = is_there && place === answer ? (kinds.find((kind) => kind.includes(cards[thing])) ?? []) : [];
    const rivals = kind.map((card) => `${place} ${cards.indexOf(card)}`);
    return marked(marks, { place, thing, is_there }, (cell) => rivals.includes(cell));
  }

  /** @param {number[]} pointed */
  function story(pointed) {
    const { entries, sizes } = answers.need("notepad_outline", notepad);
    const count = sizes[0].most;
    const isEven = notepad.players.every((_, seat) => sizes[seat].fewest === count && sizes[seat].most === count);
    const turn = (/** @type {(typeof entries)[0]} */ { statement, fault }, /** @type {number} */ index) =>
      statement &&
      !fault &&
      h("li", { value: index + 1, class: pointed.includes(index) && "pointed" }, statementInWords(statement, naming));
    const hand = Boolean(notepad.hand?.length) && t("statement.holds.you", { cards: notepad.hand });
    return h(
      "div",
      { class: "story", tabindex: 0, role: "group", "aria-label": t("entries.title") },
      h("p", {}, sentences(hand, isEven && t("puzzles.hand_size", { count }))),
      h("ol", {}, entries.map(turn)),
    );
  }

  /** @type {Desk["draw"]} */
  function draw(marks, pointed, mark, supposed = {}) {
    const { classic_cards } = answers.need("notepad_outline", notepad);
    /** @param {string} card */
    function row(card) {
      const thing = cards.indexOf(card);
      const cell = (/** @type {string} */ holder, /** @type {number} */ place) => {
        const now = marks[`${place} ${thing}`];
        const kind = now === undefined ? "open" : now ? "yes" : "no";
        const label = t(`sheet.mark_${kind}`, { card, name: holderName(holder, naming) });
        const is_there = { open: false, no: true, yes: undefined }[kind];
        const ifSo = now === undefined ? supposed[`${place} ${thing}`] : undefined;
        const sign = ifSo === undefined ? { open: "", no: "✗", yes: "✓" }[kind] : ifSo ? "(✓)" : "(✗)";
        const attributes = { class: ifSo === undefined ? kind : "pencil", "aria-label": label, "data-repeats": true };
        return h("td", {}, button(sign, mark({ place, thing, is_there }), attributes));
      };
      const isChosen = marks[`${answer} ${thing}`] === true;
      const name = button(
        cardName(classic_cards[card] ?? card, cardInWords(card)),
        mark({ place: answer, thing, is_there: true }),
        {
          "aria-pressed": `${isChosen}`,
        },
      );
      return h("tr", {}, h("th", { scope: "row" }, name), holders.map(cell));
    }
    const head = (/** @type {string} */ holder) =>
      h(
        "th",
        { scope: "col" },
        holder === "envelope"
          ? readAs(holderName(holder), art("envelope", "portrait"))
          : h("span", {}, holderName(holder, naming)),
      );
    return [story(pointed), sheet(notepad.categories, holders.map(head), row)];
  }

  /** @type {Desk["fault"]} */
  function fault(marks) {
    const claims = chosen(marks).map((card) => /** @type {const} */ ({ type: "has", player: "envelope", card }));
    const { clash, report } = answers.need("notepad_analyse", { ...notepad, events: [...notepad.events, ...claims] });
    if (!clash) return report ? null : { text: t("refusal.too_hard"), pointed: [] };
    const pointed = clash.entries.flatMap(({ entry }) => (entry && entry <= notepad.events.length ? entry - 1 : []));
    const numbers = pointed.map((entry) => `${entry + 1}`);
    return {
      text: pointed.length > 0 ? t("puzzles.wrong_clue", { numbers, count: numbers.length }) : t("puzzles.wrong_hand"),
      pointed,
    };
  }

  const setting = { holder: (/** @type {string} */ holder) => holderName(holder, naming) };
  return { draw, withMark, fault, chosen, isAnswered: (marks) => chosen(marks).length === kinds.length, setting };
}
