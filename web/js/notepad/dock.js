// What stays under the thumb while an entry is made: the entry in words, who showed a card, and Record.

import { iconButton } from "../art.js";
import { dialog, menuItem } from "../dialogs.js";
import { button, chips, h, line, readAs } from "../dom.js";
import { sentences, t } from "../words.js";
import { entryOf, KIND_NAMES, NOBODY, playerAfter } from "./entry.js";
import { holderName } from "./grid.js";

/** @import { Option } from "../dom.js" */
/** @import { Entry, Notepad } from "../service.js" */
/** @import { Draft } from "./book.js" */
/** @import { Chosen } from "./entry.js" */

/** @typedef {object} Entering
 * @property {Notepad} notepad
 * @property {Chosen} chosen
 * @property {number | null} editing the number of the entry that is being changed
 * @property {(name: string) => string} short
 * @property {(changes: Draft) => void} set
 * @property {(draft?: Draft) => void} restart drops the draft, or puts another in its place
 * @property {(entry: Entry) => void} record
 */

const UNSEEN = "";

/** What to do next, while the entry is not whole. @param {Entering} entering */
export function guidance({ notepad, chosen }) {
  const lack = entryOf(notepad, chosen);
  const values = { name: holderName(chosen.by ?? ""), cards: chosen.cards };
  if (lack === "who") return t("dock.tap_a_name");
  if (lack === "shower") return sentences(t("statement.asked.player", values), t("dock.who_showed"));
  return t(`dock.tap_${chosen.kind}`, values);
}

/** The asker is never among those who can have shown a card. @param {Entering} entering */
export function showerChips({ notepad, chosen, short, set }) {
  const named = (/** @type {string} */ name) => /** @type {Option} */ ([name, readAs(name, short(name))]);
  /** "Nobody" and a name put each other out. @param {string[]} names */
  function choose(names) {
    const isNobodyNew = names.includes(NOBODY) && group.dataset.chosen !== NOBODY;
    set({ showed: isNobodyNew ? [NOBODY] : names.filter((name) => name !== NOBODY) });
  }
  const options = [...chosen.mayShow.map(named), /** @type {Option} */ ([NOBODY, t("dock.nobody")])];
  const group = chips(t("dock.who_showed"), notepad.all_show ? "checkbox" : "radio", options, [], choose);
  return chosen.kind === "suggestion" && group;
}

/** Ticks the chips in place, which is quicker than drawing them again. @param {HTMLElement} holder @param {Chosen} chosen */
export function markShowers(holder, { showers, nobodyShowed }) {
  const names = nobodyShowed ? [NOBODY] : showers;
  holder.querySelector("fieldset")?.setAttribute("data-chosen", nobodyShowed ? NOBODY : "");
  for (const input of holder.querySelectorAll("input")) input.checked = names.includes(input.value);
}

/** Only the asker and who showed it see a card. @param {Entering} entering */
export function seenChips({ notepad, chosen, set }) {
  const { kind, by, cards, showers, seen } = chosen;
  const witnessed = showers.filter((name) => by === notepad.me || name === notepad.me || seen(name));
  const whichCard = (/** @type {string} */ name) =>
    chips(
      t("dock.which_card", { name }),
      "radio",
      [...cards, [UNSEEN, t("dock.unseen")]],
      [seen(name) ?? UNSEEN],
      (card) => set({ [`shown ${name}`]: card }),
    );
  return kind === "suggestion" && witnessed.map(whichCard);
}

/** @param {Entering} entering */
function otherKinds({ chosen, set }) {
  const kinds = KIND_NAMES.filter((kind) => kind !== chosen.kind).map((kind) =>
    menuItem(t(`kind.${kind}`), () => set({ kind: [kind], card: [] })),
  );
  const skipping =
    chosen.kind === "suggestion" &&
    chips(t("dock.not_asked"), "checkbox", chosen.others, chosen.skipped, (skipped) => set({ skipped }));
  return dialog(t("dock.other"), () => [h("div", { class: "menu" }, kinds), skipping]);
}

/** @param {Entering} entering @param {HTMLElement} hide */
export function actions(entering, hide) {
  const { notepad, chosen, editing, restart, record } = entering;
  const entry = entryOf(notepad, chosen);
  const name = holderName(chosen.by ?? "");
  const isBlank = chosen.kind === "suggestion" && chosen.cards.length === 0 && editing === null;
  const passTurn = () => restart({ by: [playerAfter(notepad, chosen.by) ?? name] });
  const verb = editing === null ? t(`dock.record_${chosen.kind}`, { name }) : t("dock.save", { number: editing });
  return line(
    hide,
    isBlank ? null : iconButton("close", editing === null ? t("dock.clear") : t("cancel"), () => restart()),
    iconButton("plus", t("dock.other"), () => otherKinds(entering)),
    isBlank
      ? button(t("dock.no_suggestion", { name }), passTurn, { class: "wide", "data-key": "pass" })
      : button(verb, () => typeof entry === "string" || record(entry), {
          class: "primary wide",
          "data-key": "record",
          disabled: typeof entry === "string",
        }),
  );
}
