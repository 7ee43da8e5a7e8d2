// The notepad for a real table. It lives in the browser; the service only works out what follows.
//
// Every change is stored and drawn first. What the service says is filled in when it comes, around whatever
// the person has begun to enter since.

import { ask, attempt, insist, Refusal } from "../ask.js";
import { button, bytesPicker, card, confirmed, dialog, download, fill, h, heading, line } from "../dom.js";
import { adviceDialog } from "./advice.js";
import { Book, loadDraft, saveDraft } from "./book.js";
import { entriesCard, faultWarnings, handWarning } from "./entries.js";
import { findings, reportOf } from "./findings.js";
import { renameForm, shelf } from "./options.js";
import { draftOf, recorder } from "./recorder.js";
import { deckChoices, isSameDeck, nextGameDraft, tableDraft, tableForm } from "./setup.js";

/** @import { Entry, Notepad, Outline } from "../service.js" */
/** The form that was just sent, whose outcome must come into view. @typedef {"record" | "table" | null} Cause */

/** Hides the page from other players, through a reload too. */
async function cover() {
  saveDraft("cover", {});
  await dialog("Nothing to see here", null, ["Show my notepad"], "cover");
  saveDraft("cover");
}

/** @param {HTMLElement} root @param {string} _ @param {AbortSignal} left */
export async function notepad(root, _, left) {
  const book = new Book();
  const found = findings(left);
  const editions = insist(() => ask("notepad_editions", null), left);
  /** Counts the drawings, so that a late answer for an earlier one is dropped. */
  let drawings = 0;

  /** The decks to choose from, among them the open notepad's. */
  const decks = async () => deckChoices(await editions, await ownDecksWith(book.notepad));

  /** @param {Notepad | null} notepad */
  async function ownDecksWith(notepad) {
    const known = [...Object.values(await editions), ...book.decks];
    const isNew = notepad && !known.some((deck) => isSameDeck(deck, notepad.categories));
    return isNew ? [...book.decks, notepad.categories] : book.decks;
  }

  /** Ends the change of an entry, and brings back the turn that was half entered before it. */
  function stopEditing() {
    saveDraft("entry", loadDraft("set aside"));
    saveDraft("set aside");
  }

  /** For a change after which the entries may have other numbers. @param {() => void} change */
  function apply(change) {
    const before = book.notepad;
    change();
    if (book.notepad !== before && loadDraft("entry")?.editing) stopEditing();
    draw();
  }

  /** For a change to another game, to which nothing that is half typed belongs. @param {() => void} change */
  function switchGame(change) {
    const before = book.notepad;
    change();
    if (book.notepad !== before) for (const form of ["entry", "set aside", "table", "names"]) saveDraft(form);
    draw().then(() => book.notepad !== before && scrollTo(0, 0));
  }

  /** @param {string} what @param {Notepad} notepad */
  const amend = (what, notepad) => apply(() => book.change(what, { notepad }));

  /** @param {Uint8Array} bytes */
  async function importFile(bytes) {
    const opened = await attempt("notepad_import", [...bytes]);
    if (opened instanceof Refusal) throw opened;
    if (book.notepad && !(await confirmed("Replace this notepad?", "It moves to your past games.", "Replace it")))
      return;
    const own = await ownDecksWith(opened);
    switchGame(() => book.replace("the import", opened, { decks: own }));
  }

  /** @param {Notepad} notepad @param {boolean} keepsTheTable */
  async function close(notepad, keepsTheTable) {
    const [own, choices] = [await ownDecksWith(notepad), await decks()];
    // On a failing connection those come late, and the game may have gone on.
    if (book.notepad !== notepad) return;
    saveDraft("new", keepsTheTable ? nextGameDraft(notepad, choices) : undefined);
    switchGame(() => book.replace("closing the game", null, { decks: own }));
  }

  const undoButton = () =>
    book.lastChange && button(`Undo ${book.lastChange}`, () => apply(() => book.undo()), { "data-key": "undo" });
  /** @param {import("../dom.js").Child} controls */
  const title = (controls) => heading("Clue notepad", line(controls));

  /** @param {() => boolean} isCurrent */
  async function drawNewGame(isCurrent) {
    const start = async (/** @type {Notepad} */ table) => {
      const own = await ownDecksWith(table);
      switchGame(() => book.change("starting the game", { notepad: table, decks: own }));
    };
    const options = { key: "new", decks: await decks(), verb: "Start the notepad", done: start, left };
    if (!isCurrent()) return;
    const top = title([undoButton(), bytesPicker("Import…", importFile, 1)]);
    fill(root, h("div", { class: "narrow" }, top, card("A new game", tableForm(options)), shelf(book, switchGame)));
  }

  /** @param {Notepad} notepad @param {() => boolean} isCurrent */
  async function drawTableChange(notepad, isCurrent) {
    const back = () => {
      saveDraft("table");
      draw("table").then(() => scrollTo(0, 0));
    };
    const done = async (/** @type {Notepad} */ table) => {
      book.change("the change of the table", {
        notepad: { ...table, events: notepad.events },
        decks: await ownDecksWith(table),
      });
      back();
    };
    const options = { key: "table", decks: await decks(), verb: "Save the table", done, cancel: back, left };
    if (!isCurrent()) return;
    const note = h(
      "p",
      { class: "soft" },
      "Your entries stay. To change the seats, change the order of the names. A name is mended under “Rename players”.",
    );
    fill(root, h("div", { class: "narrow" }, title(null), card("Change the table", note, tableForm(options))));
  }

  /** @param {Notepad} notepad @param {() => boolean} isCurrent @param {Cause} cause */
  async function drawGame(notepad, isCurrent, cause) {
    const { events } = notepad;
    const changeTable = async () => {
      const choices = await decks();
      if (!isCurrent()) return;
      saveDraft("table", tableDraft(notepad, choices));
      await draw();
      scrollTo(0, 0);
    };
    const edit = (/** @type {number} */ index) => {
      if (!loadDraft("entry")?.editing) saveDraft("set aside", loadDraft("entry"));
      saveDraft("entry", draftOf(notepad, index));
      draw();
      root.querySelector("select")?.focus();
    };
    const remove = (/** @type {number} */ index) =>
      amend(`deleting entry ${index + 1}`, { ...notepad, events: events.toSpliced(index, 1) });
    const setOwnSize = (/** @type {number} */ cards) =>
      amend("your hand’s size", {
        ...notepad,
        players: notepad.players.map((player) => (player.name === notepad.me ? { ...player, cards } : player)),
      });
    /** @param {Entry} entry @param {number | null} editing */
    function record(entry, editing) {
      if (editing === null)
        book.change(`entry ${events.length + 1}`, { notepad: { ...notepad, events: [...events, entry] } });
      else
        book.change(`the change of entry ${editing + 1}`, {
          notepad: { ...notepad, events: events.with(editing, entry) },
        });
      stopEditing();
      draw("record");
    }
    const cancel = () => {
      stopEditing();
      draw();
    };
    const advise = async () => {
      const report = reportOf(await found.analyse(notepad));
      return report ? adviceDialog(report) : dialog("Advice", h("p", {}, "There is none while there are no odds."));
    };

    const handNotice = h("div");
    const faults = h("div", { role: "alert" });
    const list = h("div");
    const feedback = h("div", { class: "feedback" }, faults, found.news, line(undoButton()));
    const entering = recorder({ notepad, feedback, done: record, cancel });
    /** @param {Outline | null} outline @param {(number | null)[]} contradicting */
    const drawList = (outline, contradicting = []) =>
      fill(list, entriesCard({ notepad, outline, contradicting, edit, remove }));
    const thisGame = card(
      "This game",
      line(
        button("Change the table", changeTable),
        button("Next game", () => close(notepad, true), { class: "primary" }),
      ),
      renameForm(notepad, (next) => amend("the new names", next)),
      line(
        button("Export", () => download("notepad.json", notepad)),
        bytesPicker("Import…", importFile, 1),
        button("New notepad", () => close(notepad, false)),
      ),
    );
    drawList(null);
    fill(
      root,
      title([button("Advice", advise), button("Hide", cover)]),
      handNotice,
      h(
        "div",
        { class: "columns" },
        h("div", {}, entering.element),
        h("div", {}, found.card, list, thisGame, shelf(book, switchGame)),
      ),
    );

    // Once the person has begun the next entry, the page must not move under the finger.
    const reveal = () =>
      cause === "record" && isCurrent() && !loadDraft("entry") && feedback.scrollIntoView({ block: "nearest" });
    const shown = found.show(notepad).then(reveal);
    const outline = await insist(() => attempt("notepad_outline", notepad), left);
    if (!isCurrent() || outline instanceof Refusal) return;
    entering.suggestAsker(outline.next_asker);
    fill(handNotice, handWarning(outline, changeTable, setOwnSize));
    fill(faults, faultWarnings(outline, edit));
    drawList(outline);
    reveal();
    if (cause === "table" && faults.hasChildNodes()) faults.scrollIntoView({ block: "center" });
    const analysis = await found.analyse(notepad);
    if (isCurrent() && !(analysis instanceof Refusal) && analysis.findings.kind === "contradiction")
      drawList(
        outline,
        analysis.findings.entries.map(({ entry }) => entry),
      );
    await shown;
  }

  /** Settles once the page can be used, which may be before the service has answered. @param {Cause} cause */
  async function draw(cause = null) {
    const drawing = ++drawings;
    const isCurrent = () => drawing === drawings;
    if (!book.notepad) await drawNewGame(isCurrent);
    else if (loadDraft("table")) await drawTableChange(book.notepad, isCurrent);
    else drawGame(book.notepad, isCurrent, cause);
  }

  if (loadDraft("cover")) cover();
  await draw();
}
