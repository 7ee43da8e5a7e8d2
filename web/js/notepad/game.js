// The sheet of a game under way, on which entries are made too.
//
// Every change is stored and drawn first. What the service says is filled in when it comes, around whatever
// the person has begun to enter since.

import { art, iconButton } from "../art.js";
import { ask, insist } from "../ask.js";
import { menuItem } from "../dialogs.js";
import { afterPaint, button, fill, h, line, PRIMARY, panel, QUIET, readAs, soft, whenChanged } from "../dom.js";
import { bar } from "../stage.js";
import { load, save } from "../storage/items.js";
import { sentences, t } from "../words.js";
import { adviceFor, likeliestInWords, showingDialog } from "./advice.js";
import { book, change, loadDraft, mayRedo, mayUndo, putEntry, redo, saveDraft, undo } from "./book.js";
import { actions, guidance, markShowers, seenChips, showerChips } from "./dock.js";
import { entriesPanel, entryInWords, faultWarning, handWarning, inBrief } from "./entries.js";
import { chosenIn, draftOf, entryOf, nextAsker, withCard } from "./entry.js";
import { newlyProved, provenSolution, upTo } from "./findings.js";
import { basisInWords, cardName, explain, holderName, holdersOf, markCell, sheet, sizeInWords } from "./grid.js";
import { clashInWords, offerMends } from "./mends.js";
import { showReview } from "./review.js";
import { statementInWords } from "./statements.js";
import { shortNames } from "./table.js";

/** @import { Child } from "../dom.js" */
/** @import { Entry, Findings, Notepad, Outline, Odds } from "../service.js" */
/** @import { Draft } from "./book.js" */
/** @import { Chosen } from "./entry.js" */
/** @import { Entering } from "./dock.js" */
/** @import { Analyst } from "./findings.js" */

/** @typedef {object} Surroundings
 * @property {Analyst} analyst
 * @property {() => void} redraw the whole page, after a change that may have closed this game
 * @property {() => unknown} changeTable
 * @property {() => void} hide
 * @property {() => Child} menu
 * @property {Child} below
 * @property {AbortSignal} left
 */

/** About how many letters of names fit across a phone. */
const LETTERS_ACROSS = 30;

