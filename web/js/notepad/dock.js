// What stays under the thumb while an entry is made: the entry in words, who showed a card, and Record.

import { h } from "../core/nodes.js";
import { to } from "../core/state.js";
import { iconButton } from "../ui/art.js";
import { button, chips, line, readAs } from "../ui/controls.js";
import { menuItem, question, toShow } from "../ui/dialogs.js";
import { sentences, t } from "../words.js";
import { withDraft } from "./book.js";
import { choose, entering, record, restart } from "./entering.js";
import { KINDS, NOBODY, playerAfter } from "./entry.js";
import { holderName } from "./grid.js";

/** @import { Option } from "../ui/controls.js" */
/** @import { Entering } from "./entering.js" */

const UNSEEN = "";

export const hideButton = () => iconButton("hide", t("notepad.hide"), to(withDraft, "cover", {}));

/** What to do next, while the entry is not whole. @param {Entering} entering */
export function guidance({ chosen, entry }) {
  const values = { name: holderName(chosen.by ?? ""), cards: chosen.cards };
  if (entry === "who") return t("dock.tap_a_name");
  if (entry === "shower") return sentences(t("statement.suggested.player", values), t("dock.who_showed"));
  return t(`dock.tap_${chosen.kind}`, values);
}

/** The asker is never among those who can have shown a card. @param {Entering} entering @param {(name: string) => string} short */
export function showerChips({ notepad, chosen: { kind, by, mayShow, showers, nobodyShowed } }, short) {
  const named = (/** @type {string} */ name) => /** @type {Option} */ ([name, readAs(name, short(name))]);
  /** "Nobody" and a name put each other out. @param {string[]} names */
  const changed = (names) =>
    to(choose, by, {
      showed: names.includes(NOBODY) && !nobodyShowed ? [NOBODY] : names.filter((name) => name !== NOBODY),
    });
  const options = [...mayShow.map(named), /** @type {Option} */ ([NOBODY, t("dock.nobody")])];
  const type = notepad.all_show ? "checkbox" : "radio";
  return (
    kind === "suggestion" && chips(t("dock.who_showed"), type, options, nobodyShowed ? [NOBODY] : showers, changed)
  );
}

/** Whether a suggestion of so many cards is usual at this table. @param {Entering["notepad"]} notepad @param {number} count */
const isUsualCount = ({ categories, events }, count) =>
  count === Object.keys(categories).length ||
  events.some((other) => other.type === "suggestion" && other.cards.length === count);

/** Only the asker and who showed it see a card. These cover the sheet's last rows, so they wait until the cards are chosen.
 * @param {Entering} entering */
export function seenChips({ notepad, chosen: { kind, by, cards, showers, seen } }) {
  const witnessed = showers.filter((name) => by === notepad.me || name === notepad.me || seen(name));
  const whichCard = (/** @type {string} */ name) =>
    chips(
      t("dock.which_card", { name }),
      "radio",
      [...cards, [UNSEEN, t("dock.unseen")]],
      [seen(name) ?? UNSEEN],
      (card) => to(choose, by, { [`shown ${name}`]: card }),
    );
  return kind === "suggestion" && isUsualCount(notepad, cards.length) && witnessed.map(whichCard);
}

/** @param {import("./page.js").Noting} state */
function otherKinds(state) {
  /** @param {Entering} entering */
  function body({ chosen: { kind: now, by, others, skipped } }) {
    const kinds = KINDS.filter((kind) => kind !== now).map((kind) =>
      menuItem(t(`kind.${kind}`), to(choose, by, { kind: [kind], card: [] })),
    );
    const skipping = chips(t("dock.not_asked"), "checkbox", others, skipped, (skipped) => to(choose, by, { skipped }));
    return [h("div", { class: "menu" }, kinds), now === "suggestion" && skipping];
  }
  const { notepad } = state.stored.notepad;
  return { title: t("dock.other"), body: () => notepad && body(entering(state, notepad)) };
}

/** A suggestion with a card too few is more often a slip than a rule of the game, unless an earlier one had as few.
 * @param {Entering["notepad"]} notepad @param {import("../service.js").Entry} entry */
function recording(notepad, entry) {
  const [all, message] = [Object.keys(notepad.categories).length, to(record, entry)];
  const count = entry.type === "suggestion" ? entry.cards.length : all;
  if (isUsualCount(notepad, count)) return message;
  return toShow(question, {
    title: t("dock.too_few_title"),
    text: t("dock.too_few", { tapped: count, all }),
    yes: t("dock.record_has"),
    message,
  });
}

/** @param {Entering} entering */
export function actions({ notepad, chosen, editing, entry }) {
  const name = holderName(chosen.by ?? "");
  const isBlank = chosen.kind === "suggestion" && chosen.cards.length === 0 && editing === null;
  const verb = editing === null ? t(`dock.record_${chosen.kind}`, { name }) : t("dock.save", { number: editing });
  return line(
    hideButton(),
    !isBlank && iconButton("close", editing === null ? t("dock.clear") : t("cancel"), to(restart)),
    iconButton("plus", t("dock.other"), toShow(otherKinds)),
    isBlank
      ? button(t("dock.no_suggestion", { name }), to(restart, { by: [playerAfter(notepad, chosen.by) ?? name] }), {
          class: "wide",
        })
      : h(
          "button",
          {
            type: "button",
            class: "primary wide",
            disabled: typeof entry === "string",
            onclick: typeof entry === "string" ? null : recording(notepad, entry),
          },
          verb,
        ),
  );
}
