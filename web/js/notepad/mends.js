// A contradiction: which entries it is between, and the likeliest single mends.

import { ask, insist } from "../ask.js";
import { dialog, menuItem } from "../dialogs.js";
import { details, fill, h, soft } from "../dom.js";
import { t } from "../words.js";
import { reasonList } from "./grid.js";

/** @import { Mend, Notepad, Grounds } from "../service.js" */

/** @param {Grounds} clash */
export function clashInWords({ entries }) {
  const numbers = entries.flatMap(({ entry }) => (entry === null ? [] : `${entry}`));
  return numbers.length === 0 ? t("mend.table_clash") : t("mend.clash", { numbers, count: numbers.length });
}

/** @param {Notepad} notepad @param {Grounds} clash @param {(mended: Notepad) => unknown} take @param {AbortSignal} left */
export function offerMends(notepad, clash, take, left) {
  const offers = h("div", { class: "menu" }, soft(t("solver.thinking")));
  insist(() => ask("notepad_mends", notepad), left).then((mends) => {
    const offer = (/** @type {Mend} */ mend) =>
      menuItem(t(`change.${mend.change.kind}`, mend.change), () => take(mend.notepad));
    fill(offers, h("p", {}, mends.length > 0 ? t("mend.likeliest") : t("mend.none")), mends.map(offer));
  });
  return dialog(clashInWords(clash), () => [
    offers,
    details(t("mend.why"), reasonList(clash, notepad)),
    soft(t("mend.meanwhile")),
  ]);
}
