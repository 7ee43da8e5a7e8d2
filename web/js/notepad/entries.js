// The list of a notepad's entries, and the warnings about them and about the owner's hand.

import { iconButton } from "../art.js";
import { button, h, panel } from "../dom.js";
import { say } from "../phrases.js";
import { sentences, t } from "../words.js";
import { holderName, sizeInWords } from "./grid.js";
import { statementInWords } from "./statements.js";

/** @import { Notepad, Outline } from "../service.js" */

/** Enough to know an entry by, until the service has said what it means. @param {import("../service.js").Entry} entry */
export const inBrief = (entry) =>
  t("entries.brief", {
    name: holderName("by" in entry ? entry.by : entry.player),
    cards: "cards" in entry ? entry.cards : [entry.card],
  });

/** @param {Notepad} notepad @param {Outline | null} outline @param {number} index */
export function entryInWords({ events }, outline, index) {
  const statement = outline?.entries[index]?.statement;
  return t("sheet.numbered", {
    number: index + 1,
    words: statement ? statementInWords(statement) : inBrief(events[index]),
  });
}

/** Why the entry does not count. @param {Outline | null} outline @param {number} index */
function faultOf(outline, index) {
  const fault = outline?.entries[index]?.fault;
  return fault && sentences(t("entries.not_counted"), say(fault));
}

/** @typedef {object} Parts
 * @property {Notepad} notepad
 * @property {Outline | null} outline
 * @property {number[]} doubted entries by their numbers from 1
 * @property {(index: number) => unknown} edit
 * @property {(index: number) => unknown} remove
 */

/** @param {Parts} parts */
export function entriesPanel({ notepad, outline, doubted, edit, remove }) {
  /** @param {unknown} _ @param {number} index */
  function row(_, index) {
    const number = index + 1;
    const fault = faultOf(outline, index) ?? (doubted.includes(number) && t("entries.in_doubt"));
    const remark = fault || (outline?.entries[index]?.tells_only_the_first && t("entries.only_first"));
    return h(
      "li",
      { class: fault ? "bad" : null },
      h("span", {}, entryInWords(notepad, outline, index), remark && h("strong", {}, ` ${remark}`)),
      button(t("lobby.change"), () => edit(index), {
        "aria-label": t("entries.change", { number }),
        "data-key": number,
      }),
      iconButton("close", t("entries.delete", { number }), () => remove(index), { "data-key": null }),
    );
  }
  return (
    notepad.events.length > 0 &&
    panel(t("entries.title"), h("ol", { class: "list" }, notepad.events.map(row).reverse()))
  );
}

/** One line for all of them. @param {Notepad} notepad @param {Outline} outline @param {(index: number) => unknown} edit */
export function faultWarning(notepad, outline, edit) {
  const faulty = notepad.events.flatMap((_, index) => (faultOf(outline, index) ? index : []));
  const [first] = faulty;
  const more = faulty.length > 1 && t("entries.more_faults", { count: faulty.length - 1 });
  const words = () => sentences(t("sheet.numbered", { number: first + 1, words: faultOf(outline, first) }), more);
  return (
    faulty.length > 0 &&
    h(
      "div",
      { class: "alarm bad" },
      h("span", {}, words()),
      button(t("entries.mend"), () => edit(first)),
    )
  );
}

/** @param {Outline} outline @param {() => unknown} changeTable @param {(size: number) => unknown} setOwnSize */
export const handWarning = ({ own_hand: own }, changeTable, setOwnSize) =>
  own &&
  own.marked < own.size.most &&
  h(
    "div",
    { class: "alarm warning" },
    h("span", {}, t("setup.marked", { marked: own.marked, size: sizeInWords(own.size) })),
    own.marked >= own.size.fewest && button(t("entries.whole_hand"), () => setOwnSize(own.marked)),
    button(t("entries.mark_more"), changeTable),
  );
