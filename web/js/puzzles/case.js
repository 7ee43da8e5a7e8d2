// A notepad to be worked by hand: its entries, and a sheet for pencil marks. A puzzle of Clue is one, and so is a
// moment of a review that is tried again.

import { art } from "../art.js";
import { ask } from "../ask.js";
import { button, h, readAs } from "../dom.js";
import { cardName, holderName, holdersOf, sheet } from "../notepad/grid.js";
import { statementInWords } from "../notepad/statements.js";
import { sentences, t } from "../words.js";

/** @import { Notepad } from "../service.js" */
/** @import { Naming } from "../notepad/statements.js" */
/** @import { Marks } from "./progress.js" */
/** @import { Desk } from "./solving.js" */

/** @param {Notepad} notepad @returns {Naming} */
export const asOwner =
  ({ me }) =>
  (name) =>
    name === me ? { name: t("you"), isYou: true } : { name, isYou: false };

/** The chosen cards are the ticks in the envelope's column. Those of a suggestion have an unseen column after it.
 * @param {{notepad: Notepad}} puzzle @param {Naming} naming
 * @returns {Promise<Desk & {chosen: (marks: Marks) => string[]}>} */
export async function caseDesk({ notepad }, naming = asOwner(notepad), isSuggestion = false) {
  const { entries, sizes } = await ask("notepad_outline", notepad);
  const [holders, kinds] = [holdersOf(notepad), Object.values(notepad.categories)];
  const [cards, answer] = [kinds.flat(), isSuggestion ? holders.length : holders.length - 1];
  /** @param {Marks} marks */
  const chosen = (marks) => cards.filter((_, thing) => marks[`${answer} ${thing}`]);

  /** The answer has one card of each kind. @type {Desk["withMark"]} */
  function withMark(marks, { place, thing, is_there }) {
    const kind = is_there && place === answer ? (kinds.find((kind) => kind.includes(cards[thing])) ?? []) : [];
    const rivals = kind.map((card) => `${place} ${cards.indexOf(card)}`);
    const kept = Object.entries(marks).filter(([cell, isTick]) => !(isTick && rivals.includes(cell)));
    return { ...Object.fromEntries(kept), [`${place} ${thing}`]: is_there };
  }

  /** @param {number[]} pointed */
  function story(pointed) {
    const count = sizes[0].most;
    const isEven = notepad.players.every((_, seat) => sizes[seat].fewest === count && sizes[seat].most === count);
    const turn = (/** @type {(typeof entries)[0]} */ { statement, fault }, /** @type {number} */ index) =>
      statement &&
      !fault &&
      h("li", { value: index + 1, class: pointed.includes(index) && "pointed" }, statementInWords(statement, naming));
    const hand = Boolean(notepad.hand?.length) && t("statement.holds.you", { cards: notepad.hand });
    return h(
      "div",
      { class: "story" },
      h("p", {}, sentences(hand, isEven && t("puzzles.hand_size", { count }))),
      h("ol", {}, entries.map(turn)),
    );
  }

  /** @type {Desk["draw"]} */
  function draw(marks, pointed, set) {
    /** @param {number} place @param {number} thing @param {boolean | undefined} is_there */
    function mark(place, thing, is_there) {
      const { [`${place} ${thing}`]: _, ...others } = marks;
      set(is_there === undefined ? others : withMark(marks, { place, thing, is_there }));
    }
    /** @param {string} card */
    function row(card) {
      const thing = cards.indexOf(card);
      const cell = (/** @type {string} */ holder, /** @type {number} */ place) => {
        const now = marks[`${place} ${thing}`];
        const kind = now === undefined ? "open" : now ? "yes" : "no";
        const label = t(`sheet.mark_${kind}`, { card, name: holderName(holder, naming) });
        const attributes = { class: kind, "aria-label": label, "data-key": `${place} ${thing}`, "data-repeats": true };
        return h(
          "td",
          {},
          button(
            { open: "", no: "✗", yes: "✓" }[kind],
            () => mark(place, thing, { open: false, no: true, yes: undefined }[kind]),
            attributes,
          ),
        );
      };
      const isChosen = marks[`${answer} ${thing}`] === true;
      const name = button(cardName(card), () => mark(answer, thing, isChosen ? undefined : true), {
        "aria-pressed": `${isChosen}`,
        "data-key": card,
      });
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
  async function fault(marks) {
    const claims = chosen(marks).map((card) => /** @type {const} */ ({ type: "has", player: "envelope", card }));
    const { clash, report } = await ask("notepad_analyse", { ...notepad, events: [...notepad.events, ...claims] });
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
