// A contradiction: which entries it is between, and the likeliest single mends.

import { h } from "../core/nodes.js";
import { to } from "../core/state.js";
import { details, soft, whenAnswered } from "../ui/controls.js";
import { menuItem } from "../ui/dialogs.js";
import { t } from "../words.js";
import { takeMend } from "./entering.js";
import { reasonList } from "./grid.js";

/** @import { Grounds, Notepad } from "../service.js" */

/** @param {Grounds} clash */
export function clashInWords({ entries }) {
  const numbers = entries.flatMap(({ entry }) => (entry === null ? [] : `${entry}`));
  return numbers.length === 0 ? t("mend.table_clash") : t("mend.clash", { numbers, count: numbers.length });
}

/** They are of the notepad as it is now, whatever another tab has done since this opened. @param {import("./page.js").Noting} state */
export function mends(state) {
  const [{ notepad }, clash] = [state.stored.notepad, state.found?.clash];
  /** @param {Notepad} notepad */
  function offers(notepad) {
    const all = state.answers.need("notepad_mends", notepad);
    return [
      h("p", {}, all.length > 0 ? t("mend.likeliest") : t("mend.none")),
      all.map(({ change, notepad: mended }) =>
        menuItem(t(`change.${change.kind}`, change), to(takeMend, notepad, mended)),
      ),
    ];
  }
  const body = () =>
    notepad &&
    clash && [
      h(
        "div",
        { class: "menu" },
        whenAnswered(() => offers(notepad)),
      ),
      details(state, t("mend.why"), reasonList(clash, notepad)),
      soft(t("mend.meanwhile")),
    ];
  return { title: clash ? clashInWords(clash) : t("entries.mend"), body };
}
