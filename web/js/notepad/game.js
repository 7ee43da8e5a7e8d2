// The screen of a game under way. Every change is stored and drawn at once, and what the service says is filled in when
// it comes. Until then the old marks stay, and are shown to be old.

import { h } from "../core/nodes.js";
import { keep, set, to } from "../core/state.js";
import { iconButton } from "../ui/art.js";
import { button, line, PRIMARY, panel, QUIET, soft } from "../ui/controls.js";
import { toShow } from "../ui/dialogs.js";
import { bar } from "../ui/stage.js";
import { sentences, t } from "../words.js";
import { likeliestInWords, whatToShow } from "./advice.js";
import { draftIn, isSame } from "./book.js";
import { actions, guidance, hideButton, seenChips, showerChips } from "./dock.js";
import { entering, travel, withoutEntries } from "./entering.js";
import { entriesPanel, entryInWords, faultWarning, handWarning, inBrief } from "./entries.js";
import { newlyProved, provenSolution, upTo } from "./findings.js";
import { clashInWords, fixes } from "./fixes.js";
import { basisInWords, holdersOf } from "./grid.js";
import { gameSheet } from "./sheet.js";
import { shelf } from "./shelf.js";
import { statementInWords } from "./statements.js";
import { shortNames } from "./table.js";

/** @import { Child } from "../core/nodes.js" */
/** @import { Notepad } from "../service.js" */
/** @import { Noting } from "./page.js" */

/** About how many letters of names fit across a phone. */
const LETTERS_ACROSS = 30;

/** What the service has said so far of the notepad as it is, or as it was at the moment that is looked back at.
 * `before` is of the notepad without its last entry. @param {Noting} state @param {Notepad} notepad */
export function knownOf({ answers, moment }, notepad) {
  const entries = Math.min(moment ?? Infinity, notepad.events.length);
  const [found, outline] = [
    answers.peek("notepad_analyse", upTo(notepad, entries)),
    answers.peek("notepad_outline", notepad),
  ];
  const before =
    found && !found.clash && entries > 0 ? answers.peek("notepad_analyse", upTo(notepad, entries - 1))?.report : null;
  const solution = found?.report && !found.clash && provenSolution(found.report);
  return {
    notepad,
    entries,
    found,
    outline,
    before,
    solution,
    proved: before && found?.report && newlyProved(before, found.report),
  };
}
/** @typedef {ReturnType<typeof knownOf>} Known */

/** The entry is read back before it is recorded, and after.
 * @param {Noting} state @param {Known} known @param {import("./entering.js").Entering} now */
function words(state, { notepad, found, outline }, now) {
  const [{ entry }, report] = [now, found?.report];
  if (state.showsAdvice && report) {
    const showing = button(t("advice.what_to_show"), toShow(whatToShow, report.advice), QUIET);
    return [
      likeliestInWords(report),
      " ",
      t("advice.numbers"),
      " ",
      Object.keys(report.advice.show).length > 0 && showing,
    ];
  }
  if (isSame(state.afterDeletion, notepad))
    return [t("shelf.deleted"), " ", button(t("undo"), to(travel, "changes", notepad), QUIET)];
  if (state.isJustRecorded && !draftIn(state, "entry") && notepad.events.length > 0)
    return entryInWords(notepad, outline, notepad.events.length - 1);
  if (typeof entry === "string") return guidance(now);
  const statement = state.answers.peek("notepad_outline", { ...withoutEntries(notepad), events: [entry] })?.entries[0]
    .statement;
  return statement ? statementInWords(statement) : inBrief(entry);
}

/** @param {Known} known @returns {[Child, Child]} the words and the controls */
function lookingBack({ notepad, entries, outline, proved }) {
  const step = (/** @type {"back" | "forward"} */ way, /** @type {number} */ moment) =>
    iconButton(way, t(`news.${way}`), to(set, { moment }), {
      "data-repeats": true,
      disabled: moment < 0 || moment > notepad.events.length,
    });
  const news = proved && (sentences(...proved) || t("news.nothing"));
  const backToNow = button(t("news.back_to_now"), to(set, { moment: null }), { class: "primary wide" });
  return [
    entries > 0 ? [h("b", {}, entryInWords(notepad, outline, entries - 1)), " ", news] : t("news.before_all"),
    line(hideButton(), step("back", entries - 1), step("forward", entries + 1), backToNow),
  ];
}

