// The notepad for a real table. It lives in the browser; the service only works out what follows.

import { ifAnswered, Refusal } from "../core/answers.js";
import { h } from "../core/nodes.js";
import { onDevice, set, to } from "../core/state.js";
import { art } from "../ui/art.js";
import { button, line, PRIMARY, panel, soft } from "../ui/controls.js";
import { closeDialogs, menuItem, openDialog, question } from "../ui/dialogs.js";
import { filePicker, readText } from "../ui/files.js";
import { stage } from "../ui/stage.js";
import { t } from "../words.js";
import { draftIn, openNotepad, withDraft } from "./book.js";
import { decksOnOffer, keepingDeckOf } from "./decks.js";
import { changeTable, travel } from "./entering.js";
import { fixes } from "./fixes.js";
import { gameView, knownOf } from "./game.js";
import { gameReview } from "./review.js";
import { formIn, verdictOnForm } from "./setting-up.js";
import { tableForm } from "./setup.js";
import { shelf } from "./shelf.js";
import { nextGameDraft } from "./table.js";

/** @import { Page, State, Tools } from "../core/state.js" */
/** @import { Findings, Notepad, Outline } from "../service.js" */

/** @typedef {object} OfOneGame
 * @property {string} game the one that the rest is of
 * @property {number | null} moment how many entries count, while looking back
 * @property {boolean} showsAdvice
 * @property {boolean} isJustRecorded
 * @property {Notepad | null} afterDeletion the notepad as the last deletion of an entry left it
 * @property {boolean} raisesClash whether a contradiction in the next findings opens its fixes
 * @property {Findings} [found] the latest that have come
 * @property {Findings["report"]} [before] the odds without the last entry of those
 * @property {import("./book.js").Deck} [typedDeck] the form's, as last read
 * @property {Outline} [tableOutline] the form's, as last given
 * @property {number} refusedSaves
 * @property {import("./shelf.js").Deleted | null} deleted
 */
/** @typedef {State & OfOneGame} Noting */

/** @type {OfOneGame} */
const AT_START = {
  game: "",
  moment: null,
  showsAdvice: false,
  isJustRecorded: false,
  afterDeletion: null,
  raisesClash: false,
  refusedSaves: 0,
  deleted: null,
  found: undefined,
  before: undefined,
  typedDeck: undefined,
  tableOutline: undefined,
};

/** @param {Noting} state */
function sceneOf(state) {
  if (draftIn(state, "cover")) return "cover";
  return !state.stored.notepad.notepad ? "new" : draftIn(state, "table") ? "table" : "game";
}

/** Holds on to the service's latest word, which stands in while it is asked again. @param {Noting} given @returns {Noting} */
function settle(given) {
  const { game, notepad } = given.stored.notepad;
  const state = given.game === game ? given : { ...given, ...AT_START, game };
  const scene = sceneOf(state);
  if (notepad && scene === "game") {
    const { found, before } = knownOf(state, notepad);
    if (!found) return state;
    const next = { ...state, found, before, raisesClash: false };
    if (!found.clash) return { ...next, dialogs: state.dialogs.filter(({ view }) => view !== fixes) };
    return state.raisesClash && state.dialogs.length === 0 ? openDialog(next, fixes) : next;
  }
  if (scene === "cover" || !state.answers.peek("notepad_editions", null)) return state;
  const { edition, typed } = formIn(state);
  const deck = edition?.deck ?? state.answers.look("notepad_deck", typed);
  const next = { ...state, typedDeck: deck && !(deck instanceof Refusal) ? deck : state.typedDeck };
  return { ...next, tableOutline: ifAnswered(() => verdictOnForm(next).outline) ?? state.tableOutline };
}

/** @param {Tools} tools @param {Blob} file @param {number} megabytes */
const readNotepad = async (tools, file, megabytes) =>
  tools.ask("notepad_import", await readText(tools, file, megabytes));

/** @param {Noting} state @param {Notepad} notepad */
const replace = (state, notepad) => openNotepad(state, notepad, keepingDeckOf(state, notepad));

