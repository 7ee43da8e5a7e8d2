// A contradiction: which entries it is between, and the likeliest single mends.

import { ask, insist } from "../ask.js";
import { dialog, menuItem } from "../dialogs.js";
import { details, fill, h, soft } from "../dom.js";
import { t } from "../words.js";
import { reasonList } from "./grid.js";
import { asRead } from "./table.js";

/** @import { Mend, Notepad, Reason } from "../service.js" */

/** @param {Reason} clash */
export function clashInWords({ entries }) {
  const numbers = entries.flatMap(({ entry }) => (entry === null ? [] : `${entry}`));
  return numbers.length === 0 ? t("mend.table_clash") : t("mend.clash", { numbers, count: numbers.length });
}

/** Only what the mend changes is taken from it, as the service has the entries as they are read, not as they are stored.
 * @param {Notepad} notepad @param {Mend} mend @returns {Notepad} */
function mended(notepad, { change, notepad: { players, hand, events } }) {
  const index = "entry" in change ? change.entry - 1 : -1;
  return { ...notepad, players, hand, events: notepad.events.map((entry, at) => (at === index ? events[at] : entry)) };
}

/** @param {Notepad} notepad @param {Reason} clash @param {(mended: Notepad) => unknown} take @param {AbortSignal} left */
export function offerMends(notepad, clash, take, left) {
  const offers = h("div", { class: "menu" }, soft(t("solver.thinking")));
  insist(() => ask("notepad_mends", asRead(notepad)), left).then((mends) => {
    const offer = (/** @type {Mend} */ mend) =>
      menuItem(t(`change.${mend.change.kind}`, mend.change), () => take(mended(notepad, mend)));
    fill(offers, h("p", {}, mends.length > 0 ? t("mend.likeliest") : t("mend.none")), mends.map(offer));
  });
  return dialog(clashInWords(clash), () => [
    offers,
    details(t("mend.why"), reasonList(clash, notepad)),
    soft(t("mend.meanwhile")),
  ]);
}
