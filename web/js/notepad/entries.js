// The list of a notepad's entries, and the warnings about them and about the owner's hand.

import { button, card, confirmed, h } from "../dom.js";
import { refusalInWords } from "../refusals.js";
import { sizeInWords } from "./setup.js";
import { statementInWords } from "./statements.js";

/** @import { Entry, Notepad, Outline } from "../service.js" */

/** Enough to know an entry by, until the service has put it in words. @param {Entry} entry */
const inBrief = (entry) =>
  `${"by" in entry ? entry.by : entry.player}: ${"cards" in entry ? entry.cards.join(", ") : entry.card}`;

/** @typedef {object} Parts
 * @property {Notepad} notepad
 * @property {Outline | null} outline
 * @property {(number | null)[]} contradicting entries by their numbers from 1
 * @property {(index: number) => unknown} edit
 * @property {(index: number) => unknown} remove
 */

/** @param {Parts} parts */
export function entriesCard({ notepad, outline, contradicting, edit, remove }) {
  /** @param {Entry} entry @param {number} index */
  function row(entry, index) {
    const number = index + 1;
    const { statement, fault } = outline?.entries[index] ?? {};
    const words = statement ? statementInWords(statement) : inBrief(entry);
    const askToRemove = async () => (await confirmed(`Delete entry ${number}?`, words, "Delete it")) && remove(index);
    return h(
      "li",
      { class: `entry ${fault || contradicting.includes(number) ? "bad" : ""}` },
      h("span", {}, `${number}. ${words}`, fault && h("strong", {}, ` Not counted. ${refusalInWords(fault)}`)),
      button("Change", () => edit(index), { "aria-label": `Change entry ${number}` }),
      button("✕", askToRemove, { "aria-label": `Delete entry ${number}` }),
    );
  }
  return notepad.events.length > 0 && card("Entries", h("ol", { class: "history" }, notepad.events.map(row).reverse()));
}

/** @param {Outline} outline @param {(index: number) => unknown} edit */
export const faultWarnings = ({ entries }, edit) =>
  entries.map(
    ({ fault }, index) =>
      fault &&
      h(
        "p",
        { class: "bad" },
        `Entry ${index + 1} is not counted. ${refusalInWords(fault)} `,
        button(`Mend entry ${index + 1}`, () => edit(index)),
      ),
  );

/** @param {Outline} outline @param {() => unknown} changeTable @param {(size: number) => unknown} setOwnSize */
export const handWarning = ({ own_hand: own }, changeTable, setOwnSize) =>
  own &&
  own.marked < own.size.most &&
  h(
    "p",
    { class: "warning" },
    `You have marked ${own.marked} of your ${sizeInWords(own.size)} cards. `,
    own.marked >= own.size.fewest && [button("That is my whole hand", () => setOwnSize(own.marked)), " "],
    button("Mark the rest", changeTable),
  );