/** @param {Noting} state @param {Notepad} notepad */
function takeImported(state, notepad) {
  if (!state.stored.notepad.notepad) return replace(state, notepad);
  const words = { title: t("notepad.replace_title"), text: t("notepad.replace_text"), yes: t("notepad.replace") };
  return openDialog(closeDialogs(state), question, { ...words, message: to(replace, notepad) });
}
const importer = () => filePicker(t("notepad.import"), readNotepad, 1, takeImported);

/** @param {Noting} state @param {Notepad} notepad */
const exportFile = (state, notepad) =>
  onDevice(state, "download", "notepad.json", state.answers.need("notepad_export", notepad), "application/json");

/** @param {Noting} state @param {string} game @param {boolean} keepsTheTable */
function close(state, game, keepsTheTable) {
  const { notepad, game: open } = state.stored.notepad;
  if (!notepad || open !== game) return state;
  const closed = openNotepad(state, null, keepingDeckOf(state, notepad));
  return withDraft(closed, "new", keepsTheTable ? nextGameDraft(notepad, decksOnOffer(closed)) : undefined);
}

/** @param {Noting} state @param {Notepad} notepad */
function openReview(state, notepad) {
  const { counted } = state.answers.need("notepad_analyse", notepad);
  return openDialog(state, gameReview, { game: { notepad: counted, has_no_board: false, won_with: null } });
}

/** @param {Noting} state */
function menu({ stored }) {
  const { notepad, game } = stored.notepad;
  const hasEntries = Boolean(notepad?.events.length);
  return (
    notepad && [
      hasEntries && menuItem(t("news.look_back"), to(set, { moment: notepad.events.length })),
      hasEntries && Boolean(notepad.me) && menuItem(t("review.title"), to(openReview, notepad)),
      menuItem(t("notepad.change_table"), to(changeTable)),
      menuItem(t("notepad.next_game"), to(close, game, true)),
      menuItem(t("notepad.new"), to(close, game, false)),
      menuItem(t("notepad.export"), to(exportFile, notepad)),
      importer(),
    ]
  );
}

/** @param {Noting} state */
function newGame(state) {
  const travelling = (/** @type {"undo" | "redo"} */ name, /** @type {"changes" | "undone"} */ from) =>
    state.stored.notepad[from].length > 0 && button(t(name), to(travel, from, null));
  const tools = line(travelling("undo", "changes"), travelling("redo", "undone"), importer());
  return [
    h("div", { class: "line spread" }, h("h1", {}, t("page.notepad")), tools),
    panel(t("new_game"), tableForm(state)),
    shelf(state),
  ];
}

/** @param {Noting} state */
const tableChange = (state) => [
  h("h1", {}, t("notepad.change_table")),
  panel(t("notepad.the_table"), soft(t("notepad.entries_stay")), tableForm(state)),
];

/** Only its own button lifts it: not a reload, nor Back and Forward. */
const cover = () =>
  stage(
    "covered",
    art("magnifier"),
    h("h1", {}, t("notepad.hidden")),
    button(t("notepad.show"), to(withDraft, "cover"), PRIMARY),
  );

/** A game under way needs no list of editions, so it opens while the service is away. @param {Noting} state */
function view(state) {
  const [{ notepad }, scene] = [state.stored.notepad, sceneOf(state)];
  state.answers.peek("notepad_editions", null);
  if (scene === "cover") return cover();
  if (scene === "game" && notepad) return gameView(state, notepad, menu);
  return h(
    "div",
    { key: scene, whenDrawn: { run: () => scrollTo(0, 0) } },
    scene === "new" ? newGame(state) : tableChange(state),
  );
}

/** @type {Page<Noting>} */
export const notepad = {
  stores: ["drafts", "notepad", "percentages", "table"],
  initial: AT_START,
  settle,
  view,
  keepsScreenOn: (state) => sceneOf(state) === "game",
  hasOwnCards: true,
};
