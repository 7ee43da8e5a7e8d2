// The notepad for a real table. It lives in the browser; the service only works out what follows.

import { art } from "../art.js";
import { ask, insist } from "../ask.js";
import { closeDialogs, confirmed, menuItem } from "../dialogs.js";
import { button, fill, h, line, PRIMARY, panel, soft } from "../dom.js";
import { bytesPicker, downloadText } from "../files.js";
import { stage } from "../stage.js";
import { whenSavedElsewhere } from "../storage/items.js";
import { t } from "../words.js";
import { book, change, loadDraft, mayUndo, open, saveDraft, undo } from "./book.js";
import { analyst } from "./findings.js";
import { gameSheet } from "./game.js";
import { deckChoices, tableForm } from "./setup.js";
import { shelf } from "./shelf.js";
import { described, isSameDeck, nextGameDraft, tableDraft } from "./table.js";

/** @import { Notepad } from "../service.js" */
/** @import { Deck, Draft } from "./book.js" */

/** Keeps the screen on, where the browser allows it. It lets go whenever the page is hidden. @param {AbortSignal} left */
function stayAwake(left) {
  async function request() {
    const lock = document.hidden ? null : await navigator.wakeLock?.request("screen").catch(() => null);
    if (left.aborted) lock?.release();
    else left.addEventListener("abort", () => lock?.release());
  }
  document.addEventListener("visibilitychange", request, { signal: left });
  request();
}

/** @param {HTMLElement} root @param {string} _ @param {AbortSignal} left */
export async function notepad(root, _, left) {
  const analysing = analyst(left);
  /** A game under way needs no list of editions, so it opens while the service is away. @type {Record<string, Deck>} */
  let editions = {};
  const hasEditions = insist(() => ask("notepad_editions", null), left).then((all) => {
    editions = all;
  });
  let scene = new AbortController();
  left.addEventListener("abort", () => scene.abort());
  /** What a change in another tab calls for. */
  let catchUp = () => {};

  /** A deck that is new is kept, in place of the one that it was made from. @param {Notepad} notepad @param {Deck} [former] */
  function keepingDeckOf({ categories, place }, former) {
    const { decks, places } = book();
    const isKnown = [...Object.values(editions), ...decks].some((deck) => isSameDeck(deck, categories));
    const others = decks.filter((deck) => !former || !isSameDeck(deck, former));
    return {
      decks: isKnown ? decks : [...others, categories],
      places: place ? { ...places, [JSON.stringify(categories)]: place } : places,
    };
  }

  const decks = (notepad = book().notepad) =>
    deckChoices(editions, notepad ? keepingDeckOf(notepad).decks : book().decks);

  /** @param {Uint8Array} bytes */
  async function importFile(bytes) {
    closeDialogs();
    const opened = await ask("notepad_import", [...bytes]);
    if (
      book().notepad &&
      !(await confirmed(t("notepad.replace_title"), t("notepad.replace_text"), t("notepad.replace")))
    )
      return;
    open(opened, keepingDeckOf(opened));
    draw();
  }
  const importer = () => bytesPicker(t("notepad.import"), importFile, 1);

  const exportFile = async (/** @type {Notepad} */ notepad) =>
    downloadText("notepad.json", await ask("notepad_export", notepad), "application/json");

  /** @param {Notepad} notepad @param {boolean} keepsTheTable */
  function close(notepad, keepsTheTable) {
    const next = keepsTheTable ? nextGameDraft(notepad, decks()) : undefined;
    open(null, keepingDeckOf(notepad));
    saveDraft("new", next);
    draw();
  }

  /** @param {string} form @param {Draft} [draft] */
  function drawWith(form, draft) {
    saveDraft(form, draft);
    draw();
  }

  function newGame() {
    const start = (/** @type {Draft} */ draft, /** @type {Deck} */ deck) => {
      const table = described(draft, deck);
      open(table, keepingDeckOf(table));
      drawWith("new");
    };
    const takeBack = mayUndo() && button(t("undo"), () => [undo(), draw()]);
    const form = tableForm({ key: "new", decks: decks(), done: start, left: scene.signal });
    return [
      h("div", { class: "line spread" }, h("h1", {}, t("page.notepad")), line(takeBack, importer())),
      panel(t("new_game"), form),
      shelf(draw),
    ];
  }

  function tableChange() {
    const done = (/** @type {Draft} */ draft, /** @type {Deck} */ deck) => {
      const before = book().notepad;
      const table = described(draft, deck, before);
      change({ notepad: table, ...keepingDeckOf(table, before?.categories) });
      drawWith("table");
    };
    const form = tableForm({ key: "table", decks: decks(), done, cancel: () => drawWith("table"), left: scene.signal });
    return [
      h("h1", {}, t("notepad.change_table")),
      panel(t("notepad.the_table"), soft(t("notepad.entries_stay")), form),
    ];
  }

  function game() {
    const now = () => /** @type {Notepad} */ (book().notepad);
    const changeTable = () => hasEditions.then(() => drawWith("table", tableDraft(now(), decks())));
    const menu = () => [
      menuItem(t("notepad.change_table"), changeTable),
      menuItem(t("notepad.next_game"), () => hasEditions.then(() => close(now(), true))),
      menuItem(t("notepad.new"), () => hasEditions.then(() => close(now(), false))),
      menuItem(t("notepad.export"), () => exportFile(now())),
      importer(),
    ];
    const { element, refresh } = gameSheet({
      analyst: analysing,
      redraw: draw,
      changeTable,
      hide: () => drawWith("cover", {}),
      menu,
      below: shelf(draw),
      left: scene.signal,
    });
    catchUp = refresh;
    stayAwake(scene.signal);
    return element;
  }

  /** Only its own button lifts it: not a reload, nor Back and Forward. */
  const cover = () =>
    stage(
      "covered",
      art("magnifier"),
      h("h1", {}, t("notepad.hidden")),
      button(t("notepad.show"), () => drawWith("cover"), PRIMARY),
    );

  /** Earlier releases had a form of its own for new spellings of names. @param {Notepad} notepad */
  function takeOverRenaming(notepad) {
    const typed = loadDraft("names");
    if (!typed) return;
    const names = notepad.players.map(({ name }) => typed[`was ${name}`]?.[0] ?? name);
    saveDraft(
      "table",
      loadDraft("table") ?? { ...tableDraft(notepad, decks()), names: [names.join(", ")], listed: names },
    );
    saveDraft("names");
  }

  function draw() {
    scene.abort();
    scene = new AbortController();
    catchUp = () => {};
    const { notepad, game: shown } = book();
    if (notepad) takeOverRenaming(notepad);
    fill(root, loadDraft("cover") ? cover() : !notepad ? newGame() : loadDraft("table") ? tableChange() : game());
    whenSavedElsewhere("notepad", () => (book().game === shown ? catchUp() : draw()), scene.signal);
    scrollTo(0, 0);
  }

  const isUnderWay = book().notepad && !loadDraft("table") && !loadDraft("names");
  if (!isUnderWay) await hasEditions;
  draw();
}
