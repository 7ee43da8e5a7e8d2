// A contradiction: which entries it is between, and the likeliest single fixes.

import { h } from "../core/nodes.js";
import { to } from "../core/state.js";
import { button, details, line, QUIET, soft, whenAnswered } from "../ui/controls.js";
import { editDialog, menuItem } from "../ui/dialogs.js";
import { t } from "../words.js";
import { changeTable, edit, takeFix } from "./entering.js";
import { reasonList } from "./grid.js";

/** @import { Grounds, Notepad } from "../service.js" */

const SHOWN_FIRST = 5;

/** @param {Grounds} clash */
export function clashInWords({ entries }) {
  const numbers = entries.flatMap(({ entry }) => (entry === null ? [] : `${entry}`));
  return numbers.length === 0 ? t("fix.table_clash") : t("fix.clash", { numbers, count: numbers.length });
}

/** They are of the notepad as it is now, whatever another tab has done since this opened.
 * @param {import("./page.js").Noting} state @param {{showsAll?: boolean}} data */
export function fixes(state, { showsAll = false } = {}) {
  const [{ notepad }, clash] = [state.stored.notepad, state.found?.clash];
  /** @param {Notepad} notepad */
  function offers(notepad) {
    const all = state.answers.need("notepad_fixes", notepad);
    return [
      h("p", {}, all.length > 0 ? t("fix.likeliest") : t("fix.none")),
      all
        .slice(0, showsAll ? undefined : SHOWN_FIRST)
        .map(({ change, notepad: fixed }) => menuItem(t(`change.${change.kind}`, change), to(takeFix, notepad, fixed))),
      !showsAll && all.length > SHOWN_FIRST && button(t("fix.more"), to(editDialog, { showsAll: true }), QUIET),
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
      line(
        clash.entries.map(
          ({ entry: number }) =>
            number && menuItem(t("entries.change", { number }), to(edit, state.stored.notepad.ids[number - 1])),
        ),
        menuItem(t("notepad.change_table"), to(changeTable)),
      ),
      details(state, t("fix.why"), reasonList(clash, notepad)),
      soft(t("fix.meanwhile")),
    ];
  return { title: clash ? clashInWords(clash) : t("entries.fix"), body };
}