/** @param {Surroundings} surroundings */
export function gameSheet({ analyst, redraw, changeTable, hide, menu, below, left }) {
  const [top, grid, dock, news, list] = [
    h("div"),
    h("div", { class: "paper" }),
    h("div", { class: "dock" }),
    h("div"),
    h("div"),
  ];
  const [alarms, words] = [h("div", { role: "alert" }), h("p", { class: "words", role: "status" })];
  const [showers, seen, controls] = [h("div", { class: "showers" }), h("div", { class: "seen" }), h("div")];
  dock.append(alarms, words, showers, seen, controls);
  const [onAlarms, onBar, onSheet, onShowers, onActions] = Array.from({ length: 5 }, whenChanged);
  /** @type {Notepad} */
  let notepad;
  /** What the service has said of it so far. @type {{outline?: Outline, found?: Findings, before?: Odds | null}} */
  let known = {};
  /** How many entries count, while looking back. @type {number | null} */
  let moment = null;
  let showsAdvice = false;
  let hasPercentages = load("percentages", true);
  let isJustRecorded = false;
  let refreshes = 0;
  let answers = 0;

  const draft = () => loadDraft("entry") ?? {};

  /** Ends a draft, and brings back the turn that was half entered before it. @param {Draft} [next] */
  function restart(next) {
    saveDraft("entry", next ?? loadDraft("set aside"));
    if (!next) saveDraft("set aside");
    isJustRecorded = false;
    draw();
  }

  /** @param {Draft} changes */
  function set(changes) {
    // From now on the asker is the one on show, whatever another tab records.
    const { by } = entering().chosen;
    restart({ ...(by && { by: [by] }), ...draft(), ...changes });
  }

  /** @param {Entry} entry */
  function record(entry, id = draft().editing?.[0]) {
    putEntry(id, entry);
    saveDraft("entry", loadDraft("set aside"));
    saveDraft("set aside");
    isJustRecorded = id === undefined;
    refresh(true);
  }

  /** @param {number} index */
  function edit(index) {
    if (!draft().editing) saveDraft("set aside", loadDraft("entry"));
    moment = null;
    saveDraft("entry", { ...draftOf(notepad, notepad.events[index]), editing: [book().ids[index]] });
    refresh();
    scrollTo(0, 0);
  }

  /** @param {Notepad} next */
  function amend(next) {
    change({ notepad: next });
    refresh(true);
  }

  /** An entry that Undo takes back returns to the form, and leaves it again with Redo. @param {() => void} step */
  function travel(step) {
    const before = book();
    step();
    const after = book();
    const [lost, won] = [
      before.ids.filter((id) => !after.ids.includes(id)),
      after.ids.filter((id) => !before.ids.includes(id)),
    ];
    if (after.game !== before.game || !after.notepad) return redraw();
    if (step === undo && lost.length === 1) {
      if (loadDraft("entry") && !draft().returned) saveDraft("set aside", draft());
      saveDraft("entry", { ...draftOf(notepad, notepad.events[before.ids.indexOf(lost[0])]), returned: lost });
    } else if (won.includes(draft().returned?.[0])) restart();
    isJustRecorded = false;
    refresh();
  }

  /** @returns {Entering} */
  function entering() {
    const names = notepad.players.map(({ name }) => name);
    const labels = shortNames(names, Math.max(3, Math.floor(LETTERS_ACROSS / holdersOf(notepad).length)));
    const editing = book().ids.indexOf(draft().editing?.[0]) + 1 || null;
    const rule = { ...notepad, all_show: notepad.all_show ?? known.outline?.all_show };
    return {
      notepad: rule,
      chosen: chosenIn(rule, draft(), nextAsker(notepad)),
      editing,
      short: (name) => labels[names.indexOf(name)],
      set,
      restart,
      record,
    };
  }

  /** @param {Chosen} chosen */
  function markChosen({ by, cards }) {
    for (const control of grid.querySelectorAll("th button")) {
      const name = control.getAttribute("data-key") ?? "";
      const isPressed = `${moment === null && (control.closest("thead") ? name === by : cards.includes(name))}`;
      if (control.ariaPressed !== isPressed) control.setAttribute("aria-pressed", isPressed);
    }
  }

  /** @param {Entering} entering */
  function drawSheet({ chosen, short }) {
    const { outline, found, before } = known;
    const report = found?.report ?? null;
    const holders = holdersOf(notepad);
    const isLive = moment === null;
    /** @param {string} holder @param {number} column */
    function head(holder, column) {
      const size = outline?.sizes[column];
      const label = size
        ? t("sheet.column", { name: holderName(holder), size: sizeInWords(size) })
        : holderName(holder);
      const name = holder === "envelope" ? art("envelope") : holder === "leftovers" ? art("magnifier") : short(holder);
      const attributes = {
        title: label,
        "data-key": holder,
        disabled: !isLive || !chosen.holders.includes(holder),
      };
      const count = size && (size.fewest === size.most ? size.most : `${size.fewest}–${size.most}`);
      return h(
        "th",
        { scope: "col", class: holder === notepad.me && "own" },
        button(readAs(label, h("span", {}, h("b", {}, name), count)), () => set({ by: [holder] }), attributes),
      );
    }
    /** @param {string} holder @param {string} card */
    function cell(holder, card) {
      const facts = (/** @type {() => void} */ close) => {
        const note = (/** @type {"has" | "lacks"} */ type) => () => {
          close();
          putEntry(undefined, { type, player: holder, card });
          refresh(true);
        };
        return isLive && line(button(t("sheet.it_is_so"), note("has")), button(t("sheet.it_is_not"), note("lacks")));
      };
      const isFresh = before && report && before.holds[holder]?.[card] !== report.holds[holder]?.[card];
      const mark = markCell(report, holder, card, {
        hasPercentages,
        onclick: () => found && explain(found.counted, holder, card, undefined, facts),
      });
      return h("td", { class: isFresh ? "fresh" : null }, mark);
    }
    /** @param {string[]} cards */
    function useAdvice(cards) {
      showsAdvice = false;
      /** @type {Draft} */
      const mine = { by: [notepad.me ?? ""] };
      restart(cards.reduce((draft, card) => withCard(notepad, draft, card), mine));
    }
    /** @param {string} card */
    function row(card) {
      const name = button(cardName(card), () => set(withCard(notepad, draft(), card)), {
        "data-key": card,
        title: card,
        disabled: !isLive,
      });
      const advice = showsAdvice && report && adviceFor(report, card, useAdvice);
      const holds = report?.holds.envelope[card];
      const cells = advice ? h("td", { colspan: holders.length }, advice) : holders.map((holder) => cell(holder, card));
      return h(
        "tr",
        { class: holds === undefined ? null : holds ? "card-in" : "card-out" },
        h("th", { scope: "row" }, name),
        cells,
      );
    }
    fill(grid, sheet(notepad.categories, holders.map(head), row));
  }

  /** The entry is read back before it is recorded, and after. @param {Entering} now */
  async function drawWords(now) {
    const entry = entryOf(now.notepad, now.chosen);
    const isBlank = loadDraft("entry") === undefined;
    const report = known.found?.report;
    if (showsAdvice && report)
      return fill(
        words,
        likeliestInWords(report),
        " ",
        Object.keys(report.advice.show).length > 0 &&
          button(t("advice.what_to_show"), () => showingDialog(report), QUIET),
      );
    fill(
      words,
      isBlank && isJustRecorded
        ? entryInWords(notepad, known.outline ?? null, notepad.events.length - 1)
        : typeof entry === "string"
          ? guidance(now)
          : inBrief(entry),
    );
    if (typeof entry === "string") return;
    const said = words.firstChild;
    const [{ statement }] = (await analyst.outline({ ...notepad, events: [entry], uncounted: undefined })).entries;
    if (statement && words.firstChild === said) fill(words, statementInWords(statement));
  }

  /** @param {number | null} entries */
  function lookBack(entries) {
    moment = entries;
    refresh();
  }

  /** @param {number} entries */
  function drawMoment(entries) {
    const { outline, found, before } = known;
    const proved = before && found?.report && newlyProved(before, found.report);
    fill(
      words,
      entries > 0
        ? [
            h("b", {}, entryInWords(notepad, outline ?? null, entries - 1)),
            " ",
            proved && (sentences(...proved) || t("news.nothing")),
          ]
        : t("news.before_all"),
    );
    const step = (/** @type {"back" | "forward"} */ way, /** @type {number} */ to) =>
      iconButton(way, t(`news.${way}`), () => lookBack(to), {
        "data-repeats": true,
        disabled: to < 0 || to > notepad.events.length,
      });
    fill(
      controls,
      line(
        iconButton("hide", t("notepad.hide"), hide),
        step("back", entries - 1),
        step("forward", entries + 1),
        button(t("news.back_to_now"), () => lookBack(null), { class: "primary wide" }),
      ),
    );
  }

  function drawAlarms() {
    const { outline, found } = known;
    const [clash, solution] = [found?.clash, found?.report && !found.clash && provenSolution(found.report)];
    const setOwnSize = (/** @type {number} */ cards) =>
      amend({
        ...notepad,
        players: notepad.players.map((player) => (player.name === notepad.me ? { ...player, cards } : player)),
      });
    onAlarms([notepad, outline, found?.clash, solution, moment], () =>
      fill(
        alarms,
        moment === null && [
          outline && [handWarning(outline, changeTable, setOwnSize), faultWarning(notepad, outline, edit)],
          clash &&
            h(
              "div",
              { class: "alarm bad" },
              h("span", {}, clashInWords(clash)),
              button(t("entries.mend"), () => offerMends(notepad, clash, amend, left), PRIMARY),
            ),
          found && !found.report && !clash && h("div", { class: "alarm warning" }, t("refusal.too_hard")),
          solution && h("div", { class: "alarm solved" }, t("news.time_to_accuse", { cards: solution })),
        ],
      ),
    );
  }

  async function review() {
    const { counted } = await analyst.findings(notepad);
    showReview({ notepad: counted, has_no_board: false, won_with: null }, left);
  }

  function drawBar() {
    const toggle = (
      /** @type {string} */ name,
      /** @type {string} */ label,
      /** @type {boolean} */ isOn,
      /** @type {() => void} */ flip,
    ) => iconButton(name, label, () => [flip(), draw()], { "aria-pressed": `${isOn}` });
    const tools = [
      notepad.me &&
        toggle("hint", t("advice.title"), showsAdvice, () => {
          showsAdvice = !showsAdvice;
        }),
      toggle("percent", t("sheet.percentages"), hasPercentages, () => {
        hasPercentages = !hasPercentages;
        save("percentages", hasPercentages);
      }),
      iconButton("undo", t("undo"), () => travel(undo), { disabled: !mayUndo() }),
      iconButton("redo", t("redo"), () => travel(redo), { disabled: !mayRedo() }),
    ];
    fill(
      top,
      bar(t("page.notepad"), tools, () => [
        notepad.events.length > 0 && menuItem(t("news.look_back"), () => lookBack(notepad.events.length)),
        notepad.me && notepad.events.length > 0 && menuItem(t("review.title"), review),
        menu(),
      ]),
    );
  }

  function draw() {
    const now = entering();
    // The sheet is by far the dearest part, and a tap seldom changes more of it than what is chosen.
    const table = { ...notepad, events: null, uncounted: null };
    onBar([showsAdvice, hasPercentages, mayUndo(), mayRedo(), notepad.me], drawBar);
    onSheet([table, answers, moment, showsAdvice, hasPercentages, now.chosen.holders], () => drawSheet(now));
    markChosen(now.chosen);
    drawAlarms();
    const isLive = moment === null;
    const { kind, by, cards, mayShow } = now.chosen;
    onShowers([table, now.notepad.all_show, isLive, kind, mayShow], () => fill(showers, isLive && showerChips(now)));
    markShowers(showers, now.chosen);
    fill(seen, isLive && seenChips(now));
    const entry = entryOf(now.notepad, now.chosen);
    // The buttons offer the whole entry, once there is one.
    const offered = typeof entry === "string" ? cards.length > 0 : entry;
    onActions([notepad, moment, kind, by, now.chosen.skipped, now.editing, offered], () =>
      fill(controls, isLive && actions(now, iconButton("hide", t("notepad.hide"), hide))),
    );
    if (moment !== null) return drawMoment(moment);
    drawWords(now);
  }

  function drawDetails() {
    const { outline = null, found, before } = known;
    const { ids } = book();
    const remove = (/** @type {number} */ index) => {
      putEntry(ids[index]);
      refresh();
    };
    fill(list, entriesPanel({ notepad, outline, doubted: found?.doubted ?? [], edit, remove }));
    const report = found?.report;
    const proved = before && report && moment === null && newlyProved(before, report);
    const since = h("p");
    if (found && report && provenSolution(report) && !found.clash)
      insist(() => ask("notepad_first_certain", found.counted), left).then((number) =>
        fill(since, number ? t("news.first_certain", { number }) : t("news.always_certain")),
      );
    const items =
      proved &&
      (proved.length > 0
        ? h(
            "ul",
            {},
            proved.map((fact) => h("li", {}, fact)),
          )
        : h("p", {}, t("news.nothing")));
    fill(
      news,
      report && soft(sentences(hasPercentages && basisInWords(report), t("sheet.tap_for_why"))),
      since,
      items && panel(t("news.proved", { number: notepad.events.length }), items),
    );
  }

  /** Reads the notepad anew, and asks about it. @param {boolean} isOwnChange after which a contradiction is raised at once */
  async function refresh(isOwnChange = false) {
    const stored = book().notepad;
    if (!stored) return redraw();
    const turn = ++refreshes;
    const hadClash = Boolean(known.found?.clash);
    notepad = stored;
    if (moment !== null) moment = Math.min(moment, notepad.events.length);
    // Until the service answers, the old marks stay, and are shown to be old.
    known = { found: known.found, outline: known.outline && { ...known.outline, entries: [] } };
    grid.classList.add("stale");
    draw();
    await afterPaint();
    if (turn !== refreshes) return;
    drawDetails();
    const entries = moment ?? notepad.events.length;
    const [outline, found] = await Promise.all([analyst.outline(notepad), analyst.findings(upTo(notepad, entries))]);
    const before = entries > 0 && !found.clash ? (await analyst.findings(upTo(notepad, entries - 1))).report : null;
    if (turn !== refreshes) return;
    known = { outline, found, before };
    answers++;
    grid.classList.remove("stale");
    draw();
    drawDetails();
    if (isOwnChange && found.clash && !hadClash) offerMends(notepad, found.clash, amend, left);
  }

  refresh();
  return {
    element: h("div", { class: "sheet-page" }, top, grid, h("div", { class: "details" }, news, list, below), dock),
    refresh,
  };
}
