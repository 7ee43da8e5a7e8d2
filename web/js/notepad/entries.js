// The list of a notepad's entries, and the warnings about them and about the owner's hand.

import { h, remembered } from "../core/nodes.js";
import { to } from "../core/state.js";
import { say } from "../phrases.js";
import { iconButton } from "../ui/art.js";
import { button, list, panel } from "../ui/controls.js";
import { sentences, t } from "../words.js";
import { changeTable, countHand, deleteEntry, edit } from "./entering.js";
import { holderName, sizeInWords } from "./grid.js";
import { statementInWords } from "./statements.js";

/** @import { Notepad, Outline } from "../service.js" */

/** Enough to know an entry by, until the service has said what it means. @param {import("../service.js").Entry} entry */
export const inBrief = (entry) =>
  t("entries.brief", {
    name: holderName("by" in entry ? entry.by : entry.player),
    cards: "cards" in entry ? entry.cards : [entry.card],
  });

/** @param {Notepad} notepad @param {Outline | undefined} outline @param {number} index */
export function entryInWords({ events }, outline, index) {
  const statement = outline?.entries[index]?.statement;
  return t("sheet.numbered", {
    number: index + 1,
    words: statement ? statementInWords(statement) : inBrief(events[index]),
  });
}

/** Why the entry does not count. @param {Outline | undefined} outline @param {number} index */
function faultOf(outline, index) {
  const fault = outline?.entries[index]?.fault;
  return fault && sentences(t("entries.not_counted"), say(fault));
}

/** `doubted` are entries by their numbers from 1.
 * @param {Notepad} notepad @param {string[]} ids @param {Outline | undefined} outline @param {number[] | undefined} doubted */
function entryList(notepad, ids, outline, doubted) {
  /** @param {unknown} _ @param {number} index */
  function row(_, index) {
    const number = index + 1;
    const fault = faultOf(outline, index) ?? (doubted?.includes(number) && t("entries.in_doubt"));
    const remark = fault || (outline?.entries[index]?.tells_only_the_first && t("entries.only_first"));
    return h(
      "li",
      { key: ids[index], class: fault ? "bad" : null },
      h("span", {}, entryInWords(notepad, outline, index), remark && h("strong", {}, ` ${remark}`)),
      button(t("lobby.change"), to(edit, ids[index]), { "aria-label": t("entries.change", { number }) }),
      iconButton("close", t("entries.delete", { number }), to(deleteEntry, ids[index])),
    );
  }
  return notepad.events.length > 0 && panel(t("entries.title"), list(notepad.events.map(row).reverse(), "ol"));
}
export const entriesPanel = remembered(entryList);

/** One line for all of them. @param {Notepad} notepad @param {string[]} ids @param {Outline} outline */
export function faultWarning(notepad, ids, outline) {
  const faulty = notepad.events.flatMap((_, index) => (faultOf(outline, index) ? index : []));
  const [first] = faulty;
  const more = faulty.length > 1 && t("entries.more_faults", { count: faulty.length - 1 });
  const words = () => sentences(t("sheet.numbered", { number: first + 1, words: faultOf(outline, first) }), more);
  return (
    faulty.length > 0 &&
    h("div", { class: "alarm bad" }, h("span", {}, words()), button(t("entries.fix"), to(edit, ids[first])))
  );
}

/** @param {Outline} outline */
export const handWarning = ({ own_hand: own }) =>
  own &&
  own.marked < own.size.most &&
  h(
    "div",
    { class: "alarm warning" },
    h("span", {}, t("setup.marked", { marked: own.marked, size: sizeInWords(own.size) })),
    own.marked >= own.size.fewest && button(t("entries.whole_hand"), to(countHand, own.marked)),
    button(t("entries.mark_more"), to(changeTable)),
  );
