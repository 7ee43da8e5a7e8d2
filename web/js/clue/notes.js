// A person's notepad in a game of Clue, and the hints that help with it.

import { h, remembered } from "../core/nodes.js";
import { to } from "../core/state.js";
import {
  basisInWords,
  cardName,
  cellReason,
  entriesUsed,
  holderName,
  holdersOf,
  markCell,
  sheet,
} from "../notepad/grid.js";
import { person } from "../notepad/statements.js";
import { say, stepList } from "../phrases.js";
import { art, icon } from "../ui/art.js";
import { button, checkbox, line, PRIMARY, readAs, select, soft } from "../ui/controls.js";
import { closing, editDialog, openDialog, toShow } from "../ui/dialogs.js";
import { t } from "../words.js";
import { caption, namingOf, portrait } from "./cast.js";
import {
  appMarks,
  asHandMarks,
  asPencilMarks,
  cellOf,
  fixedMarks,
  handMarks,
  helpIn,
  MARKS,
  markByHand,
  markFrom,
  notepadOf,
} from "./marks.js";
import { changeSettings, HELPS, settings } from "./settings.js";

/** @import { Notepad, Odds } from "../service.js" */
/** @import { Player } from "./cast.js" */
/** @import { AtTable } from "./following.js" */
/** @import { HandMarks } from "./marks.js" */

/** @param {AtTable} state @param {string} level */
const chooseHelp = (state, level) =>
  changeSettings(state, { help: { ...settings(state).help, [state.table.seat ?? "own"]: level } });

/** @param {AtTable} state @param {string} holder @param {string} card */
function explain(state, holder, card) {
  const notepad = notepadOf(state.table);
  return notepad
    ? openDialog(state, cellReason, { notepad, holder, card, naming: namingOf(notepad, state.table.cast) })
    : state;
}

/** It first says where to look, and explains only when it is asked to. @param {AtTable} state @param {{isExplained?: boolean}} data */
function hint(state, { isExplained = false }) {
  /** @param {Notepad} notepad */
  function body(notepad) {
    const naming = namingOf(notepad, state.table.cast);
    const setting = { holder: (/** @type {string} */ holder) => holderName(holder, naming) };
    const found = state.answers.need("notepad_hint", { notepad, marks: asPencilMarks(notepad, handMarks(state)) });
    if (found.kind === "mistake") {
      const { holder, card } = cellOf(notepad, found.mark);
      const why = button(t("coach.why"), to(explain, holder, card));
      const whose = holder === "envelope" ? holder : person(naming(holder));
      return [h("p", {}, t(`notes.mistake.${whose}`, { card, name: setting.holder(holder) })), line(why)];
    }
    const { steps } = found;
    if (steps.length === 0) return h("p", {}, t("notes.nothing_more"));
    const { entries } = state.answers.need("notepad_outline", notepad);
    const used = entriesUsed(entries, isExplained ? steps : steps.slice(0, 1), naming);
    const marks = asHandMarks(
      notepad,
      steps.flatMap((step) => step.marks),
    );
    return isExplained
      ? [used, stepList(steps, setting), line(button(t("notes.mark_it"), closing(to(markByHand, marks)), PRIMARY))]
      : [
          h("p", {}, say(steps[0].nudge, setting)),
          used,
          line(button(t("notes.explain"), to(editDialog, { isExplained: true }))),
        ];
  }
  const notepad = notepadOf(state.table);
  return { title: t("board.hint"), body: () => notepad && body(notepad) };
}

/** There are no `own` marks on a sheet that fills itself in.
 * @param {Notepad} blank @param {Player[]} cast @param {Odds | null} report @param {HandMarks | null} own
 * @param {HandMarks} fixed @param {boolean} hasPercentages */
function drawSheet(blank, cast, report, own, fixed, hasPercentages) {
  const [holders, naming, marks] = [holdersOf(blank), namingOf(blank, cast), own && { ...own, ...fixed }];
  /** @param {string} holder @param {string} card */
  function cell(holder, card) {
    if (!marks) return markCell(report, holder, card, { hasPercentages, naming, onclick: to(explain, holder, card) });
    const [key, mark] = [`${card}, ${holder}`, marks[`${card}, ${holder}`] ?? 0];
    const { text, kind } = MARKS[mark];
    const label = { "aria-label": t(`sheet.mark_${kind}`, { card, name: holderName(holder, naming) }) };
    return key in fixed
      ? button(text, to(explain, holder, card), { ...label, class: kind })
      : button(text, to(markByHand, { [key]: (mark + 1) % MARKS.length }), {
          ...label,
          class: `${kind} pencil`,
          "data-repeats": true,
        });
  }
  const head = (/** @type {string} */ holder) =>
    h(
      "th",
      { scope: "col" },
      holder === "envelope"
        ? readAs(holderName(holder), art("envelope", "portrait"))
        : [portrait(naming(holder)), caption(naming(holder))],
    );
  const row = (/** @type {string} */ card) =>
    h(
      "tr",
      { class: `card-${markFrom(blank, report, marks, card)}` },
      h("th", { scope: "row" }, h("div", {}, cardName(card))),
      holders.map((holder) => h("td", {}, cell(holder, card))),
    );
  const help = marks && button([icon("hint"), t("board.hint")], toShow(hint), { class: "help" });
  return sheet(blank.categories, holders.map(head), row, !marks, help);
}
const sheetOf = remembered(drawSheet);

/** @param {AtTable} state @param {Notepad} blank */
export function notes(state, blank) {
  const [{ cast, report }, { percentages }, help] = [state.table, settings(state), helpIn(state)];
  const fills = help === "all";
  const levels = HELPS.map((name) => /** @type {[string, string]} */ ([name, t(`notes.help_${name}`)]));
  return h(
    "div",
    { class: appMarks(state) ? "notes" : "notes stale" },
    sheetOf(blank, cast, report, fills ? null : handMarks(state), fixedMarks(state, blank), percentages),
    line(
      select(levels, help, (level) => to(chooseHelp, level), { "aria-label": t("notes.help") }),
      fills && checkbox(t("sheet.percentages"), percentages, (percentages) => to(changeSettings, { percentages })),
    ),
    fills && percentages && report && soft(basisInWords(report)),
  );
}
