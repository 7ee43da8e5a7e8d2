// All that the notepad page stores, and the small operations that change it.

import { keep } from "../core/state.js";

/** @import { State } from "../core/state.js" */
/** @import { Entry, Notepad } from "../service.js" */
/** @typedef {Notepad["categories"]} Deck */
/** @typedef {{notepad: Notepad, closed: string}} PastGame `closed` is an ISO date */

/** A change names an entry or a player by its id, as another tab may have moved or respelt it.
 * @typedef {object} Contents
 * @property {Notepad | null} notepad
 * @property {string} game which game the notepad is of, so that a draft knows whether it belongs to it
 * @property {string[]} ids by entry
 * @property {string[]} seats by player, their ids
 * @property {boolean} [isHandCounted] whether the size of the owner's hand was taken from its marked cards
 * @property {PastGame[]} past the latest first
 * @property {Deck[]} decks
 * @property {Record<string, string>} places by a deck's JSON, its category that is the place
 */
/** @typedef {{before: Partial<Contents>}} Change */
/** `changes` can be undone, and `undone` done again. The latest is last.
 * @typedef {Contents & {changes: Change[], undone: Change[]}} Book */
/** What a form's controls hold, by name. @typedef {Record<string, string[] | undefined>} Draft */

const UNDO_DEPTH = 50;
/** The drafts that belong to no game. */
const UNTIED = ["new", "cover"];

/** @param {unknown} one @param {unknown} other */
export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @param {State} state */
export const newId = ({ random }) => random[0].slice(0, 12);

/** What would take `parts` back. @param {Book} book @param {Partial<Contents>} parts @returns {Change} */
function opposite(book, parts) {
  const names = [...Object.keys(parts), ...("notepad" in parts ? ["ids", "seats"] : [])];
  return {
    before: Object.fromEntries(
      Object.entries({ isHandCounted: false, ...book }).filter(([part]) => names.includes(part)),
    ),
  };
}

/** @template {State} S @param {S} state @param {Partial<Contents>} parts */
export function change(state, parts) {
  const book = state.stored.notepad;
  const changes = [...book.changes, opposite(book, parts)].slice(-UNDO_DEPTH);
  return keep(state, { notepad: { ...book, ...parts, changes, undone: [] } });
}

/** Undoes the last change, or does it again. @param {Book} book @param {"changes" | "undone"} from @returns {Book} */
export function travelled(book, from) {
  const [last, onto] = [book[from].at(-1), from === "changes" ? "undone" : "changes"];
  const others = from === "changes" ? book.undone : book.changes;
  return last
    ? { ...book, ...last.before, [from]: book[from].slice(0, -1), [onto]: [...others, opposite(book, last.before)] }
    : book;
}

/** @param {Notepad | null} notepad @param {number} now @returns {PastGame[]} */
const closing = (notepad, now) => (notepad ? [{ notepad, closed: new Date(now).toISOString() }] : []);

/** Opens another notepad, or none. The open one joins the past games.
 * @template {State} S @param {S} state @param {Notepad | null} notepad @param {Partial<Contents>} parts */
export function openNotepad(state, notepad, { past = state.stored.notepad.past, ...parts } = {}) {
  const game = newId(state);
  return change(state, {
    notepad,
    game,
    ids: notepad?.events.map((_, index) => `${game}${index}`) ?? [],
    seats: notepad?.players.map(({ name }) => name) ?? [],
    isHandCounted: false,
    past: [...closing(state.stored.notepad.notepad, state.now), ...past],
    ...parts,
  });
}

/** Puts `entry` in the place of the one with this `id`, or else at the end. Without an entry, that one is deleted.
 * @template {State} S @param {S} state @param {string | undefined} id @param {Entry} [entry] */
export function putEntry(state, id, entry) {
  const { notepad, ids } = state.stored.notepad;
  const index = id !== undefined && ids.includes(id) ? ids.indexOf(id) : ids.length;
  if (!notepad || (!entry && index === ids.length)) return state;
  const others = (notepad.uncounted ?? []).filter((number) => number !== index + 1);
  const uncounted = others.map((number) => (!entry && number > index ? number - 1 : number));
  return change(state, {
    notepad: {
      ...notepad,
      events: notepad.events.toSpliced(index, 1, ...(entry ? [entry] : [])),
      uncounted: uncounted.length > 0 ? uncounted : undefined,
    },
    ids: ids.toSpliced(index, 1, ...(entry ? [ids[index] ?? newId(state)] : [])),
  });
}

/** A backup's notepad opens, unless the same game is open here: only a longer notepad of it takes the place of that one.
 * Nothing that is here is lost. @param {Book} here @param {Book} theirs @param {number} now @param {string} freshId @returns {Book} */
export function withRestored(here, theirs, now, freshId) {
  const isSameGame = here.game !== "" && here.game === theirs.game;
  const wasHere = here.changes.some(({ before }) => isSame(before.notepad, theirs.notepad));
  const goesOn = !wasHere && theirs.ids.length > here.ids.length && here.ids.every((id, at) => theirs.ids[at] === id);
  const [opened, other] =
    here.notepad && (!theirs.notepad || (isSameGame && !goesOn)) ? [here, theirs] : [theirs, here];
  /** @template T @param {T[]} items */
  const once = (items) => [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
  const isSameNotepad = isSame(here.notepad, theirs.notepad);
  const isContained = isSameNotepad || (isSameGame && wasHere);
  const past = once([...closing(isContained ? null : other.notepad, now), ...theirs.past, ...here.past]);
  // Other tabs' drafts are of the notepad that was open, even where the two games have the same id.
  const game = opened === here || isSameNotepad || !here.notepad || here.game !== theirs.game ? opened.game : freshId;
  const [decks, places] = [once([...theirs.decks, ...here.decks]), { ...here.places, ...theirs.places }];
  return { ...opened, game, past, decks, places, changes: [], undone: [] };
}

/** This tab's, unless it is of another game. @param {State} state @param {string} form */
export function draftIn({ stored }, form) {
  const draft = stored.drafts[form];
  return UNTIED.includes(form) || (draft?.game?.[0] ?? "") === stored.notepad.game ? draft : undefined;
}

/** @template {State} S @param {S} state @param {string} form @param {Draft} [draft] or nothing, to drop it */
export const withDraft = (state, form, draft) =>
  keep(state, { drafts: { ...state.stored.drafts, [form]: draft && { ...draft, game: [state.stored.notepad.game] } } });