/** @param {Noting} state @param {Known} known */
function alarms({ answers, stored }, { notepad, found, outline, solution }) {
  const table = answers.peek("notepad_outline", withoutEntries(notepad));
  const fix = button(t("entries.fix"), toShow(fixes), PRIMARY);
  return [
    table && handWarning(table),
    outline && faultWarning(notepad, stored.notepad.ids, outline),
    found?.clash && h("div", { class: "alarm bad" }, h("span", {}, clashInWords(found.clash)), fix),
    found && !found.report && !found.clash && h("div", { class: "alarm warning" }, t("refusal.too_hard")),
    solution && h("div", { class: "alarm solved" }, t("news.time_to_accuse", { cards: solution })),
  ];
}

/** @param {Noting} state @param {Known} known */
function news({ answers, stored, moment }, { notepad, found, solution, proved }) {
  const number = found && solution ? answers.peek("notepad_first_certain", found.counted) : undefined;
  const facts = proved?.length
    ? h(
        "ul",
        {},
        proved.map((fact) => h("li", {}, fact)),
      )
    : h("p", {}, t("news.nothing"));
  return [
    found?.report && soft(sentences(stored.percentages && basisInWords(found.report), t("sheet.tap_for_why"))),
    number !== undefined && h("p", {}, number ? t("news.first_certain", { number }) : t("news.always_certain")),
    proved && moment === null && panel(t("news.proved", { number: notepad.events.length }), facts),
  ];
}

/** @param {Noting} state @param {Notepad} notepad */
function tools({ showsAdvice, stored: { percentages, notepad: book } }, notepad) {
  const travelling = (/** @type {"undo" | "redo"} */ name, /** @type {"changes" | "undone"} */ from) =>
    iconButton(name, t(name), to(travel, from, notepad), { disabled: book[from].length === 0, "data-repeats": true });
  return [
    Boolean(notepad.me) &&
      iconButton("hint", t("advice.title"), to(set, { showsAdvice: !showsAdvice }), {
        "aria-pressed": `${showsAdvice}`,
      }),
    iconButton("percent", t("sheet.percentages"), to(keep, { percentages: !percentages }), {
      "aria-pressed": `${percentages}`,
    }),
    travelling("undo", "changes"),
    travelling("redo", "undone"),
  ];
}

/** @param {Noting} state @param {Notepad} notepad @param {(state: Noting) => Child} menu */
export function gameView(state, notepad, menu) {
  const [known, now, isLive] = [knownOf(state, notepad), entering(state, notepad), state.moment === null];
  const names = notepad.players.map(({ name }) => name);
  const labels = shortNames(names, Math.max(3, Math.floor(LETTERS_ACROSS / holdersOf(notepad).length)));
  const short = (/** @type {string} */ name) => labels[names.indexOf(name)];
  const [said, controls] = isLive ? [words(state, known, now), actions(now)] : lookingBack(known);
  const entries = entriesPanel(notepad, state.stored.notepad.ids, known.outline, known.found?.doubted);
  const isBusy = now.chosen.cards.length > 0 || state.showsAdvice || isSame(state.afterDeletion, notepad);
  const whenDrawn = { key: now.draft.editing?.[0], run: () => scrollTo(0, 0) };
  return h(
    "div",
    { key: "game", class: "sheet-page", whenDrawn },
    bar(t("page.notepad"), tools(state, notepad), menu),
    h("div", { class: `paper ${known.found ? "" : "stale"}` }, gameSheet(state, notepad, now.chosen, short)),
    h("div", { class: "details" }, news(state, known), entries, shelf(state)),
    h(
      "div",
      { class: `dock ${isBusy ? "busy" : ""}` },
      h("div", { role: "alert" }, isLive && alarms(state, known)),
      h("p", { class: "words", role: "status" }, said),
      h("div", { class: "showers" }, isLive && showerChips(now, short)),
      h("div", { class: "seen" }, isLive && seenChips(now)),
      controls,
    ),
  );
}
