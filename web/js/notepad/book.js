// All that the notepad page stores. Every tab reads it anew, and a change is saved before anything else happens.

import { load, randomId, StorageError, save } from "../storage/items.js";
import { loadOwn, saveOwn } from "../storage/tab.js";

/** @import { Notepad } from "../service.js" */
/** @typedef {Notepad["categories"]} Deck */
/** @typedef {{notepad: Notepad, closed: string}} PastGame `closed` is an ISO date */

/** @typedef {object} Contents
 * @property {Notepad | null} notepad
 * @property {string} game which game the notepad is of, so that a draft knows whether it belongs to it
 * @property {string[]} ids by entry. A change names its entry so, as another tab may have moved it
 * @property {PastGame[]} past the latest first
 * @property {Deck[]} decks
 * @property {Record<string, string>} places by a deck's JSON, its category that is the place
 */
/** @typedef {{before: Partial<Contents>}} Change */
/** `changes` can be undone, and `undone` done again. The latest is last.
 * @typedef {Partial<Contents> & {changes?: Change[], undone?: Change[], allShow?: boolean}} Stored */
/** What a form's controls hold, by name. @typedef {Record<string, string[]>} Draft */

const UNDO_DEPTH = 50;
const newId = () => randomId().slice(0, 12);

/** @param {Stored} stored @returns {Contents} */
function contentsOf({ notepad = null, game = "", ids = [], past = [], decks = [], places = {}, allShow }) {
  // The first release kept this beside the notepad.
  const mattered = allShow || (allShow === false && notepad?.events.some((entry) => "shown_by" in entry));
  return {
    notepad: notepad && mattered ? { ...notepad, all_show: allShow } : notepad,
    game,
    // Earlier releases knew an entry by its position.
    ids: (notepad?.events ?? []).map((_, index) => ids[index] ?? `${index}`),
    past,
    decks,
    places,
  };
}

/** @returns {Stored} */
const stored = () => load("notepad", {});
export const book = () => contentsOf(stored());
export const mayUndo = () => Boolean(stored().changes?.length);
export const mayRedo = () => Boolean(stored().undone?.length);

/** @param {Contents} contents @param {Change[]} changes @param {Change[]} undone */
function keep(contents, changes, undone) {
  try {
    save("notepad", { ...contents, changes, undone });
  } catch (error) {
    // When storage is full, the oldest steps of Undo give way.
    if (!(error instanceof StorageError) || changes.length + undone.length === 0) throw error;
    keep(contents, changes.slice(Math.ceil(changes.length / 2)), []);
  }
}

/** What would take `parts` back. @param {Partial<Contents>} parts @returns {Change} */
const opposite = (parts) => ({
  before: Object.fromEntries(
    Object.entries(book()).filter(([part]) => part in parts || (part === "ids" && "notepad" in parts)),
  ),
});

/** @param {Partial<Contents>} parts */
export const change = (parts) =>
  keep({ ...book(), ...parts }, [...(stored().changes ?? []), opposite(parts)].slice(-UNDO_DEPTH), []);

export function undo() {
  const { changes = [], undone = [] } = stored();
  const last = changes.pop();
  if (last) keep({ ...book(), ...last.before }, changes, [...undone, opposite(last.before)]);
}

export function redo() {
  const { changes = [], undone = [] } = stored();
  const last = undone.pop();
  if (last) keep({ ...book(), ...last.before }, [...changes, opposite(last.before)], undone);
}

/** @param {Notepad | null} notepad @returns {PastGame[]} */
const closing = (notepad) => (notepad ? [{ notepad, closed: new Date().toISOString() }] : []);

/** Opens another notepad, or none. The open one joins the past games.
 * @param {Notepad | null} notepad @param {Partial<Contents>} parts */
export function open(notepad, { past = book().past, ...parts } = {}) {
  change({
    notepad,
    game: newId(),
    ids: notepad?.events.map(newId) ?? [],
    past: [...closing(book().notepad), ...past],
    ...parts,
  });
}

/** Puts `entry` in the place of the one with this `id`, or else at the end. Without an entry, that one is deleted.
 * @param {string | undefined} id @param {import("../service.js").Entry} [entry] */
export function putEntry(id, entry) {
  const { notepad, ids } = book();
  if (!notepad) return;
  const index = id !== undefined && ids.includes(id) ? ids.indexOf(id) : ids.length;
  const others = (notepad.uncounted ?? []).filter((number) => number !== index + 1);
  const uncounted = others.map((number) => (!entry && number > index ? number - 1 : number));
  change({
    notepad: {
      ...notepad,
      events: notepad.events.toSpliced(index, 1, ...(entry ? [entry] : [])),
      uncounted: uncounted.length > 0 ? uncounted : undefined,
    },
    ids: ids.toSpliced(index, 1, ...(entry ? [ids[index] ?? newId()] : [])),
  });
}

/** A backup's notepad opens, unless the same game is open here: only a longer notepad of it takes the place of that one.
 * Nothing that is here is lost. @param {Stored} restored @returns {Stored} */
export function withRestored(restored) {
  const [here, theirs] = [book(), contentsOf(restored)];
  const isSameGame = here.game !== "" && here.game === theirs.game;
  const wasHere = stored().changes?.some(
    ({ before }) => JSON.stringify(before.notepad) === JSON.stringify(theirs.notepad),
  );
  const goesOn = !wasHere && theirs.ids.length > here.ids.length && here.ids.every((id, at) => theirs.ids[at] === id);
  const [opened, other] =
    here.notepad && (!theirs.notepad || (isSameGame && !goesOn)) ? [here, theirs] : [theirs, here];
  /** @template T @param {T[]} items */
  const once = (items) => [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
  const isSame = JSON.stringify(here.notepad) === JSON.stringify(theirs.notepad);
  const isContained = isSame || (isSameGame && wasHere);
  const past = once([...closing(isContained ? null : other.notepad), ...theirs.past, ...here.past]);
  // Other tabs' drafts are of the notepad that was open, even where the two games have the same id.
  const game = opened === here || isSame || !here.notepad || here.game !== theirs.game ? opened.game : newId();
  return {
    ...opened,
    game,
    past,
    decks: once([...theirs.decks, ...here.decks]),
    places: { ...here.places, ...theirs.places },
  };
}

/** @returns {Record<string, Draft>} */
const drafts = () => loadOwn("drafts", {});
/** The drafts that belong to no game. */
const UNTIED = ["new", "cover"];

/** This tab's, unless it is of another game. @param {string} form @returns {Draft | undefined} */
export function loadDraft(form) {
  const draft = drafts()[form];
  return UNTIED.includes(form) || (draft?.game?.[0] ?? "") === book().game ? draft : undefined;
}

/** @param {string} form @param {Draft} [draft] or nothing, to drop it */
export const saveDraft = (form, draft) =>
  saveOwn("drafts", { ...drafts(), [form]: draft && { ...draft, game: [book().game] } });
